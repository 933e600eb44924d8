"""Currency signs, ISO codes, and the local symbols and names of currencies."""

import re
from functools import lru_cache

from unstencil.language.lexicon import Lexicon
from unstencil.language.words import amounts as words

CURRENCY_SIGN = "[$¢£¥֏؋৳฿៛\u20a0-\u20c0﷼＄￠￡￥￦]"
SIGN_WITH_COUNTRY = rf"(?:(?<![A-Za-z])(?:US ?|AU ?|[A-Z]{{1,2}}(?=[$£¥])|Mex))?{CURRENCY_SIGN}"  # `R$`, `US $`

# Whatever may be a currency, for a pattern whose match `is_currency` then checks.
CURRENCY_SHAPE = rf"(?:{SIGN_WITH_COUNTRY}|(?<![^\W\d])[^\W\d]{{1,5}}\.?)"

NAMES = Lexicon("currencies", words.CURRENCIES)
_CODES = Lexicon("currency_codes")
_SIGN = re.compile(SIGN_WITH_COUNTRY)
_USUAL_DECIMALS = 2


@lru_cache(maxsize=4096)
def is_currency(word: str, language: str | None = None) -> bool:
    """Perhaps a doubtful one."""
    if _SIGN.fullmatch(word) or (word.isupper() and _CODES.meanings(word)):
        return True
    if len(word) == 1 and word.isascii():
        return word == "R"  # the rand; the other single letters are sizes and units more often
    # In lower case, `ft` and `rm` are feet and rooms.
    is_cased_rightly = not (word.isascii() and word.islower() and len(word.rstrip(".")) == 2) or word.startswith("kr")
    return is_cased_rightly and bool(NAMES.meanings(word, language))


def is_doubtful(currency: str) -> bool:
    """Whether it is a currency only beside a number that is written as money is."""
    return currency in words.DOUBTFUL_CURRENCIES


def decimals_of(currency: str) -> int:
    """Three for the dinars, none for the yen."""
    [code, *_] = NAMES.meanings(currency) or [currency]
    return int(next(iter(_CODES.meanings(code)), _USUAL_DECIMALS))
