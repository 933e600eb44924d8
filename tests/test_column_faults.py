"""Lists whose markup misleads: facts in pieces, odd records, and words that are no facts."""

import pytest
from lists import TOWNS, cards
from pages import page, paragraph, sentence, title, words

from unstencil import Page, Wrapper, extract_records


def thread(post, count=9):
    def whole(n):
        head = f"<a class=username href=/u/{n}>{words(n, 1)}</a><time>{n + 1} May 2021</time>"
        return f"<div class=post>{head}{post(n)}</div>"

    return extract_records(page("".join(map(whole, range(count)))))


def test_a_calendar_leaf_is_one_date():
    html = cards(lambda n: f"<div class=leaf><div class=m>Mar</div><div class=d>{n + 11}</div></div>")
    table = extract_records(html)
    assert (table.names, table["date"][2].split()) == (["title", "url", "date"], ["Mar", "13"])
    assert Wrapper.learn(html).apply(html).table.rows == table.rows


def test_a_range_of_pay_is_not_cut_at_its_dash():
    table = extract_records(cards(lambda n: f"<p class=salary>₹ {n + 2},16,000 - {n + 4},50,000 /year</p>"))
    assert list(table[0].values())[2:] == ["₹ 2,16,000 - 4,50,000 /year"]


def test_words_in_place_of_pay_stand_in_its_column():
    pay = ["Competitive" if n % 3 == 1 else f"${n + 70},000 a year" for n in range(9)]
    table = extract_records(cards(lambda n: f"<ul>{'<li>Full-time' * (n % 2)}<li>{pay[n]}</ul>", 9))
    assert table["salary"] == pay


def test_values_that_open_with_a_few_numbers_stay_in_one_column():
    def facts(n):
        return f"<p>{f'<span>{n + 1} rooms</span>' * (n % 4 > 0)}<span>{50 + n % 2}m² {TOWNS[n]} view</span></p>"

    assert [f"{50 + n % 2}m² {TOWNS[n]} view" for n in range(8)] in [
        list(each.cells) for each in extract_records(cards(facts)).series
    ]


def test_a_common_tag_stays_among_the_others():
    def tags(n):
        own = ["Python"] * (n != 3) + [words((n, k), 1) for k in range(n % 3 + 1)]
        return "<p class=tags>" + ", ".join(f'<a href=/t/{tag} title="More {tag} jobs">{tag}</a>' for tag in own)

    assert extract_records(cards(tags))["tags"][0] == ["Python", words((0, 0), 1)]


def test_hidden_tags_follow_the_shown_ones():
    def tags(n):
        hidden = "".join(f"<a class=tag hidden href=/t/{k}>{words((n, k), 1)}</a>" for k in range(n % 3 + 1))
        return f"<p class=tags><a class=tag rel=tag href=/tag/{n}x>#{TOWNS[n].lower()}</a>{hidden}</p>"

    assert extract_records(cards(tags))["tags"][4] == ["#york", words((4, 0), 1), words((4, 1), 1)]


def test_a_lead_in_is_no_author_where_the_name_is_a_link():
    names = ["Ann Lee", "Bob Hart", "Cy Young", "Di Moss", "Ed Fox", "Flo Day", "Gus Poe", "Hal Ray"]
    byline = "<p class=byline>Posted by {} <time>on {} March 2026</time></p>"
    table = extract_records(
        cards(lambda n: byline.format(names[n] if n % 4 else f"<a href=/u/{n}>{names[n]}</a>", n + 1))
    )
    assert table["author"] == names


def test_a_count_before_its_word_in_a_header_cell_keeps_that_word():
    def counts(n):
        return f"<table><tr><th><p>{n * 5 % 7 + 2}</p>Threads<th><p>{n + 40}</p>Posts<td><p>{n + 900}</p>Points</table>"

    row = thread(lambda n: f"{counts(n)}<div class=message>{paragraph(n)}</div>")[0]
    assert (row["author_posts"], row.get("threads", "2")) == ("40", "2")


