"""Texts that change with the clock alone, besides ages such as "3 days ago"."""

import re

_BEFORE_THE_TIME_LEFT = {
    "en": "ends in|ending in|closes in|expires in|starts in|time left",
    "de": "noch|endet in",
    "fr": "plus que|se termine dans|expire dans",
    "es": "quedan?|termina en|finaliza en",
    "it": "scade tra|termina tra",
    "nl": "nog|eindigt over",
    "pt": "termina em|faltam?",
}
_AFTER_THE_TIME_LEFT = {
    "en": "left|remaining|to go",
    "de": "übrig|verbleibend",
    "fr": "restante?s?",
    "es": "restantes?",
}
_UNITS = {
    "en": "[dhms]|days?|hours?|hrs?|min(?:ute)?s?|sec(?:ond)?s?|weeks?",
    "de": "t|tag(?:en?)?|std|stunden?|minuten|wochen?",
    "fr": "j|jours?|heures?|semaines?",
    "es": "días?|horas?|minutos?|semanas?",
    "it": "giorn[oi]|or[ae]|minut[oi]",
    "nl": "dag(?:en)?|uur|uren",
    "pt": "dias?",
}
_SPAN = rf"(?:\d+ ?(?:{'|'.join(_UNITS.values())})\b\.?,? ?|\d+:\d\d(?::\d\d)? ?)+"

COUNTDOWN = re.compile(
    rf"(?:{'|'.join(_BEFORE_THE_TIME_LEFT.values())}):? {_SPAN}|{_SPAN}(?:{'|'.join(_AFTER_THE_TIME_LEFT.values())})",
    re.IGNORECASE,
)
