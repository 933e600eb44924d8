"""The words that the values of one meaning are made of, in the form of `captions`.

Besides the names of columns there are `action`, for what buttons say; `profession`, for job titles; and `street`.
"""

CONTENTS = {
    "en": """
        job_type: full time, part time, fulltime, parttime, contract, contractor, temporary, permanent, internship,
          freelance, casual, seasonal, fixed term, apprenticeship;
        work_mode: remote, hybrid, on site, onsite, work from home, home office, homeoffice, in person;
        experience: senior, junior, entry level, mid level, experience, yrs, fresher;
        salary: an hour, per hour, hourly, a year, per year, per annum, a month, per month, hr, yr, annually,
          negotiable, competitive, gross;
        availability: in stock, out of stock, sold out, low stock, unavailable, available, left, pre order,
          preorder, backorder, coming soon;
        shipping: shipping, delivery, ships, postage, pickup, get it, arrives;
        badge: new, sale, hot, featured, sponsored, promoted, bestseller, best seller, top, premium, exclusive,
          limited, popular, sticky, pinned, announcement, locked, solved, urgent, verified, clearance, easy apply,
          ad, just in, trending, outlet, pro, deal;
        discount: off, save, savings, coupon, discount;
        condition: used, pre owned, brand new, refurbished, like new;
        color: black, white, red, blue, green, grey, gray, yellow, brown, pink, navy, beige, purple, orange, silver,
          gold, colors, colours, color, colour;
        company: inc, ltd, llc, llp, plc, corp, corporation, limited, pvt, group, co, technologies, solutions,
          services, systems, consulting, labs, holdings, partners, bank, university;
        seller: store, shop, realty, estate, properties, motors, auto, homes;
        publisher: times, news, post, journal, press, daily, tribune, herald, magazine, proceedings, com, org, net,
          www;
        author_role: member, moderator, administrator, admin, newbie, guest, veteran, contributor, staff, level,
          user;
        fuel: petrol, diesel, gasoline, electric, hybrid; transmission: automatic, manual, cvt;
        venue: hall, theatre, theater, center, centre, arena, club, library, museum, room, church, stadium, online;
        category: apartment, house, flat, condo, villa, studio, opinion, business, politics, sport, technology,
          culture, health, science, world, lifestyle, entertainment, travel, blog, article, uncategorized,
          hardcover, paperback;
        street: street, st, road, rd, avenue, ave, lane, drive, blvd, way, county, district, city;
        profession: engineer, developer, manager, assistant, analyst, specialist, designer, consultant, director,
          officer, technician, coordinator, nurse, driver, teacher, professor, president, ceo, founder, lead,
          intern;
        action: add, buy, view, read, show, see, learn, more, quick, shop, order, apply, save, share, reply, quote,
          report, edit, delete, hide, toggle, expand, collapse, compare, follow, like, log in, login, sign, select,
          choose, click, back, vote, flag, print, cart, basket, bag, wishlist, details, contact, download, continue,
          copy, next, previous, close, open, subscribe, book, register, link, tweet, facebook, twitter, top,
          notify, remind, enquire, request""",
    "de": """
        job_type: vollzeit, teilzeit, festanstellung, befristet, unbefristet, praktikum, minijob, ausbildung;
        salary: brutto, jahr, monat, stunde; availability: auf lager, lieferbar, ausverkauft, verfügbar, vorrätig;
        shipping: versand, lieferung, versandkostenfrei, werktage; badge: neu, angebot, anzeige, gesponsert, aktion;
        condition: gebraucht, neuwertig; color: schwarz, weiß, rot, blau, grün, grau, farben;
        company: gmbh, ag, kg, mbh; seller: immobilien, autohaus, privat; author_role: mitglied, benutzer;
        fuel: benzin, elektro; transmission: automatik, schaltgetriebe;
        category: wohnung, haus, etagenwohnung, einfamilienhaus, grundstück;
        features: balkon, garten, keller, einbauküche, terrasse, aufzug, stellplatz;
        street: straße, str, weg, platz; profession: mitarbeiter, entwickler, leiter, ingenieur, berater, m w d;
        action: warenkorb, merken, merkliste, mehr, weiterlesen, ansehen, anzeigen, kaufen, zitieren, antworten,
          melden, teilen, vergleichen, bewerben, nach oben, zum, kontakt""",
    "fr": """
        job_type: cdi, cdd, temps plein, temps partiel, stage, alternance, intérim; work_mode: télétravail;
        salary: par an, par mois, brut; availability: en stock, rupture, épuisé, disponible;
        shipping: livraison, livré; badge: nouveau, nouveauté, promo, exclusivité, sponsorisé, soldes;
        condition: occasion, neuf, reconditionné; color: noir, blanc, rouge, bleu, vert, gris, couleurs;
        company: sarl, sas, groupe; seller: immobilier; author_role: membre, modérateur;
        fuel: essence, électrique, hybride; transmission: automatique, manuelle; category: appartement, maison;
        street: rue, boulevard, chemin; profession: ingénieur, développeur, chargé, h f;
        action: ajouter, panier, voir, lire, suite, acheter, répondre, citer, partager, comparer, postuler, favoris,
          savoir, aperçu, découvrir""",
    "es pt it": """
        job_type: tiempo completo, media jornada, jornada completa, indefinido, tempo integral, efetivo, clt,
          estágio, tempo pieno, indeterminato;
        work_mode: remoto, presencial, híbrido, teletrabajo; salary: mensual, mensal, bruto;
        availability: agotado, esgotado, estoque, disponível, disponibile, esaurito, indisponível;
        shipping: envío, frete, entrega, llega, spedizione, consegna; unit_price: juros, cuotas, interés;
        badge: nuevo, novo, nuovo, oferta, offerta, destacado, patrocinado, lançamento, novità, más vendido;
        condition: usado, usato, seminovo; color: negro, blanco, rojo, azul, preto, branco, nero, bianco, verde;
        company: sa, sl, ltda, srl, spa, grupo; seller: inmobiliaria, imóveis, immobiliare;
        author_role: miembro, membro; fuel: gasolina, diésel, flex, benzina;
        transmission: automático, automatico, manuale;
        category: piso, casa, apartamento, departamento, appartamento; street: calle, avenida, rua, via, piazza;
        action: añadir, agregar, adicionar, aggiungi, comprar, acquista, carrito, carrinho, carrello, ver, leer,
          leia, leggi, más, mais, responder, citar, compartir, compartilhar, comparar, scopri, detalles, detalhes""",
    "nl sv no da pl cs": """
        job_type: voltijd, deeltijd, heltid, deltid, pełny etat, plný úvazek, umowa; work_mode: zdalna, z domova;
        availability: op voorraad, uitverkocht, i lager, på lager, dostępny, niedostępny, skladem, vyprodáno;
        shipping: bezorgd, verzending, frakt, dostawa, doprava;
        badge: nieuw, nyhet, nowość, novinka, promocja, akce; condition: gebruikt, używany;
        company: bv, ab, as, oy, aps, s r o, z o o; fuel: benzine, bensin, benzyna;
        transmission: automaat, handgeschakeld, automat, manualna; street: straat, laan, gatan, vei, ul, ulica;
        category: woning, leilighet, enebolig, lägenhet, mieszkanie, byt;
        action: bekijk, lees, winkelwagen, meer, köp, kjøp, läs, koszyka, dodaj, zobacz, więcej, košíku, koupit,
          více""",
    "ru uk tr el id vi": """
        job_type: полная занятость, полный день, повна зайнятість, tam zamanlı, penuh waktu, toàn thời gian;
        work_mode: удаленно, удалённо, віддалено, дистанційна, uzaktan;
        salary: в месяц, на руки, triệu, thương lượng;
        availability: в наличии, под заказ, в наявності, stokta, tükendi, habis, hết hàng, διαθέσιμο;
        shipping: доставка, завтра, самовывоз, kargo, teslimat, ongkir; discount: скидка, знижка, indirim, kupon;
        badge: новинка, хит, акция, реклама, топ, yeni, baru, mới, νέο;
        company: ооо, ао, тов, şti, pt, tnhh, công ty; fuel: бензин, дизель, гибрид;
        transmission: автомат, механика, вариатор, акпп, мкпп; street: ул, улица, вул, mah;
        author_role: участник, пользователь, модератор, новичок; category: квартира, дом, daire;
        action: купить, корзину, подробнее, читать, ответить, цитата, сравнить, избранное, купити, кошик, sepete,
          ekle, incele, devamı, beli, selengkapnya, xem, mua, περισσότερα, καλάθι""",
    "ar fa he th": """
        job_type: دوام كامل, تمام وقت, משרה מלאה; availability: متوفر, موجود, ناموجود, במלאי;
        badge: جديد, جدید, חדש, ใหม่; company: شركة, شرکت, บริษัท;
        action: أضف, السلة, المزيد, افزودن, مشاهده, הוסף, לסל""",
    "zh ja ko": """
        job_type: 全职, 兼职, 实习, 正社員, アルバイト, 契約社員, 정규직, 계약직;
        salary: 面议, 月給, 年収, 時給, 연봉; availability: 有货, 缺货, 售罄, 在庫, 売り切れ, 품절, 마감;
        shipping: 包邮, 免运, 送料, 発送, 배송, 출발, 도착;
        badge: 新品, 置顶, 精华, 广告, 新着, セール, 광고, 특가, 신상; discount: 折, 割引, 쿠폰, 할인;
        condition: 二手, 中古, 중고; company: 公司, 集团, 株式会社, 주식회사, ㈜;
        seller: 旗舰店, 专营店, 店, 스토어; publisher: 日报, 新闻网, 新聞, 일보, 뉴스;
        author_role: 会员, 會員, 版主, 管理员, 新手; street: 市, 区, 區, 路, 省, 県, 都, 町, 駅, 서울, 경기;
        action: 回复, 举报, 引用, 收藏, 分享, 更多, 购买, 购物车, 查看, 只看, 发消息, カート, 詳細, もっと, 続き,
          お気に入り, 장바구니, 더보기, 구매하기, 신고, 찜하기""",
}
