"""Words that go with numbers, where CLDR lacks them. Words are parted by commas."""

# Each means the ISO code of its most common currency.
CURRENCIES = {
    "en": {
        "USD": "dollar,dollars,dólar,dólares",
        "EUR": "eur,euro,euros",
        "BOB": "bs",
        "PYG": "gs",
        "INR": "rs,rupee,rupees",
        "IDR": "rp,rupiah",
        "SEK": "kr,kronor,kroner",
        "MYR": "rm",
        "TRY": "tl,lira",
        "CHF": "sfr,franken,francs",
        "HUF": "ft,forint",
        "MXN": "peso,pesos",
        "JPY": "yen",
        "CNY": "rmb,yuan",
        "TND": "dt",
        "MAD": "dh,dhs",
        "THB": "baht",
        "BDT": "tk,taka",
        "BRL": "reais",
    },
    "ar": {"SAR": "ريال", "AED": "درهم", "EGP": "جنيه", "KWD": "دينار"},
    "bg": {"BGN": "лв,лева"},
    "cs": {"CZK": "kč,korun"},
    "fa": {"IRR": "تومان,ریال"},
    "he": {"ILS": 'ש"ח,ש״ח'},
    "ja": {"JPY": "円"},
    "ko": {"KRW": "원"},
    "pl": {"PLN": "zł,złotych"},
    "ro": {"RON": "lei"},
    "ru": {"RUB": "р,руб,рубль,рубля,рублей", "UZS": "сум", "KZT": "тг,тенге", "KGS": "сом"},
    "sr": {"RSD": "din,дин"},
    "th": {"THB": "บาท"},
    "uk": {"UAH": "грн,гривень"},
    "vi": {"VND": "đ,vnđ,đồng"},
    "zh": {"CNY": "元"},
}

# Currencies that are also words or names: `TOP 10`, `PHP 8`, `AMD 5600`.
DOUBTFUL_CURRENCIES = frozenset(
    "ALL AMD BAM BOB BSD COP CUP CVE DH DIN DT FT GEL KGS KR MAD MOP PEN PHP R RP RS SOS TK TMT TOP".split()
)
# Their thousands are parted by a comma even on a page in another language.
WRITTEN_WITH_A_POINT = frozenset("$ US$ USD £ GBP".split())

# Each means its power of ten.
MULTIPLIERS = {
    "en": {"3": "k", "5": "lac,lacs,lakh,lakhs", "6": "m,mn,mln,mio", "7": "cr,crore,crores", "9": "b,bn", "12": "tn"},
    "de": {"3": "tsd"},
    "ja": {"3": "千", "6": "百万", "7": "千万"},
    "ko": {"6": "백만", "7": "천만"},
}

UNITS = {
    "en": {
        "area": "m2,m 2,m ²,sqm,sq m,sq. m,sqft,sq. ft,sq.ft,sq feet,ft2,km2,㎡",
        "length": "\",'',”,kms",
        "mass": "lbs,kgs",
        "volume": "cc,m3,fl. oz",
        "digital": "gib,mib,kib,tib",
        "electric": "mah",
        "speed": "kmh",
        "temperature": "℃,℉",
    },
    "de": {"area": "qm"},
    "it": {"area": "mq"},
    "ja": {"area": "平米,坪"},
    "ko": {"area": "평"},
    "ru": {"area": "м2,кв.м,кв. м,кв м,сот,соток", "power": "л.с"},
    "sv": {"area": "kvm"},
    "zh": {"area": "平米"},
}
# Units that are also words, and so count only where no other word follows: `5 in stock`.
DOUBTFUL_UNITS = frozenset("in a s t ha an ans".split())

# Between the ends of a range, and between a rating and its scale.
RANGE = {"en": "to", "de": "bis", "es": "a", "fr": "à", "nl": "tot", "pl": "do", "pt": "até", "ru": "до", "sv": "till"}
OUT_OF = {
    "en": "out of,of",
    "cs": "z",
    "da": "ud af",
    "de": "von",
    "es": "de,sobre",
    "fr": "sur",
    "it": "su",
    "nl": "van,van de,uit",
    "pl": "na",
    "ru": "из",
    "sv": "av",
    "uk": "з,із",
}
STARS = {
    "en": "star,stars,★,⭐",
    "de": "stern,sterne,sternen",
    "es": "estrella,estrellas",
    "fr": "étoile,étoiles",
    "it": "stella,stelle",
    "nl": "ster,sterren",
    "pl": "gwiazdek,gwiazdki",
    "pt": "estrela,estrelas",
    "ru": "звезда,звезды,звезд,звёзд",
    "sv": "stjärnor",
    "tr": "yıldız",
    "zh": "星",
}