@pytest.mark.parametrize(
    ("value", "name"),
    [
        (lambda n: f"{n * 37 + 5} stars today", "stars_today"),
        (lambda n: f"Kerb {n % 3 + 1}", "kerb"),
        (lambda n: f"{['slim', 'regular', 'oversized'][n % 3]} fit", "fit"),
    ],
)
def test_the_word_that_all_values_have_names_them(value, name):
    table = extract_records(cards(lambda n: f"<p class=rating>4.{n}</p><p>${n + 9}.00</p><div>{value(n)}</div>"))
    assert table[name][1] == value(1)


def test_a_name_has_no_soft_hyphen_or_plural_in_brackets():
    facts = "<dl><dt>Käufer&shy;provision<dd>3,{0} %<dt>Steward(s)<dd>{1}</dl>"
    assert extract_records(cards(lambda n: facts.format(n, words(n, 2)))).names[2:] == ["käuferprovision", "steward"]


def test_a_count_that_is_shown_twice_has_one_column():
    twice = "<dl><dt>Comments<dd>{0}</dl><p class=meta>{0} comments</p>"
    assert extract_records(cards(lambda n: twice.format(n * 3 + 2))).names == ["title", "url", "comments"]


def test_a_score_is_taken_from_its_words():
    table = extract_records(cards(lambda n: f"<span class=rating>4.{n} out of 5 stars</span>"))
    assert table["rating"][:2] == ["4.0", "4.1"]


def test_a_teaser_keeps_the_link_and_the_picture_in_its_text():
    def teaser(n):
        text = f"<p><img src=/{n}.jpg></p><p>{paragraph(n)}</p><p><a href=/post/{n}>Read more</a></p>"
        return f"<article><h3>{title(n)}</h3><div class=summary>{text}</div></article>"

    row = extract_records(Page(page("".join(map(teaser, range(8)))), "https://blog.example/"))[3]
    assert (row["url"], row["image"]) == ("https://blog.example/post/3", "https://blog.example/3.jpg")
    assert paragraph(3) in row.values()


def test_a_long_link_is_still_the_records_own():
    def card(n):
        return f"<div class=item><h3>{title(n)}</h3><p>{sentence(n)}</p><a href=/{n}?s={'x' * 600}>More</a></div>"

    assert extract_records(page("".join(map(card, range(8)))))["url"][5].startswith("/5?s=")


def test_a_list_of_threads_tells_the_last_reply_from_the_first_post():
    def row(n):
        first = f"<div><a class=user href=/u/{n}>{words(n, 1)}</a> <time>{n + 1} May 2021</time></div>"
        last = f"<div><a class=user href=/u/{-n}>{words(-n - 1, 1)}</a> <time>{n + 11} June 2021</time></div>"
        pages = "".join(f"<a href=/{n}/{k}>{k}</a> " for k in (1, 2, n + 5, n + 6))
        return f"<span class=p>{pages}</span><div class=a>{first}</div><b>{n + 9} replies</b><div class=z>{last}</div>"

    table = extract_records(cards(row))
    assert (table["last_author"][0], table["last_date"][0]) == (words(-1, 1), "11 June 2021")
    assert ["1", "2", "5", "6"] in table[0].values()


def test_a_lower_price_is_never_the_old_one():
    table = extract_records(
        cards(lambda n: f"<b class=price>€{n + 90}</b>" + f"<s class=price>€{n + 80}</s>" * (n % 2))
    )
    assert "old_price" not in table.names


def test_an_example_takes_only_its_own_kind_of_value_from_a_place():
    shown = ["Fully booked" if n % 3 == 2 else f"{n + 10}:00" for n in range(9)]
    table = extract_records(cards(lambda n: f"<p class=q>{shown[n]}</p>", 9), examples={"check_in": "10:00"})
    assert table["check_in"][:3] == ["10:00", "11:00", None]
    assert "Fully booked" in table[2].values()


def test_an_example_of_a_swatch_gives_all_of_them():
    def swatches(n):
        return "".join(f'<i class=dot title="{title(n)} - {words((n, k), 1)}"></i>' for k in range(n % 3 + 2))

    table = extract_records(cards(swatches), examples={"color": words((0, 0), 1)})
    assert table["color"][3] == [words((3, 0), 1), words((3, 1), 1)]


