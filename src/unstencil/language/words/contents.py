"""The words that the values of one meaning are made of, in the form of `captions`.

Besides the names of columns there are `action`, for what buttons say; `profession`, for job titles; `street`; and
`no amount`, for what stands in place of a price or of pay.
"""

CONTENTS = {
    "in place of an amount": """
        no amount: negotiable, competitive, competitive salary, not disclosed, depends on experience, on request,
          price on request, price on application, poa, call for price, auf anfrage, preis auf anfrage,
          verhandlungsbasis, sur demande, prix sur demande, nous consulter, à négocier, a consultar, a convenir,
          a combinar, sob consulta, prezzo su richiesta, trattativa riservata, op aanvraag, prijs op aanvraag,
          do negocjacji, dohodou, договорная, по запросу, цена по запросу, договірна, thương lượng, thỏa thuận,
          توافقی, 面议, 面議, 応談, 협의""",
    "en": """
        job_type: full time, part time, fulltime, parttime, contract, contractor, temporary, permanent,
          internship, freelance, casual, seasonal, fixed term, apprenticeship;
        work_mode: remote, hybrid, on site, onsite, work from home, home office, homeoffice, in person, remotely,
          in office, wfh;
        experience: senior, junior, entry level, mid level, experience, yrs, fresher;
        salary: an hour, per hour, hourly, a year, per year, per annum, a month, per month, hr, yr, annually,
          negotiable, competitive, gross, lpa, lacs, lakh, per day, per week, pa, doe;
        availability: in stock, out of stock, sold out, low stock, unavailable, available, left, pre order,
          preorder, backorder, coming soon, backordered, discontinued, fully booked, in store only, few left,
          notify me;
        shipping: shipping, delivery, ships, postage, pickup, get it, arrives;
        badge: new, sale, hot, featured, sponsored, promoted, bestseller, best seller, top, premium, exclusive,
          limited, popular, sticky, pinned, announcement, locked, solved, urgent, verified, clearance, easy apply,
          ad, just in, trending, outlet, pro, deal, original poster, best answer, accepted, closed, reduced,
          open house, under offer, actively hiring, winner, cancelled, last chance;
        discount: off, save, savings, coupon, discount;
        condition: used, certified, pre owned, brand new, refurbished, like new, lightly used, well used, open box,
          very good, near mint, for parts, second hand, renewed;
        color: black, white, red, blue, green, grey, gray, yellow, brown, pink, navy, beige, purple, orange,
          silver, gold, colors, colours, color, colour;
        company: inc, ltd, llc, llp, plc, corp, corporation, limited, pvt, group, co, technologies, solutions,
          services, systems, consulting, labs, holdings, partners, bank, university;
        seller: store, shop, realty, estate, properties, motors, auto, homes;
        publisher: times, news, post, journal, press, daily, tribune, herald, magazine, proceedings, com, org,
          net, www;
        author_role: member, moderator, administrator, admin, newbie, guest, veteran, contributor, staff, level,
          user;
        fuel: petrol, diesel, gasoline, electric, hybrid; transmission: automatic, manual, cvt;
        venue: hall, theatre, theater, center, centre, arena, club, library, museum, room, church, stadium,
          online;
        category: apartment, house, flat, condo, villa, studio, opinion, business, politics, sport, technology,
          culture, health, science, world, lifestyle, entertainment, travel, blog, article, uncategorized,
          hardcover, paperback, townhouse, bungalow, detached, semi detached, terraced, duplex, penthouse,
          maisonette, land, hatchback, sedan, saloon, suv, coupe, convertible, hotel, hostel, resort, restaurant,
          press release, review, interview, tutorial, podcast, webinar, workshop, kindle edition, audiobook;
        street: street, st, road, rd, avenue, ave, lane, drive, blvd, way, county, district, city;
        profession: engineer, developer, manager, assistant, analyst, specialist, designer, consultant, director,
          officer, technician, coordinator, nurse, driver, teacher, professor, president, ceo, founder, lead,
          intern;
        action: add, buy, view, read, show, see, learn, more, quick, shop, order, apply, save, share, reply,
          quote, report, edit, delete, hide, toggle, expand, collapse, compare, follow, like, log in, login, sign,
          select, choose, click, back, vote, flag, print, cart, basket, bag, wishlist, details, contact, download,
          continue, copy, next, previous, close, open, subscribe, book, register, link, tweet, facebook, twitter,
          top, notify, remind, enquire, request, calculate, get, find, visit, check, call, email, send, join,
          start, try, watch, play, listen, tickets, configure, customize, remove, permalink;
        features: balcony, garden, garage, parking, furnished, wifi, pool, air conditioning, bluetooth,
          waterproof;
        size: xs, xl, xxl, small, medium, large, one size""",
    "de": """
        job_type: vollzeit, teilzeit, festanstellung, befristet, unbefristet, praktikum, minijob, ausbildung,
          werkstudent, freiberuflich;
        salary: brutto, jahr, monat, stunde;
        availability: auf lager, lieferbar, ausverkauft, verfügbar, vorrätig, sofort, lagernd;
        shipping: versand, lieferung, versandkostenfrei, werktage;
        badge: neu, angebot, anzeige, gesponsert, aktion;
        condition: gebraucht, neuwertig, generalüberholt, wie neu, neuwagen, gebrauchtwagen;
        color: schwarz, weiß, rot, blau, grün, grau, farben; company: gmbh, ag, kg, mbh;
        seller: immobilien, autohaus, privat; author_role: mitglied, benutzer; fuel: benzin, elektro;
        transmission: automatik, schaltgetriebe;
        category: wohnung, haus, etagenwohnung, einfamilienhaus, grundstück, dachgeschosswohnung, reihenhaus,
          doppelhaushälfte, mehrfamilienhaus, erdgeschosswohnung, limousine, kombi, kleinwagen, cabrio;
        features: balkon, garten, keller, einbauküche, terrasse, aufzug, stellplatz, altbau, neubau, garage,
          barrierefrei, möbliert;
        street: straße, str, weg, platz; profession: mitarbeiter, entwickler, leiter, ingenieur, berater, m w d;
        action: warenkorb, merken, merkliste, mehr, weiterlesen, ansehen, anzeigen, kaufen, zitieren, antworten,
          melden, teilen, vergleichen, bewerben, nach oben, zum, kontakt, details, jetzt, lesen, bestellen,
          auswählen, erfahren, anfragen, speichern;
        work_mode: vor ort, mobiles arbeiten; experience: berufserfahrung, berufseinsteiger;
        venue: halle, saal, kirche, zentrum; discount: rabatt, gespart""",
    "fr": """
        job_type: cdi, cdd, temps plein, temps partiel, stage, alternance, intérim; work_mode: télétravail;
        salary: par an, par mois, brut;
        availability: en stock, rupture, épuisé, disponible, sur commande, indisponible, précommande;
        shipping: livraison, livré, expédition, expédié, retrait;
        badge: nouveau, nouveauté, promo, exclusivité, sponsorisé, soldes;
        condition: occasion, neuf, reconditionné, bon état, très bon état, comme neuf;
        color: noir, blanc, rouge, bleu, vert, gris, couleurs; company: sarl, sas, groupe;
        seller: immobilier, particulier, agence, garage; author_role: membre, modérateur;
        fuel: essence, électrique, hybride; transmission: automatique, manuelle;
        category: appartement, maison, terrain, immeuble, berline, citadine, break;
        street: rue, boulevard, chemin; profession: ingénieur, développeur, chargé, h f;
        action: ajouter, panier, voir, lire, suite, acheter, répondre, citer, partager, comparer, postuler,
          favoris, savoir, aperçu, découvrir, choisir, réserver, contacter, commander, afficher, signaler;
        features: balcon, ascenseur, jardin, meublé, cave; experience: débutant, confirmé;
        venue: salle, théâtre, musée; discount: remise, réduction""",
    "es pt it": """
        job_type: tiempo completo, media jornada, jornada completa, indefinido, tempo integral, efetivo, clt,
          estágio, tempo pieno, indeterminato, temporal, temporário, prácticas, stage, determinato;
        work_mode: remoto, presencial, híbrido, teletrabajo;
        salary: mensual, mensal, bruto, al mes, por mês, a combinar, a convenir;
        availability: agotado, esgotado, estoque, disponível, disponibile, esaurito, indisponível;
        shipping: envío, frete, entrega, llega, spedizione, consegna; unit_price: juros, cuotas, interés;
        badge: nuevo, novo, nuovo, oferta, offerta, destacado, patrocinado, lançamento, novità, más vendido;
        condition: usado, usato, seminovo, reacondicionado, como nuevo, buen estado, ricondizionato;
        color: negro, blanco, rojo, azul, preto, branco, nero, bianco, verde;
        company: sa, sl, ltda, srl, spa, grupo;
        seller: inmobiliaria, imóveis, immobiliare, particular, privato, tienda, loja, concesionario;
        author_role: miembro, membro; fuel: gasolina, diésel, flex, benzina;
        transmission: automático, automatico, manuale;
        category: piso, casa, apartamento, departamento, appartamento, chalet, ático, terreno, sobrado, trilocale,
          bilocale, monolocale, attico, berlina;
        street: calle, avenida, rua, via, piazza;
        action: añadir, agregar, adicionar, aggiungi, comprar, acquista, carrito, carrinho, carrello, ver, leer,
          leia, leggi, más, mais, responder, citar, compartir, compartilhar, comparar, scopri, detalles, detalhes,
          contactar, postular, candidatar, reservar, guardar, salvar, seleccionar, scegli, vedi, saiba, contatta;
        features: terraza, ascensor, garaje, piscina, amueblado, varanda, ascensore, balcone, giardino;
        discount: descuento, desconto, sconto, cupón, cupom;
        experience: experiencia, experiência, esperienza, pleno; venue: teatro, sala, museo, auditorio""",
    "nl sv no da pl cs": """
        job_type: voltijd, deeltijd, heltid, deltid, pełny etat, plný úvazek, umowa, vast, tijdelijk, fast,
          vikariat, zkrácený úvazek, brigáda;
        work_mode: zdalna, z domova, hybride, thuiswerken, hybrydowa, stacjonarna, distans;
        availability: op voorraad, uitverkocht, i lager, på lager, dostępny, niedostępny, skladem, vyprodáno,
          leverbaar, slut, utsolgt, udsolgt, na objednávku;
        shipping: bezorgd, verzending, frakt, dostawa, doprava;
        badge: nieuw, nyhet, nowość, novinka, promocja, akce;
        condition: gebruikt, używany, używane, nieuwstaat, begagnad, brukt, nowy, použité;
        company: bv, ab, as, oy, aps, s r o, z o o; fuel: benzine, bensin, benzyna;
        transmission: automaat, handgeschakeld, automat, manualna; street: straat, laan, gatan, vei, ul, ulica;
        category: woning, leilighet, enebolig, lägenhet, mieszkanie, byt, appartement, tussenwoning, rekkehus,
          villa, radhus, dom, działka, dům, stationwagon;
        action: bekijk, lees, winkelwagen, meer, köp, kjøp, läs, koszyka, dodaj, zobacz, więcej, košíku, koupit,
          více, toevoegen, bestel, vergelijk, solliciteer, lägg, legg, kurv, visa, porównaj, sprawdź, aplikuj,
          kup, czytaj, porovnat, zobrazit;
        discount: korting, rabatt, rabat, sleva, voordeel;
        color: zwart, wit, svart, vit, czarny, biały, černá, bílá;
        seller: makelaar, makelaardij, megler, eiendom, mäklare, nieruchomości, reality;
        salary: per maand, mies, měsíc""",
    "ru uk tr el id vi": """
        job_type: полная занятость, полный день, повна зайнятість, tam zamanlı, penuh waktu, toàn thời gian,
          частичная занятость, неповна зайнятість, стажировка, yarı zamanlı, paruh waktu, kontrak, bán thời gian;
        work_mode: удаленно, удалённо, віддалено, дистанційна, uzaktan, дистанційно, гибридный, удаленная, hibrit;
        salary: в месяц, на руки, triệu, thương lượng;
        availability: в наличии, под заказ, в наявності, stokta, tükendi, habis, hết hàng, διαθέσιμο,
          нет в наличии, предзаказ, немає, stok, tersedia, còn hàng;
        shipping: доставка, завтра, самовывоз, kargo, teslimat, ongkir; discount: скидка, знижка, indirim, kupon;
        badge: новинка, хит, акция, реклама, топ, yeni, baru, mới, νέο;
        company: ооо, ао, тов, şti, pt, tnhh, công ty; fuel: бензин, дизель, гибрид, benzin, dizel, xăng;
        transmission: автомат, механика, вариатор, акпп, мкпп, робот, otomatik, manuel;
        street: ул, улица, вул, mah; author_role: участник, пользователь, модератор, новичок;
        category: квартира, дом, daire, седан, хэтчбек, внедорожник, кроссовер, универсал, студия, rumah,
          apartemen, căn hộ, διαμέρισμα;
        action: купить, корзину, подробнее, читать, ответить, цитата, сравнить, избранное, купити, кошик, sepete,
          ekle, incele, devamı, beli, selengkapnya, xem, mua, περισσότερα, καλάθι, получить, заказать, показать,
          откликнуться, позвонить, написать, перейти, добавить, зберегти, детальніше, karşılaştır, başvur, lihat,
          lamar, thêm, ứng tuyển;
        condition: новый, новое, б у, с пробегом, вживаний, sıfır, ikinci el, bekas;
        experience: опыт, без опыта, досвід, досвіду, deneyim, pengalaman, kinh nghiệm;
        color: черный, белый, серый, siyah, beyaz, hitam, putih;
        seller: собственник, агентство, магазин, emlak, sahibinden""",
    "ar fa he th": """
        job_type: دوام كامل, تمام وقت, משרה מלאה; availability: متوفر, موجود, ناموجود, במלאי;
        badge: جديد, جدید, חדש, ใหม่, مميز, إعلان, ویژه, فوری, ממומן; company: شركة, شرکت, บริษัท;
        action: أضف, السلة, المزيد, افزودن, مشاهده, הוסף, לסל, اشتر, عرض, خرید, לפרטים, ซื้อ;
        condition: مستعمل, کارکرده, در حد نو, משומש, มือสอง; shipping: شحن, توصيل, ارسال, משלוח, ส่งฟรี;
        discount: خصم, تخفیف, הנחה, ส่วนลด; category: شقة, فيلا, آپارتمان, דירה, คอนโด""",
    "zh ja ko": """
        job_type: 全职, 兼职, 实习, 正社員, アルバイト, 契約社員, 정규직, 계약직, 派遣, パート, 全職, 兼職, 인턴;
        salary: 面议, 月給, 年収, 時給, 연봉; availability: 有货, 缺货, 售罄, 在庫, 売り切れ, 품절, 마감;
        shipping: 包邮, 免运, 送料, 発送, 배송, 출발, 도착;
        badge: 新品, 置顶, 精华, 广告, 新着, セール, 광고, 특가, 신상; discount: 折, 割引, 쿠폰, 할인;
        condition: 二手, 中古, 중고, 全新, 未使用, 새상품; company: 公司, 集团, 株式会社, 주식회사, ㈜;
        seller: 旗舰店, 专营店, 店, 스토어; publisher: 日报, 新闻网, 新聞, 일보, 뉴스;
        author_role: 会员, 會員, 版主, 管理员, 新手; street: 市, 区, 區, 路, 省, 県, 都, 町, 駅, 서울, 경기;
        action: 回复, 举报, 引用, 收藏, 分享, 更多, 购买, 购物车, 查看, 只看, 发消息, カート, 詳細, もっと, 続き,
          お気に入り, 장바구니, 더보기, 구매하기, 신고, 찜하기, 加入, 立即, 查看详情, 应聘, 申请, 見る, 問合せ,
          問い合わせ, 応募, 詳しく, 보기, 지원하기;
        work_mode: 远程, 遠端, リモート, 在宅, 재택; experience: 经验, 經歷, 未経験, 경력, 신입;
        category: マンション, アパート, 一戸建て, 公寓, 住宅, 아파트, 오피스텔, 호텔, 모텔, 펜션;
        rank: 楼主, 沙发, 板凳, 地板, 樓主; color: 黑色, 白色, ブラック, ホワイト, 블랙, 화이트""",
}
