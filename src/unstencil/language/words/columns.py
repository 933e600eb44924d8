"""Words in a column's name, or in its cells, that tell how to type it. Words are parted by commas."""

# The column holds digits that are not amounts.
CODES = {
    "en": "phone,telephone,tel,fax,mobile,zip,postcode,postal,code,sku,"
    "isbn,issn,ean,upc,gtin,mpn,id,version,ip,reference",
    "de": "telefon,plz,postleitzahl,artikelnummer",
    "es": "teléfono,código,versión",
    "fr": "téléphone,référence",
    "it": "telefono,codice,versione",
    "nl": "telefoon,versie",
    "pl": "kod,wersja",
    "pt": "telefone,cep,versão",
    "ru": "телефон,индекс,код,артикул,версия",
}

# The names that we give to columns of prose, whose numbers belong to the prose.
PROSE = frozenset(
    "title name subtitle description text summary location address venue author company brand model category "
    "badge tags features signature publisher seller role".split()
)
# And those of counts, which have no decimals.
COUNTS = frozenset("reviews ratings comments replies answers posts views likes followers sold count".split())
# And those of other numbers, which may have any words around them.
PRICES = frozenset({"price", "salary", "rent"})
NUMBERS = PRICES | frozenset("rating votes rank area rooms bedrooms bathrooms year".split())

# What a cell says in place of a number.
MISSING = frozenset({"n/a", "na", "n.a.", "none", "unknown", "tba", "tbd", "tbc", "free", "k.a.", "-", "–", "—", "?"})

# The headers of columns whose pictures are the value, rather than icons that stand for their `alt`.
PICTURES = frozenset(
    "image picture photo portrait thumbnail cover logo bild foto imagen imagem фото 画像 写真 图片".split()
)