def test_a_quoted_passage_is_not_cut_at_its_own_marks():
    passages = [f"... {words(n, 2)} | Home | Privacy | {words(-n, 3)} ..." for n in range(8)]
    assert passages[1] in extract_records(cards(lambda n: f"<p>{passages[n]}</p>"))[1].values()


def test_the_price_that_needs_no_words_is_the_usual_one():
    prices = "<p class=cost>{}.00 €</p><div class=net><span>For businesses</span><b class=price>{}.00 €</b></div>"
    table = extract_records(cards(lambda n: prices.format(n + 121, n + 100)))
    assert (table["price"][0], table["for_businesses"][0]) == ("121.00 €", "100.00 €")


def test_a_column_with_its_own_caption_leaves_the_usual_name_to_another():
    def offers(n):
        return f"<p class=discount>With code: {n + 5}% off</p>" + f"<p class=saving>{n + 30}% Savings</p>" * (n % 2)

    table = extract_records(cards(offers))
    assert (table["with_code"][1], table["discount"][1]) == ("6% off", "31% Savings")


def test_a_caption_for_screen_readers_names_the_value_that_is_shown():
    makers = ["Norvik", "Lumora", "Fellgate"]
    card = "<span class=sr-only>Vendor:</span><div class=q>{}</div><p><span class=sr-only>Price</span><b>${}.00</b>"
    table = extract_records(cards(lambda n: card.format(makers[n % 3], n + 20)))
    assert (table.names, table["brand"][1]) == (["title", "url", "price", "brand"], "Lumora")


def test_a_term_after_its_figure_is_its_caption():
    facts = "<dl><dd>{} m²</dd><dt>Wohnfläche</dt></dl><dl><dd>{}</dd><dt>Zimmer</dt></dl><p>{} GmbH</p>"
    row = extract_records(cards(lambda n: facts.format(n + 40, n % 3 + 1, words(n, 1)), language="de"))[1]
    assert (row["wohnfläche"], row["zimmer"]) == ("41 m²", "2")


def test_bold_words_that_open_a_line_are_its_caption():
    facts = (
        "<div><div><b>Thread</b> M{}</div><div><b>Finish</b> {}</div></div><div><div>{}</div><div>${}.00</div></div>"
    )
    row = extract_records(cards(lambda n: facts.format(n + 4, words(n, 1), words(-n, 2), n + 9)))[0]
    assert (row["thread"], row["finish"]) == ("M4", words(0, 1))


def test_a_date_before_by_stays_a_date():
    ages = ["Yesterday" if n % 3 == 0 else f"{n + 2} hours ago" for n in range(9)]
    table = extract_records(cards(lambda n: f"<div>{ages[n]} by <a href=/c/{n}>{words(n, 1)} Ltd</a></div>", 9))
    assert table["date"] == ages


def test_raised_cents_need_no_currency_in_an_element_for_a_price():
    table = extract_records(cards(lambda n: f"<span class=promo-price>{n + 190}<sup>99</sup></span>"))
    assert table["price"][3] == "193.99"
    assert "190⁹⁹" in extract_records(cards(lambda n: f"<span>{n + 190}<sup>99</sup></span>"))[0].values()


@pytest.mark.parametrize(
    "second",
    [
        "<p class=price-reference>(£{}.50 / 1 litre)</p>",
        "<div><span class=price>£{}.50</span> <small>inc VAT</small></div>",
    ],
)
def test_a_higher_price_on_other_terms_is_no_old_one(second):
    table = extract_records(cards(lambda n: f"<div><span class=price>£{n + 20}.50</span></div>{second.format(n + 24)}"))
    assert (table["price"][0], "old_price" in table) == ("£20.50", False)


def test_a_price_for_one_way_of_paying_is_not_the_price():
    def prices(n):
        old = f"<span class=listPrice><s>R$ {n + 7}28,00</s></span>" * (n % 2)
        return f"{old}<span class=sellingPrice>R$ {n + 4}36,99</span><div class=pix>R$ {n + 4}15,14 no Pix</div>"

    table = extract_records(cards(prices, language="pt"))
    assert (table["price"][:2], table["old_price"][:2]) == (["R$ 436,99", "R$ 536,99"], [None, "R$ 828,00"])


