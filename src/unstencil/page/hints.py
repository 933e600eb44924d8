"""What tags, classes and ARIA roles say about an element. Only words that are common across the web belong here."""

from enum import IntFlag, auto

import numpy as np

from unstencil.arrays import Ints
from unstencil.page import tags
from unstencil.page.words import Vocabulary


class Hint(IntFlag):
    MENU = auto()
    HEADER = auto()
    FOOTER = auto()
    SIDEBAR = auto()
    FILTER = auto()
    CAROUSEL = auto()
    RELATED = auto()
    ADVERT = auto()
    OVERLAY = auto()
    MAIN = auto()
    ARTICLE = auto()
    RESULTS = auto()
    LIST = auto()
    ITEM = auto()
    PRODUCT = auto()
    POST = auto()
    COMMENT = auto()
    SECTION = auto()
    PAGER = auto()
    PRICE = auto()
    DATE = auto()
    AUTHOR = auto()
    TITLE = auto()
    BUTTON = auto()
    FORM = auto()
    CODE = auto()
    SHARE = auto()
    HIGHLIGHT = auto()
    STRUCK = auto()
    CAPTION = auto()
    ADDRESS = auto()
    STATE = auto()
    HIDING = auto()


class Role:
    """What a part of a page is for: each role is the bits of the hints that point to it."""

    FURNITURE = int(Hint.MENU | Hint.FOOTER | Hint.OVERLAY)  # the same on every page of a site
    # Not what the page is about: the furniture, and what stands beside the content or leads away from it.
    ASIDE = FURNITURE | int(Hint.SIDEBAR | Hint.RELATED | Hint.ADVERT | Hint.SHARE | Hint.PAGER)
    BROWSING = int(Hint.FILTER | Hint.CAROUSEL | Hint.PAGER)  # changes which items are shown
    CONTROL = int(Hint.BUTTON | Hint.FORM | Hint.SHARE)  # is there to be pressed or filled in
    BYLINE = int(Hint.AUTHOR | Hint.DATE)
    RECORD = int(Hint.ITEM | Hint.PRODUCT | Hint.RESULTS | Hint.POST | Hint.ARTICLE | Hint.COMMENT)  # one of a list


# A hint's class words, then its tags.
_SIGNS = {
    Hint.MENU: ("nav navbar navigation menu menus submenu megamenu dropdown breadcrumb breadcrumbs toc", "nav menu"),
    Hint.HEADER: ("header masthead topbar", "header"),
    Hint.FOOTER: ("footer foot copyright", "footer"),
    Hint.SIDEBAR: ("sidebar aside side rail widget widgets", "aside"),
    Hint.FILTER: ("facet facets filter filters refine refinement refinements sort swatch swatches", ""),
    Hint.CAROUSEL: ("carousel slider swiper slick slide slides owl splide gallery", ""),
    Hint.RELATED: ("related recommended recommendations similar popular trending recent latest upsell", ""),
    Hint.ADVERT: ("ad ads advert advertisement sponsor sponsored promo banner newsletter subscribe", ""),
    Hint.OVERLAY: ("modal popup popover cookie cookies consent drawer tooltip overlay", "dialog"),
    Hint.MAIN: ("main", "main"),
    Hint.ARTICLE: ("article prose entry markdown rich richtext wysiwyg docs doc documentation story", "article"),
    Hint.RESULTS: ("result results search searchresult hit hits serp", ""),
    Hint.LIST: ("list listing listings grid items feed river archive collection catalog", ""),
    Hint.ITEM: ("item card tile teaser record", ""),
    Hint.PRODUCT: ("product products job jobs offer", ""),
    Hint.POST: ("post posts message messages thread topic forum answer postbit", ""),
    Hint.COMMENT: ("comment comments reply replies review reviews", ""),
    Hint.SECTION: ("section block faq accordion step feature features testimonial", "section details"),
    Hint.PAGER: ("pagination pager paging paginate paginator pagenav", ""),
    Hint.PRICE: ("price prices amount currency money", ""),
    Hint.DATE: ("date time timestamp published", "time"),
    Hint.AUTHOR: ("author byline user username avatar poster", ""),
    Hint.TITLE: ("title name headline heading", "h1 h2 h3 h4 h5 h6"),
    Hint.BUTTON: ("btn button buttons cta actions", "button"),
    Hint.FORM: ("form", "input label select textarea fieldset"),
    Hint.CODE: ("code", "pre code"),
    Hint.SHARE: ("share sharing social", ""),
    Hint.HIGHLIGHT: ("highlight highlighted hilite hl hlt match searchword keyword term", "mark"),
    Hint.STRUCK: ("old was compare original strike strikethrough through crossed rrp msrp", "del s strike"),
    Hint.CAPTION: ("label key", "dt label th"),
    Hint.ADDRESS: ("address addr adr", "address"),
    Hint.STATE: (
        "odd even alt first last active inactive selected current open closed checked disabled is has loaded "
        "lazyloaded lazyload visited",
        "",
    ),
    Hint.HIDING: ("hidden hide none sr offscreen reader screenreader visuallyhidden invisible clipped assistive", ""),
}

_ARIA_ROLES = {
    Hint.MENU: "navigation menu menubar tablist",
    Hint.HEADER: "banner",
    Hint.FOOTER: "contentinfo",
    Hint.SIDEBAR: "complementary",
    Hint.OVERLAY: "dialog alertdialog tooltip",
    Hint.MAIN: "main",
    Hint.ARTICLE: "article",
    Hint.LIST: "feed",
    Hint.TITLE: "heading",
    Hint.BUTTON: "button",
    Hint.FORM: "checkbox radio switch textbox searchbox combobox",
}

OF_ROLE: dict[str | None, int] = {role: int(hint) for hint, roles in _ARIA_ROLES.items() for role in roles.split()}
OF_WORD = Vocabulary({int(hint): words for hint, (words, _) in _SIGNS.items()})
OF_TAG: Ints = np.bitwise_or.reduce([tags.any_of(names) * int(hint) for hint, (_, names) in _SIGNS.items()])
