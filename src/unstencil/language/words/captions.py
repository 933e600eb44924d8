"""The captions, units and class names that say what a value means.

Each language has entries of the form `meaning: phrase, phrase;`. A word also stands for itself with a short ending.
"""

CAPTIONS = {
    "en": """
        title: title, headline, heading, name, subject, job title, product name, topic, thread;
        subtitle: subtitle, subheading, subhead, tagline, subline, variant, trim;
        description: description, desc, summary, excerpt, snippet, abstract, dek, teaser, blurb, intro, synopsis,
          lede, standfirst, overview;
        text: body, message, content, postbody, cooked, usertext, commtext, bbwrapper;
        date: date, published, posted, pubdate, timestamp, created, datetime, ago, age, added, released, when,
          day, month;
        time: time, start, doors, clock, hour;
        author: author, byline, username, user, poster, creator, nickname, nick, submitter, by, posted by,
          written by, started by, artist, writer, member, u, profile, people, memberlist, speaker, instructor,
          reviewer, contributor;
        publisher: publisher, source, site, domain, journal, outlet, publication, sitestr;
        category: category, categories, section, kicker, rubric, eyebrow, genre, type, forum, posted in,
          filed under, department, breadcrumb;
        tags: tag, tags, chip, keyword, skill, topics, tagged, pill;
        features: feature, highlight, spec, specs, amenity, amenities, benefit, bullet, attribute, equipment,
          perk, facility, selling points;
        badge: badge, flag, ribbon, sticker, status, sticky, sponsored, label;
        rank: rank, position, counter, index, postcount, permalink, floor, post number; id: id, reference, ref;
        rating: rating, rated, star, stars, score, out of, average;
        reviews: review, reviews, ratings, rating count;
        comments: comment, reply, replies, answer, response, bubble;
        views: view, views, hits, reads, visits, viewed, eye, impressions;
        votes: vote, like, likes, upvote, point, reaction, kudos, helpful, favorite, favourite, heart, thank;
        year: year; duration: duration, length, runtime, min read, reading time, read time, minutes;
        language: language, lang;
        price: price, cost, amount, rent, now, sale, current, final, special, our price, sale price,
          current price;
        old_price: was, old, compare, original, regular, list price, regular price, original price, rrp, msrp,
          strike, previous, retail, before, crossed, normal price, normalprice, high price, comp value,
          compare at, slashed, strikethrough, line through, mrp;
        unit_price: unit price, per unit, base price, per month, monthly, installment, instalment, financing, emi,
          ppu;
        discount: discount, saving, save, you save, off, promo, promotion, deal, coupon, percent, percentage;
        brand: brand, vendor, manufacturer, maker, make, designer;
        sku: sku, model, item, part, mpn, article no, code, mfr, style, isbn, ean, upc;
        availability: availability, stock, inventory, available;
        shipping: shipping, delivery, ships, dispatch, postage; color: color, colour, swatch;
        size: size, weight, volume, dimension, capacity; condition: condition;
        seller: seller, shop, store, dealer, agent, agency, merchant, sold by, broker, advertiser, realtor,
          retailer;
        company: company, employer, organization, organisation, org, organizer, firm, advertiser, recruiter,
          hiring;
        role: role, occupation, credential;
        job_type: job type, employment, contract, schedule, commitment, work type;
        work_mode: remote, work mode, workplace; experience: experience, exp, seniority;
        salary: salary, pay, wage, compensation, stipend, budget;
        deadline: deadline, closing, closes, expires, ends, due, until, valid, expiry;
        location: location, address, city, country, place, region, locality, town, marker, pin, map, geo, loc,
          where;
        venue: venue, hall; area: area, surface, sqft, living space; rooms: room, rooms;
        bedrooms: bedroom, bed, beds, bd, bds; bathrooms: bathroom, bath, baths, ba;
        phone: phone, telephone, tel, mobile; email: email, mail; mileage: mileage, odometer, miles, km;
        fuel: fuel; transmission: transmission, gearbox;
        last_author: last poster, lastposter, last user, most recent by, last reply by, last comment by,
          last post by, last post, lastpost, most recent, latest post, last reply;
        last_date: last post, lastpost, updated, edited, last edited, modified, last activity, last reply, latest,
          edit;
        author_role: usertitle, user title, user rank, member title, group, profile rank, role title;
        author_posts: posts, messages, post count; author_joined: joined, join date, registered, member since;
        author_location: from; signature: signature, sig; reputation: reputation, karma, reaction score, rep""",
    "de": """
        title: titel, bezeichnung, betreff; description: beschreibung; date: datum, veröffentlicht, erstellt, am;
        time: uhrzeit, beginn, einlass, uhr; author: autor, von, verfasser; publisher: quelle, verlag;
        category: kategorie, rubrik, art, typ, objektart; tags: schlagwörter, stichworte; features: ausstattung;
        rating: sterne, note; reviews: bewertung, rezension; comments: kommentar, antwort;
        views: aufrufe, zugriffe; votes: stimmen, gefällt; year: jahr, baujahr, erstzulassung, ez;
        duration: dauer, lesezeit; language: sprache; price: preis, kaufpreis, kaltmiete, miete, jetzt;
        old_price: uvp, statt, vorher, bisher, normaler preis; unit_price: grundpreis;
        discount: rabatt, sparen, ersparnis; brand: marke, hersteller; sku: artikelnummer, artikelnr, art nr;
        availability: verfügbarkeit; shipping: versand, lieferung, lieferzeit; color: farbe;
        size: größe, gewicht, inhalt; condition: zustand; seller: händler, anbieter, verkäufer, makler;
        company: firma, unternehmen, arbeitgeber; job_type: anstellungsart, arbeitszeit; salary: gehalt, lohn;
        deadline: frist, bewerbungsschluss, gültig; location: ort, standort, adresse, lage, stadt;
        area: fläche, wohnfläche; rooms: zimmer, zi; bedrooms: schlafzimmer; bathrooms: badezimmer;
        phone: telefon; mileage: kilometerstand, laufleistung; fuel: kraftstoff; transmission: getriebe;
        last_date: geändert, bearbeitet, aktualisiert, letzter beitrag; author_posts: beiträge;
        author_joined: registriert, dabei seit; author_location: wohnort; experience: berufserfahrung;
        venue: veranstaltungsort, spielort; last_author: letzter beitrag; author_role: rang""",
    "fr": """
        title: titre, nom, sujet; description: résumé; date: publié, le; time: heure, horaire;
        author: auteur, par; publisher: éditeur; category: catégorie, rubrique; tags: mots clés; rating: étoiles;
        reviews: avis; comments: commentaire, réponse; views: vues; year: année; duration: durée;
        language: langue; price: prix, loyer, tarif;
        old_price: prix conseillé, au lieu de, ancien prix, prix de base, barré;
        discount: remise, réduction, économisez; brand: marque; sku: réf, référence; availability: disponibilité;
        shipping: livraison, expédition; color: couleur, coloris; size: taille, poids; condition: état;
        seller: vendeur, vendu par, agence, concession; company: entreprise, société; job_type: contrat;
        salary: salaire, rémunération; location: lieu, ville, localisation; rooms: pièce; bedrooms: chambre;
        phone: téléphone, tél; mileage: kilométrage; fuel: carburant, énergie; transmission: boîte de vitesse;
        last_date: modifié, modification, mis à jour; author_joined: inscrit, inscription; area: surface;
        bathrooms: salle de bain, sdb; experience: expérience; unit_price: prix au kilo, mensualité;
        last_author: dernier message; author_posts: messages; votes: aime; deadline: date limite""",
    "es pt": """
        title: título, titulo, nombre, nome; description: descripción, descrição, descricao, resumen, resumo;
        date: fecha, data, publicado; time: hora, horario; author: por; publisher: fuente, fonte, editorial;
        category: categoría, categoria, publicado en, tipo; tags: etiquetas; rating: estrellas, estrelas, nota;
        reviews: opiniones, reseña, valoracion, avaliações, avaliação;
        comments: comentario, comentário, respuesta, resposta; views: vistas, visitas, visualizações;
        votes: votos; year: año, ano; duration: duración, duração;
        price: precio, preço, preco, alquiler, aluguel, valor, ahora;
        old_price: antes, precio normal, precio habitual;
        unit_price: cuotas, parcelas, parcelamento, sem juros, sin interés;
        discount: descuento, desconto, ahorra, dto; brand: marca; sku: código, cód;
        shipping: envío, envio, entrega, frete, despacho; color: cor, colores, cores;
        size: talla, tamaño, tamanho, peso; seller: vendedor, tienda, loja, vendido por, inmobiliaria;
        company: empresa; job_type: jornada, contrato; salary: salario, salário, sueldo;
        phone: teléfono, telefone;
        location: ubicación, ciudad, dirección, localidad, cidade, endereço, localização, local;
        area: superficie, área; rooms: ambientes;
        bedrooms: dormitorio, habitacion, habitación, hab, quarto, recámara; fuel: combustible;
        bathrooms: baño, banheiro; mileage: kilometraje, quilometragem; transmission: cambio, câmbio;
        author_posts: mensajes, mensagens; author_joined: registrado, ingreso; last_date: editado, actualizado;
        condition: estado, condición, condição; availability: disponibilidad, disponibilidade;
        experience: experiencia, experiência; last_author: último mensaje, última mensagem;
        work_mode: modalidad, modalidade; venue: recinto""",
    "it ro": """
        title: titolo, titlu; description: descrizione, descriere; author: autore, di;
        reviews: recensioni, recenzii; comments: commenti, risposte, comentarii; views: visualizzazioni;
        year: anno; price: prezzo, affitto, preț, pret; old_price: prezzo consigliato, prp;
        discount: sconto, risparmi, reducere; shipping: spedizione, consegna, livrare; color: colore, culoare;
        seller: venditore; company: azienda; salary: stipendio, salariu; rooms: locali, camere;
        location: luogo, sede, città, indirizzo, oraș; area: mq, suprafață, superficie; bathrooms: bagni, bagno;
        brand: marchio; rating: valutazione, voto; availability: disponibilità; mileage: chilometraggio;
        fuel: alimentazione, carburante; job_type: contratto; date: pubblicato; condition: condizioni""",
    "nl sv no da fi": """
        description: omschrijving, beskrivning, beskrivelse; date: geplaatst, dato, publicerad;
        author: door, av, auteur; reviews: beoordeling, recension, anmeldelse, omdömen;
        comments: reactie, kommentarer, svar; year: bouwjaar, år;
        price: prijs, pris, hinta, huur, vraagprijs, prisantydning;
        old_price: adviesprijs, førpris, ord pris, før; discount: korting, alennus, spar; brand: merk, märke;
        shipping: verzending, bezorging, frakt, leverans, levering; color: kleur, färg, farge;
        seller: verkoper, säljare; company: bedrijf, företag; salary: salaris, lön, lønn;
        location: plaats, locatie, plats, sted, sijainti; area: oppervlakte, woonoppervlakte, boarea, areal;
        rooms: kamer, rum, rom, værelser; bedrooms: slaapkamer, soverom, sovrum; fuel: brandstof, drivstoff;
        transmission: transmissie, växellåda; author_posts: berichten, inlägg;
        mileage: kilometerstand, miltal, kilometer; rating: betyg, waardering; views: bekeken, visningar;
        availability: voorraad, lager; condition: conditie, skick; category: categorie, kategori;
        deadline: frist, sluitingsdatum; job_type: dienstverband; size: maat, storlek;
        sku: artikelnummer, varenummer""",
    "pl cs sk hu": """
        title: tytuł, nazwa, název; description: opis, popis, leírás; date: dodano, dátum; category: kategoria;
        rating: ocena; reviews: opinie, opinii, hodnocení, recenze, értékelés;
        comments: komentarz, komentář, odpowiedzi; views: wyświetlenia; year: rok; price: cena, ár;
        old_price: cena regularna, původní cena; discount: rabat, sleva; brand: marka, producent, značka;
        shipping: dostawa, wysyłka, doprava, szállítás; color: kolor, barva; seller: sprzedawca;
        salary: wynagrodzenie, mzda, plat; location: lokalizacja, miasto, lokalita, město;
        area: powierzchnia, plocha; rooms: pokoje, pokoi, szoba; mileage: przebieg, najeto; author_posts: posty;
        availability: dostępność, dostupnost; company: firma, pracodawca; condition: stan, stav;
        fuel: paliwo, palivo; transmission: skrzynia, převodovka; size: rozmiar, velikost; sku: kod, kód;
        unit_price: rata, splátka; job_type: umowa, úvazek""",
    "ru uk": """
        title: название, заголовок, тема, назва; description: описание, опис; date: дата, опубликовано;
        time: время; author: автор; publisher: источник; category: категория, рубрика, раздел, категорія;
        tags: теги, метки; rating: рейтинг, оценка; reviews: отзыв, оценок, відгук;
        comments: комментар, ответ, коментар; views: просмотр, перегляд; votes: голос, лайк; year: год, рік;
        price: цена, стоимость, ціна; old_price: старая цена; discount: скидка, экономия, знижка;
        brand: бренд, производитель, виробник; sku: артикул, код; availability: наличие; shipping: доставка;
        color: цвет, колір; size: размер, вес; seller: продавец, магазин, продавець; company: компания, компанія;
        experience: опыт, досвід; salary: зарплата, оклад; location: город, адрес, місто; area: площадь, площа;
        rooms: комнат, комн, кімнат; mileage: пробег, пробіг, км; transmission: коробка, кпп;
        author_posts: сообщени; author_joined: регистрация; unit_price: в месяц, рассрочка, платеж;
        condition: состояние, стан; fuel: топливо, двигатель, паливо; phone: телефон; job_type: занятость, график;
        duration: длительность; last_author: последнее сообщение; last_date: обновлено, изменено;
        author_location: откуда; reputation: репутация""",
    "tr el id vi": """
        date: tarih, tanggal, ngày, ημερομηνία; author: yazar, oleh, penulis, tác giả, από; category: kategori;
        reviews: değerlendirme, ulasan, đánh giá, αξιολογήσεις; comments: yorum, komentar, bình luận, σχόλια;
        views: görüntüleme, dilihat, lượt xem; price: fiyat, harga, giá, τιμή;
        discount: indirim, diskon, giảm, έκπτωση; shipping: kargo, teslimat, ongkir, giao hàng;
        color: renk, warna, màu; seller: satıcı, penjual; company: şirket, perusahaan, công ty;
        salary: maaş, gaji, lương; location: konum, lokasi, địa điểm, địa chỉ; rooms: oda;
        bedrooms: kamar tidur, phòng ngủ; area: luas, diện tích; last_date: cập nhật;
        brand: marka, merek, thương hiệu, μάρκα; rating: puan, peringkat; year: yıl, tahun, năm; sku: κωδικός;
        availability: διαθεσιμότητα; deadline: hạn nộp; bathrooms: kamar mandi;
        unit_price: taksit, cicilan, trả góp""",
    "ar fa he hi th": """
        date: تاريخ, تاریخ, תאריך, วันที่; author: بواسطة, الكاتب, نویسنده, מאת, โดย;
        reviews: تقييم, ביקורות, รีวิว; comments: تعليق, دیدگاه, תגובות; views: مشاهدة, بازدید, צפיות;
        price: السعر, قیمت, מחיר, कीमत, ราคา; discount: خصم, تخفیف, הנחה, छूट; shipping: شحن, توصيل, ارسال, משלוח;
        salary: الراتب, حقوق, שכר, เงินเดือน; location: الموقع, المدينة, מיקום, כתובת; area: المساحة, متراژ;
        rooms: غرف, اتاق, חדרים; bedrooms: ห้องนอน""",
    "zh": """
        title: 标题, 標題, 名称; description: 简介, 摘要, 描述; date: 日期, 时间, 時間, 发表于, 發表於, 发布;
        author: 作者, 楼主; publisher: 来源, 來源, 出版社; category: 分类, 类型, 版块; tags: 标签, 標籤;
        rank: 楼, 排名; rating: 评分, 評分; reviews: 评价, 評價; comments: 评论, 回复, 回覆, 留言;
        views: 浏览, 阅读, 查看, 点击, 播放; votes: 赞, 讚, 有用, 喜欢; price: 价格, 價格, 售价, 总价, 租金;
        old_price: 原价, 原價, 定价; unit_price: 单价; discount: 折扣, 优惠; brand: 品牌; shipping: 运费;
        seller: 店铺; company: 公司; salary: 薪资, 月薪, 待遇; experience: 经验; location: 地址, 地点, 地區, 城市;
        area: 面积, 坪; last_date: 最后回复, 最后编辑, 更新; author_posts: 帖子; author_joined: 注册;
        author_location: 来自; reputation: 积分, 威望""",
    "ja": """
        title: タイトル, 商品名; date: 日付, 投稿日, 発売日, 日時; author: 著者, 投稿者;
        category: カテゴリ, ジャンル; tags: タグ; rating: 評価; reviews: レビュー, 口コミ; comments: コメント;
        year: 年式; votes: いいね; price: 価格, 税込, 賃料, 家賃, 支払総額; old_price: 定価, 通常価格;
        discount: 割引; brand: ブランド, メーカー; availability: 在庫; shipping: 送料, 配送; company: 会社, 企業;
        job_type: 雇用形態; salary: 給与, 年収, 月給, 時給; location: 住所, 所在地, 勤務地, 場所; venue: 会場;
        area: 面積; rooms: 間取り; mileage: 走行距離; color: カラー; size: サイズ;
        seller: 販売店, ショップ, 出品者; views: 閲覧; deadline: 締切; transmission: ミッション""",
    "ko": """
        title: 제목; date: 날짜, 등록일, 작성일; author: 작성자, 글쓴이, 저자, 기자; publisher: 출판사;
        category: 카테고리; rank: 순위; rating: 평점, 별점; reviews: 리뷰, 후기, 상품평; comments: 댓글;
        views: 조회; votes: 추천, 좋아요, 찜; price: 가격, 판매가, 할인가, 최저; old_price: 정가, 원가;
        discount: 할인; brand: 브랜드; shipping: 배송; seller: 판매자; company: 회사; salary: 급여, 연봉;
        experience: 경력; location: 지역, 주소, 위치, 근무지; area: 면적; color: 색상; size: 사이즈; year: 연식;
        mileage: 주행; deadline: 마감일; job_type: 고용형태; venue: 장소""",
}

