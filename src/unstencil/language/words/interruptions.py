"""The starts of lines that interrupt an article for an advert, by language. They are parted by commas."""

ADVERT = {
    "ar": "إعلان",
    "de": "anzeige,werbung",
    "en": "advert,sponsored,article continues,story continues,continue reading,scroll to continue",
    "es": "publicidad",
    "fr": "publicité,la suite après",
    "id": "iklan",
    "it": "pubblicità",
    "ja": "広告",
    "ko": "광고",
    "nl": "advertentie",
    "pl": "reklama,dalsza część artykułu",
    "pt": "publicidade,continua após",
    "ru": "реклама",
    "sv": "annons",
    "tr": "reklam",
    "zh": "广告,廣告",
}