def test_the_day_of_a_delivery_is_no_date_of_the_record():
    day = "<p class=price>${}.00</p><div><span>FREE delivery </span><b class=day>Fri, Jan {}</b></div>"
    table = extract_records(cards(lambda n: day.format(n + 9, n + 8)))
    assert (table["shipping"][0], "date" in table) == ("FREE delivery Fri, Jan 8", False)


def test_hybrid_is_no_fuel_in_a_list_of_jobs():
    modes = ["Hybrid", "Remote", "On-site"]

    def line(n):
        return " • ".join([TOWNS[n]] * (n != 2) + ["Full time", modes[n % 3]] + [f"£{n + 50}K"] * (n % 2))

    assert extract_records(cards(lambda n: f"<p>{line(n)}</p>"))["work_mode"][:3] == modes


def test_a_card_for_each_width_of_screen_is_one_row():
    def item(n):
        card = f"<a href=/{n}><h3>{title(n)}</h3></a><p>{n + 1} May 2026</p><p>{TOWNS[n]} Hall</p><p>${n + 9}.00</p>"
        return f"<li><div class='card wide'>{card}</div><div class='card narrow'>{card}</div></li>"

    assert extract_records(page(f"<ul>{''.join(map(item, range(8)))}</ul>"))["title"] == list(map(title, range(8)))


def test_the_link_of_a_homes_address_is_its_own():
    def home(n):
        return (
            f"<li><a href=/h/{n}><address>{n + 700} Wren Ct, {TOWNS[n]}</address></a><b>${n + 5}00,000</b><i>3 beds</i>"
        )

    assert extract_records(page(f"<ul>{''.join(map(home, range(8)))}</ul>"))["url"][2] == "/h/2"


def test_a_number_before_a_dash_and_a_size_is_no_range():
    row = extract_records(cards(lambda n: f"<p>Model {n + 4711} - {n + 25} kg</p>"))[0]
    assert list(row.values())[2:] == ["Model 4711", "25 kg"]


def test_an_events_time_has_its_own_column_and_a_posts_has_not():
    html = cards(lambda n: f"<p>Sat, Jan {n + 10} at {n % 3 + 6}:30 PM</p>")
    table = extract_records(html)
    assert (table["date"][1], table["time"][1]) == ("Sat, Jan 11", "7:30 PM")
    assert Wrapper.from_json(Wrapper.learn(html).as_json()).apply(html).table.rows == table.rows
    assert extract_records(cards(lambda n: f"<p>Jan {n + 10} at 6:{n + 27} PM</p>"))["date"][3] == "Jan 13 at 6:30 PM"


def test_a_gallerys_counter_gives_its_number_of_photos():
    assert extract_records(cards(lambda n: f"<span class=q>1 / {n + 9}</span>"))["photos"][:2] == ["9", "10"]


def test_a_price_for_a_kilo_keeps_its_unit():
    table = extract_records(cards(lambda n: f"<span>{n + 18},00 € / KG</span><p class=price>{n + 4},50 €</p>"))
    assert (table["price"][0], table["unit_price"][0], "old_price" in table) == ("4,50 €", "18,00 € / KG", False)


def test_words_about_delivery_do_not_name_the_price_beside_them():
    def prices(n):
        return f"<ul>{f'<li class=was>${n + 80}.00' * (n % 2)}<li class=now>${n + 30}.50<li class=q>Free Shipping</ul>"

    assert extract_records(cards(prices))["price"] == [f"${n + 30}.50" for n in range(8)]


def test_a_sentence_about_the_prices_is_not_the_price():
    said = "<div class=a>${0}.99</div><span class=b>current price Now ${0}.99, Was ${1}.00</span><s>${1}.00</s>"
    table = extract_records(cards(lambda n: said.format(n + 140, n + 167)))
    assert (table["price"][0], table["old_price"][0]) == ("$140.99", "$167.00")


def test_a_score_in_the_label_around_a_count_is_read():
    stars = '<div class=stars title="Gemiddeld 4,{} van de 5 sterren"><span>({})</span></div>'
    table = extract_records(cards(lambda n: stars.format(n, n * 7 + 40), language="nl"))
    assert (table["rating"][2], table["reviews"][2]) == ("4,2", "(54)")
