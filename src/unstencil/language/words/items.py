"""What a page about one item says, beyond the words of `captions`, and in the same form.

Besides the names of columns there are `buy`, `tax`, `net`, `instalment` and `lowest`, which stand near a price;
`store`, which stands after a brand; `period`, which stands after a salary; and the headings and buttons of each
kind of page.
"""

ITEM_WORDS = {
    "en": """
        sku: sku, item number, item no, item code, item id, product code, product id, product number, product no, asin,
          article number, article no, articlenumber, art no, stock code, stock number, style, style no, style number,
          style code, reference, ref, catalog number, cat no, code, ad id, post id, listing id, web id, web code, item,
          productid, itemid, productcode, itemnumber;
        model: model, model number, model no, item model number, mpn, part, part number, part no, mfr, mfr part;
        barcode: ean, upc, gtin, isbn, barcode; brand: brand name, make manufacturer; store: store, shop;
        old_price: list, comp value, reg, mrp, m r p, typical price, originally, compare at, previous price;
        price: asking price, guide price, offers over, deal price, buy it now, total price; lowest: from, starting at;
        buy: add to cart, add to bag, add to basket, buy now, buy it now, add to trolley; tax: vat, tax, incl;
        net: excl, ex vat, excluding, without vat;
        instalment: payments, installments, instalments, interest free, mo, month, apr, financing, or, deposit;
        period: per year, a year, year, yr, per annum, annually, per hour, an hour, hour, hr, per month, a month, month,
          per week, per day, pa, p a;
        salary: pay range, salary range, base pay, base salary, pay rate; company: hiring organization;
        location: job location, office location, office locations, locations, work location, property address;
        area: floor size, floor area, internal area, land size, size, living area, square feet, sq ft, sqm, sq m;
        duration: total time, cook time, ready in; servings: servings, serves, yield, makes; date: date posted;
        ingredients: ingredient; instructions: instructions, directions, method, preparation, steps;
        description: about this item, product description, product details, job description, about the role,
          about the job;
        duties: responsibilities, what you ll do, duties; qualifications: qualifications, requirements, about you;
        apply: apply, apply now, apply for this job, submit resume; careers: careers, jobs;
        offered: for sale, for rent, to rent, to let; floor_plan: floor plan, floorplan, floorplans;
        tickets: tickets, get tickets, buy tickets, rsvp, add to calendar;
        organizer: organizer, organiser, hosted by""",
    "de nl": """
        sku: artikelnummer, artikelnr, artikel nr, art nr, bestellnummer, produktnummer, artikelcode, productcode;
        model: modellnummer, herstellernummer, modell; buy: in den warenkorb, jetzt kaufen, in winkelwagen;
        tax: mwst, inkl, btw; net: netto, exkl, ohne mwst; instalment: raten, monatlich, mtl, per maand;
        lowest: ab, vanaf;
        price: warmmiete, gesamtmiete; period: pro jahr, jährlich, pro monat, pro stunde, per maand, per jaar, per uur;
        servings: portionen, personen; ingredients: zutaten, ingrediënten; instructions: zubereitung, bereiding;
        duration: gesamtzeit, zubereitungszeit; duties: aufgaben, ihre aufgaben, deine aufgaben;
        qualifications: ihr profil, dein profil, anforderungen, functie eisen;
        apply: bewerben, jetzt bewerben, solliciteer;
        offered: te koop, te huur, kaltmiete, provision; floor_plan: grundriss, plattegrond; tickets: karten, eintritt;
        organizer: veranstalter; venue: veranstaltungsort""",
    "fr es pt it ro": """
        sku: référence, réf, code produit, code article, numéro de l objet, referencia, referência, código, cód, codice,
          código del producto, código do produto, codice articolo, codice prodotto, numero oggetto, cod produs;
        model: modèle, modelo, modello; brand: fabricant, fabricante, produttore, marchio, producător;
        buy: ajouter au panier, añadir al carrito, agregar al carro, añadir a la cesta, comprar, adicionar ao carrinho,
          aggiungi al carrello, adaugă în coș;
        tax: ttc, iva, tva; instalment: fois, mois, cuotas, parcelas, juros, mes, mês, mese, condomínio, iptu;
        net: ht, sin iva, sem iva, iva esclusa; lowest: à partir de, desde, a partir de, a partire da;
        old_price: de, prezzo di listino; price: por;
        period: par an, par mois, al año, al mes, anual, mensual, por mês, mensal, all anno, al mese;
        bedrooms: camere da letto, dormitórios; area: metragem, superficie construida, área útil;
        servings: personnes, raciones, porciones, porções, persone; ingredients: ingrédients, ingredientes, ingredienti;
        instructions: préparation, preparación, modo de preparo, preparazione;
        duties: missions, funciones, responsabilidades;
        qualifications: profil recherché, requisitos, requisiti;
        apply: postuler, postular, candidatar, candidati, inscribirme;
        offered: à vendre, à louer, en venta, en alquiler, à venda, para alugar, in vendita, in affitto;
        floor_plan: planimetria, planta; tickets: billets, billetterie, entradas, ingressos, biglietti""",
    "sv no da fi et lv lt": """
        sku: artikelnummer, varenummer, varenr, tuotenumero, tuotekoodi, tootekood, kood, preces kods, kods, artikuls,
          prekės kodas, kodas;
        brand: varumärke, tillverkare, merke, mærke, tuotemerkki, valmistaja, kaubamärk, tootja, zīmols, ražotājs,
          gamintojas;
        price: hind, cena, kaina; buy: lägg i varukorg, legg i handlekurv, læg i kurv, lisää ostoskoriin,
          lisa ostukorvi;
        tax: moms, mva, alv; ingredients: ingredienser; apply: ansök; offered: till salu, til salgs, myytävät""",
    "pl cs sk sl hr hu tr el": """
        sku: kod produktu, nr ref, numer katalogowy, indeks, kod, kód, kód produktu, katalogové číslo, šifra,
          šifra artikla,
          cikkszám, ürün kodu, stok kodu, ilan no, κωδικός, κωδικός προϊόντος;
        brand: výrobce, výrobca, proizvajalec, proizvođač, blagovna znamka, gyártó, márka, κατασκευαστής, μάρκα;
        buy: do koszyka, dodaj do koszyka, do košíku, v košarico, kosárba, sepete ekle; tax: dph, ddv, pdv, kdv, áfa;
        net: bez dph, brez ddv, bez pdv; instalment: raty, rata, taksit; ingredients: składniki, malzemeler;
        apply: aplikuj; bedrooms: sypialnie;
        qualifications: wymagania; offered: na sprzedaż, prodej, satılık, kiralık""",
    "ru uk": """
        sku: артикул, код товара, код товару, код; model: модель; buy: в корзину, купить, купити; lowest: от, від;
        instalment: рассрочка, кредит, мес; period: в месяц; bedrooms: спальни, спален; ingredients: ингредиенты;
        duties: обязанности; qualifications: требования; apply: откликнуться; offered: продажа, аренда;
        tickets: билеты""",
    "ar he zh ja ko": """
        sku: رمز المنتج, رقم المنتج, מק ט, מקט, 商品编号, 货号, 商品番号, 品番, 商品コード, 상품번호, 상품코드;
        model: דגם, 型号, 型番, 모델명; brand: الماركة, العلامة التجارية, מותג, יצרן, 제조사;
        buy: أضف إلى السلة, הוסף לסל, 加入购物车, カートに入れる, 장바구니; ingredients: 材料, 食材, 재료;
        duties: 岗位职责, 仕事内容; qualifications: 任职要求, 応募資格; apply: 応募する, 지원하기""",
}

# In a class name these say how an element is laid out, whatever they mean as a caption.
LAYOUT_WORDS = frozenset("item items list style type size part code group content label body store shop".split())

# How schema.org's states of stock are put into words.
AVAILABILITY = {
    "instock": "In stock",
    "outofstock": "Out of stock",
    "soldout": "Sold out",
    "preorder": "Pre-order",
    "presale": "Pre-order",
    "backorder": "Back order",
    "limitedavailability": "Limited availability",
    "instoreonly": "In store only",
    "onlineonly": "Online only",
    "discontinued": "Discontinued",
}
