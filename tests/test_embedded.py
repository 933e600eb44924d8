import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unstencil import Page
from unstencil.page.embedded import Embedded, as_text, objects_in, types_of


def scripts(*texts, attributes=""):
    return Embedded(Page("".join(f"<script {attributes}>{text}</script>" for text in texts)))


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ('{"@type": "Product", "name": "Kettle"}', "Kettle"),
        ('{"@type": "Product", "name": "Kettle",}', "Kettle"),
        ('{"@type": "Product"\n"name": "Kettle"};', "Kettle"),
        ("//<![CDATA[\n{'@type': 'Product', /* c */ name: 'Ann\\'s'}\n//]]>", "Ann's"),
        ('{"@type": "Product", "sku": , "name": "A 27" screen"}', 'A 27" screen'),
        ('{"@type": "Product", "name": "Two\nlines &amp; more"', "Two lines & more"),
        ("{&quot;@type&quot;: &quot;Product&quot;, &quot;name&quot;: &quot;Kettle&quot;}", "Kettle"),
        ('{"@type": "WebSite"} {"@graph": [{"@type": ["schema:Product"], "name": "\\ud83d\\ude00",}]}', "😀"),
    ],
)
def test_json_ld_is_read_though_slightly_broken(written, name):
    things = scripts(written, attributes="type=application/ld+json").things
    assert [as_text(thing["name"]) for thing in things if types_of(thing) == ["Product"]] == [name]


def test_a_reference_leads_to_its_thing():
    graph = '{"@graph": [{"@type": "Article", "author": {"@id": "#a"}}, {"@id": "#a", "name": "Ann"}]}'
    embedded = scripts(graph, attributes="type=application/ld+json")
    assert embedded.resolve(embedded.json_ld[1]["author"])["name"] == "Ann"


def test_microdata_has_the_shape_of_json_ld():
    page = Page(
        "<div itemscope itemtype=https://schema.org/Product><b itemprop=name>Kettle</b>"
        "<p itemprop=offers itemscope><meta itemprop=price content=9.50></p></div>"
    )
    assert Embedded(page).things == [
        {"@type": "https://schema.org/Product", "name": "Kettle", "offers": {"price": "9.50"}}
    ]


@pytest.mark.parametrize(
    ("attributes", "text"),
    [
        ("id=__NEXT_DATA__ type=application/json", '{"props": {"sku": "K1", "price": 9.5}}'),
        ("", 'var f = {a: function() {}}; window.__STATE__ = {"p": {"sku": "K1", "price": 9.5}}; run()'),
        ("", "dataLayer.push({sku: 'K1', price: 9.5})"),
        ("", 'window.X = JSON.parse("{\\"sku\\": \\"K1\\", \\"price\\": 9.5}")'),
        ("", 'window.__NUXT__=(function(a,b){return {data:[{sku:a,price:b}],ok:!0}}("K1",9.5));'),
        ("id=__NUXT_DATA__ type=application/json", '[["Reactive",1],{"p":2,"self":1},{"sku":3,"price":4},"K1",9.5]'),
    ],
)
def test_the_state_of_a_page_s_scripts(attributes, text):
    assert {"sku": "K1", "price": 9.5} in objects_in(scripts(text, attributes=attributes).state)


def test_a_stream_is_joined_before_it_is_read():
    stream = '1:I[7,[]]\n2:T5,café3:["$","p",null,{"sku":"K1"}]\n'
    calls = [f"self.__next_f.push({json.dumps([1, chunk])})" for chunk in (stream[:35], stream[35:])]
    assert scripts(*calls).state == ["café", ["$", "p", None, {"sku": "K1"}]]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(alphabet="{}[]\"',:\\/*=a1 \n", max_size=30))
def test_any_script_gives_only_containers(text):
    assert all(isinstance(value, dict | list) for value in scripts(f"x = {text}").state)


def test_endless_nesting_is_passed_over():
    assert scripts('{"a":' * 5000, attributes="type=application/ld+json").things == []
