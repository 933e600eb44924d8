"""What a server sends in place of a page, and links that do something. Each is a regular expression."""

BOT_CHECK = {
    "en": r"just a moment\.\.\.|attention required!"
    r"|(?:verify(?:ing)?|confirm|prove) (?:that )?you(?: are|'re) (?:a |not a )?"
    r"(?:human|robot)|are you a (?:human|robot)|checking your browser|unusual traffic|pardon our interruption"
    r"|robot check|enable javascript and cookies to continue|complete the (?:captcha|security check)|^access denied",
}
ERROR_TITLE = {
    "en": r"(?:error )?(?:40[134]|50[0234])\W*(?:$|error|not found|page|forbidden|internal|bad gateway|service)"
    r"|404 [|–-]|(?:page |file )?not found\W*(?:$|[|–-])|internal server error|service (?:temporarily )?unavailable",
}
# In an address: an action, anywhere in it; and a page that keeps the visitor's state, as a step of its path.
ACTIONS = {"en": "(?:log|sign)[-_]?(?:out|off)|add[-_]?to[-_]?(?:cart|basket|wishlist)"}
OWN_PAGES = {
    "en": "cart|basket|checkout|wishlist",
    "de": "warenkorb|abmelden",
    "fr": "panier",
    "es": "carrito",
    "it": "carrello",
}
