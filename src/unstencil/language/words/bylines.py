"""Words that introduce a page's author or date, by language. Words are parted by commas."""

BY = {
    "ar": "بقلم,كتب,الكاتب",
    "cs": "autor,autorka,napsal,napsala",
    "da": "af,skrevet af",
    "de": "von,autor,autorin,autoren,autor/in,autor*in,text,verfasser,verfasst von,geschrieben von,gastbeitrag von",
    "el": "του,της,από,γράφει ο,γράφει η",
    "en": "by,author,authors,written by,words by,posted by,published by,story by,reporting by,words",
    "es": "por,autor,autora,escrito por,texto",
    "fi": "kirjoittaja,teksti",
    "fr": "par,auteur,autrice,écrit par,publié par,rédigé par,propos recueillis par",
    "hi": "लेखक",
    "hu": "szerző,írta",
    "id": "oleh,penulis",
    "it": "di,autore,scritto da,a cura di",
    "ja": "著者,筆者,執筆,文,ライター",
    "ko": "글,작성자",
    "nl": "door,auteur,geschreven door,tekst",
    "no": "av,skrevet av",
    "pl": "autor,autorka,przez,tekst,oprac.",
    "pt": "por,autor,autora,escrito por",
    "ro": "autor,scris de",
    "ru": "автор,авторы,текст",
    "sv": "av,skriven av",
    "tr": "yazar,yazan",
    "uk": "автор,авторка",
    "vi": "tác giả",
    "zh": "作者,记者,記者,撰文,文",
}

AND = {
    "de": "und",
    "en": "and",
    "es": "y",
    "fr": "et",
    "it": "e",
    "nl": "en",
    "no": "og",
    "pl": "i",
    "ru": "и",
    "sv": "och",
}

# Small words that are part of a name.
PARTICLES = {
    "ar": "al,el,bin,ibn",
    "de": "von,zu,vom",
    "es": "de,del,la,los",
    "fr": "du,le",
    "it": "di,da",
    "nl": "van,der,den,ten,ter",
    "pt": "dos,do",
}

# These two are the starts of words.
PUBLISHED = {
    "de": "veröffentlicht,erstellt,erschienen,publiziert,geschrieben,datum",
    "en": "publish,posted,created,written,date",
    "es": "publicad,fecha",
    "fr": "publié,posté",
    "it": "pubblicat",
    "ja": "公開,投稿,配信",
    "ko": "입력,등록",
    "nl": "gepubliceerd,geplaatst",
    "pl": "opublikowan,publikacj,dodano",
    "ru": "опубликован",
    "sv": "publicerad",
    "zh": "发布,發布,发表",
}
UPDATED = {
    "de": "aktualisier,geändert,bearbeitet,änderung",
    "en": "update,modified,edited,revised,reviewed",
    "es": "actualiza,modificad",
    "fr": "mis à jour,mise à jour,modifié",
    "it": "aggiorna",
    "ja": "更新",
    "ko": "수정",
    "nl": "bijgewerkt,gewijzigd",
    "no": "oppdatert",
    "pl": "aktualizac,zaktualizowan",
    "pt": "atualiza",
    "ru": "обновлен",
    "sv": "uppdaterad",
}
