"""Makers whose names are no common word, in the form of `captions`. A column of them is a brand, and no title."""

BRANDS = {
    "cars": """
        brand: abarth, acura, alfa romeo, audi, bentley, bmw, buick, byd, cadillac, changan, chery, chevrolet,
          chrysler, citroen, citroën, cupra, dacia, daihatsu, dodge, ducati, ferrari, fiat, ford, geely, gmc, haval,
          honda, hyundai, infiniti, isuzu, jaguar, jeep, kawasaki, kia, lada, lancia, land rover, lexus, maruti,
          maserati, mazda, mercedes, mitsubishi, nissan, opel, peugeot, porsche, renault, saab, skoda, škoda,
          subaru, suzuki, tesla, toyota, vauxhall, volkswagen, volvo, vw, yamaha, トヨタ, ホンダ, 日産, スズキ,
          マツダ, 현대, 기아, 大众, 丰田, 本田, 比亚迪, лада""",
    "devices": """
        brand: acer, adata, aeg, amd, anker, aoc, apple, asrock, asus, beko, belkin, benq, bosch, bose, braun, canon,
          casio, cisco, corsair, crucial, dell, delonghi, dewalt, dji, dyson, electrolux, epson, fujifilm, garmin,
          gigabyte, gopro, gorenje, haier, hisense, hitachi, hp, huawei, hyperx, infinix, intel, jbl, kärcher,
          kingston, kitchenaid, lenovo, lg, logitech, makita, microsoft, miele, motorola, msi, netgear, nikon,
          nintendo, nokia, nvidia, oneplus, oppo, panasonic, philips, razer, realme, ryobi, samsung, sandisk,
          seagate, seiko, sennheiser, siemens, sony, tcl, tefal, toshiba, tp link, vivo, whirlpool, xiaomi, zotac,
          삼성전자, 小米, 华为, ソニー""",
    "clothes and goods": """
        brand: adidas, armani, asics, barilla, birkenstock, calvin klein, carhartt, chanel, clinique, colgate,
          converse, crocs, danone, dior, garnier, gillette, gucci, hasbro, hoka, hugo boss, ikea, lacoste, lancôme,
          lego, levi, loreal, l oréal, mattel, maybelline, michael kors, nestle, nestlé, new balance, nike, nivea,
          north face, oakley, pampers, patagonia, prada, puma, purina, ralph lauren, ray ban, reebok, salomon,
          skechers, timberland, tommy hilfiger, ugg, under armour, uniqlo, versace, zara, unbranded""",
}