# The words that end a caption and need no colon, as in `Posted by Ann`.
BY = {
    "en": "by",
    "de": "von",
    "fr": "par",
    "es pt": "por",
    "nl": "door",
    "sv no da": "av,af",
    "pl": "przez",
    "id": "oleh",
}

# A caption that ends in one of these only leads up to its value, as `Posted on` does.
PREPOSITIONS = {
    "en": "on,in,at,the,as,under",
    "de": "am,im,um,unter",
    "fr": "le,dans,à",
    "es pt it": "el,en,em,como,il",
    "nl": "op",
}

TAX = {
    "en": "vat,tax,gst",
    "de pl": "mwst,ust,brutto,netto",
    "fr": "ttc,ht,tva",
    "es pt it": "iva",
    "nl sv no da fi cs": "btw,moms,mva,alv,dph",
    "ru uk tr": "ндс,пдв,kdv",
    "zh ja ko": "税,稅,부가세",
}

# The words before the price that has replaced a higher one.
NOW = {
    "en": "now",
    "de": "jetzt,nur",
    "fr": "maintenant",
    "es pt it": "ahora,agora,por,ora",
    "nl sv no da pl": "voor,nu,nå,teraz",
}

# And those before the lowest of several prices.
FROM = {
    "en": "from,starting at,starting from",
    "de": "ab",
    "fr": "dès,à partir de",
    "es pt it": "desde,a partir de,da",
    "nl sv no da pl cs": "vanaf,från,fra,od",
    "ru uk": "от,від",
}
