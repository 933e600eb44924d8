"""Words that go with dates, where CLDR lacks them. Words are parted by commas."""

CALENDAR = {
    "en": {"9": "sept", "weekday": "tues,thur,thurs", "today": "just now,last week,last month,last year"},
    "de": {"3": "mrz", "today": "gerade eben"},
    "es": {"today": "ahora mismo"},
    "fr": {"2": "fevrier,fév", "8": "aout", "12": "decembre", "today": "à l'instant"},
    "ru": {"2": "фев", "9": "сен", "11": "ноя", "today": "только что"},
    "zh": {"today": "刚刚"},
}

# After a year, as in `3 марта 2026 г.`
YEAR = {
    "bg": "г",
    "el": "μ.χ",
    "hy": "թ",
    "kk": "ж",
    "lt": "m",
    "lv": "gada",
    "mk": "год",
    "pl": "r,roku",
    "ru": "года",
    "sr": "године",
    "uk": "р,року",
}

# After a clock time.
OCLOCK = {"de": "Uhr", "es": "h,hs,hrs", "nl": "uur"}
MORNING = {"ar": "ص", "ja": "午前", "ko": "오전", "zh": "上午,凌晨"}
AFTERNOON = {"ar": "م", "ja": "午後", "ko": "오후", "zh": "下午,晚上"}

# In place of the number, as in `an hour ago`.
ONE = {
    "en": "a few,an,a,one",
    "de": "einer,einem",
    "es": "una,un",
    "fr": "une",
    "nl": "een",
    "pt": "uma,um",
    "sv": "en,ett",
}

# What makes an age of any span of time that they stand before or after.
AGO_BEFORE = {"cs": "před", "de": "vor", "es": "hace", "fr": "il y a", "gl": "hai", "pt": "há"}
AGO_AFTER = {
    "en": "ago",
    "de": "her",
    "fa": "پیش,قبل",
    "it": "fa",
    "ja": "前",
    "ko": "전",
    "nl": "geleden",
    "pl": "temu",
    "pt": "atrás",
    "ru": "назад",
    "tr": "önce",
    "uk": "тому",
}
