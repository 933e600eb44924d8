"""What pagers say, and what a site says in place of a list. Each is a regular expression, for text in lower case."""


def _any(by_language: dict[str, str]) -> str:
    return f"(?:{'|'.join(by_language.values())})"


NEXT = _any(
    {
        "en": r"(?:(?:go to|view|show|display) (?:the )?)?next(?: \d+ \w+)?|older",
        "de": "weiter|vor(?:wärts)?|nächste|ältere",
        "fr": "suivante?s?|plus anciens",
        "es": "siguientes?",
        "pt": "próxim[ao]|seguinte",
        "it": "successiv[ao]|avanti",
        "nl": "volgende",
        "ca": "següent",
        "sv": "nästa",
        "no": "neste",
        "da": "næste",
        "fi": "seuraava",
        "et": "järgmine",
        "lt": "kitas",
        "lv": "nākamā",
        "pl": "następn[ay]|dalej",
        "cs": "další|následující",
        "sk": "ďalši[ae]|ďalej",
        "sl": "naslednja",
        "hr": "sljedeća|sledeća",
        "hu": "következő",
        "ro": "următo(?:are|r)a?|înainte",
        "tr": "sonraki|ileri",
        "el": "επόμεν[ηο]",
        "ru": "след(?:ующая)?|далее|дальше|впер[её]д",
        "uk": "наступна|далі",
        "bg": "следваща",
        "ar": "التالي|التالية",
        "he": "הבא",
        "fa": "بعدی",
        "hi": "अगला",
        "th": "ถัดไป",
        "id": "berikutnya|selanjutnya",
        "vi": "tiếp",
        "ja": "次|次へ|次のページへ?",
        "zh": "下一[页頁]|下[页頁]|后页",
        "ko": "다음",
    }
)
BACK = _any(
    {"en": "prev(?:ious)?|newer|up", "de": "zurück|vorherige", "fr": "précédente?", "es": "anterior", "ar": "السابق"}
)
PAGE = _any(
    {
        "en": "page",
        "de": "seite",
        "es": "página",
        "it": "pagina",
        "sv": "sida",
        "da": "side",
        "fi": "sivu",
        "pl": "strona",
        "cs": "strana|stránka",
        "hu": "oldal",
        "tr": "sayfa",
        "ru": "страница",
        "uk": "сторінка",
        "id": "halaman",
        "vi": "trang",
        "ko": "페이지",
    }
)
RECORDS = _any({"en": "results|posts|entries|articles|items|products|jobs", "de": "beiträge|einträge|ergebnisse"})
OF = _any(
    {"en": "of", "de": "von", "fr": "sur", "es": "de", "it": "di", "nl": "van", "sv": "av", "pl": "z", "ru": "из"}
)
MORE = _any({"en": "more", "de": "mehr|weitere", "fr": "plus", "es": "más", "pt": "mais", "nl": "meer", "ru": "ещ[её]"})
PERIOD = _any({"en": "day|week|month|year", "de": "tag|woche|monat|jahr", "fr": "jour|semaine|mois", "es": "día|mes"})

# A button that can only mean more of a list, and one that may also unfold a text or a filter.
LOAD_MORE = _any(
    {
        "en": rf"load more(?: \w+)?|(?:(?:show|view|see) )?more {RECORDS}",
        "de": r"mehr laden|weitere \w+ (?:laden|anzeigen)",
        "fr": "charger plus",
        "es": "cargar más",
        "pt": "carregar mais",
        "it": "carica altr[io]",
        "nl": "meer laden",
        "ru": "загрузить ещ[её]",
        "zh": "加载更多",
    }
)
SHOW_MORE = _any(
    {
        "en": r"(?:show|view|see) more(?: \w+)?",
        "de": "mehr anzeigen",
        "fr": "(?:voir|afficher) plus",
        "es": "(?:ver|mostrar) más",
        "pt": "ver mais",
        "it": "mostra altr[io]",
        "nl": "meer tonen",
        "ru": "показать ещ[её]",
        "pl": "pokaż więcej",
        "ja": "もっと見る",
        "ko": "더 ?보기",
    }
)

NO_RESULTS = _any(
    {
        "en": r"\bno (?:more |matching )?(?:results|items|products|posts|jobs|matches)|nothing (?:here|found)",
        "de": "keine (?:weiteren )?(?:ergebnisse|treffer|artikel|produkte)|nichts gefunden",
        "fr": "aucun (?:résultat|produit|article)",
        "es": "no (?:hay|se (?:han encontrado|encontraron)) (?:más )?(?:resultados|productos)|sin resultados",
        "pt": "nenhum (?:resultado|produto)",
        "it": "nessun (?:risultato|prodotto)",
        "nl": "geen (?:resultaten|producten)",
        "ru": "ничего не найдено",
    }
)
HELD_BACK = _any(
    {
        "en": r"\b(?:log ?in|sign ?(?:in|up)|subscribe|session|captcha"
        r"|too many requests|maintenance|try again|went wrong)\b",
        "de": "anmelden|melden sie sich|einloggen|sitzung|wartung",
        "fr": "connectez-vous|se connecter|connexion|abonnez-vous",
        "es": "inici(?:a|ar|e) sesión|suscríb",
        "pt": "faça login|iniciar sessão",
        "it": "accedi|abbonati",
        "nl": "inloggen|aanmelden",
        "pl": "zaloguj",
        "ru": "войдите|авторизуйтесь",
        "ja": "ログイン",
        "zh": "登录|登入",
        "ko": "로그인",
    }
)
