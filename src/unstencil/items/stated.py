"""What a page states about its item for machines: in JSON-LD, microdata, its head, its scripts and its address."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from unstencil.items.keys import text_key
from unstencil.items.vocabulary import ItemKind, kind_of_types
from unstencil.language.words.items import AVAILABILITY
from unstencil.page import Page
from unstencil.page.embedded import Embedded, Thing, as_list, as_text, objects_in, types_of

MOST_THINGS = 6
MOST_VALUES = 8  # of one property; a product may have hundreds of offers
MOST_OBJECTS = 20_000  # of the scripts' state
SHORTEST_NAME = 4
LAST_TEXTS = 200  # where a footer names the site

# Each field's paths in a schema.org thing.
_PATHS = {
    "title": "name title",
    "price": "offers.price offers.lowPrice offers.priceSpecification.price offers.offers.price price "
    "hasVariant.offers.price",
    "old_price": "offers.priceSpecification.price",
    "brand": "brand manufacturer",
    "sku": "sku offers.sku productID mpn productGroupID hasVariant.sku",
    "availability": "offers.availability offers.offers.availability hasVariant.offers.availability",
    "rating": "aggregateRating.ratingValue",
    "reviews": "aggregateRating.reviewCount aggregateRating.ratingCount",
    "company": "hiringOrganization",
    "location": "jobLocation.address address location.address about.address offers.itemOffered.address jobLocation",
    "salary": "baseSalary",
    "job_type": "employmentType",
    "date": "datePosted startDate",
    "deadline": "validThrough",
    "area": "floorSize about.floorSize",
    "rooms": "numberOfRooms",
    "bedrooms": "numberOfBedrooms about.numberOfBedrooms",
    "bathrooms": "numberOfBathroomsTotal about.numberOfBathroomsTotal",
    "venue": "location.name",
    "author": "author",
    "duration": "totalTime cookTime",
    "servings": "recipeYield",
    "image": "image hasVariant.image",
    "description": "description",
}
_LISTS = {"ingredients": "recipeIngredient ingredients", "instructions": "recipeInstructions"}
_META = {
    "title": "og:title twitter:title",
    "price": "product:price:amount og:price:amount product:sale_price:amount price",
    "old_price": "product:original_price:amount og:price:standard_amount",
    "brand": "product:brand og:brand brand",
    "sku": "product:retailer_item_id product:sku sku",
    "availability": "product:availability og:availability",
    "company": "og:site_name",
    "location": "og:street-address og:locality",
    "image": "og:image twitter:image",
    "description": "og:description description",
}
# The keys of a script's object, in lower case and without punctuation.
_KEYS = {
    "price": "price currentprice saleprice finalprice sellingprice",
    "old_price": "oldprice originalprice regularprice listprice compareatprice wasprice",
    "brand": "brand brandname vendor manufacturer",
    "sku": "sku productsku articlenumber productcode itemnumber",
    "company": "company companyname employer",
    "location": "location address displayaddress formattedaddress",
    "bedrooms": "bedrooms beds",
    "bathrooms": "bathrooms baths",
}
_FIELD_OF_KEY = {key: field for field, keys in _KEYS.items() for key in keys.split()}
_NAME_KEYS = ("name", "title", "productName", "product_name", "item_name", "displayName")
_ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "addressCountry")
_UNITS = {"MTK": "m²", "FTK": "sq ft", "SQFT": "sq ft"}
_TITLE_PARTS = re.compile(r" [|·•»–—-]+ |[|｜]| :: ")
_CODE_IN_ADDRESS = re.compile(r"(?<![^\W_])(?=[a-zA-Z]{0,4}\d)[a-zA-Z\d]{5,32}(?![^\W_])")
_CAPITALISED = re.compile(r"\b(?!Careers|Jobs)[A-Z]\w+")
_ISO_DURATION = re.compile(r"P(?:0+[YMD])*T(?:(\d{1,4})H)?(?:(\d{1,4})M)?(?:[\d.]+S)?")


class Statement(NamedTuple):
    text: str
    source: str  # `schema`, `head`, `script`, `title` or `address`
    key: str  # under which the source has it
    is_first: bool = True  # of its source's values
    unit: str = ""  # a price's currency


class Stated:
    """`values` has the statements for each field, and `lists` has a recipe's ingredients and instructions."""

    def __init__(self, page: Page) -> None:
        self.values: defaultdict[str, list[Statement]] = defaultdict(list)
        self.lists: dict[str, list[str]] = {}
        self._page, self._embedded = page, Embedded(page)
        self.page_title = as_text(page.meta.get("<title>"))
        self.address = unquote(page.url or "")
        things = self._main_things()
        self.kinds = {kind for thing in things if (kind := kind_of_types(types_of(thing)))}
        self._needs_scripts = not things  # they take longer to read than all the rest
        if "product" in page.meta.get("og:type", "").lower():
            self.kinds.add(ItemKind.PRODUCT)
        for thing in things:
            self._read_thing(thing)
        self._read_head()
        self._read_address()

    def read_scripts(self, title: str) -> None:
        """Of the objects in the scripts' state, only those that bear the item's name are about it."""
        wanted = text_key(title)
        for each in islice(objects_in(self._embedded.state if self._needs_scripts else ()), MOST_OBJECTS):
            name = next((each[key] for key in _NAME_KEYS if isinstance(each.get(key), str)), "")
            if len(name) >= SHORTEST_NAME and text_key(name) == wanted:
                for key, value in each.items():
                    if field := _FIELD_OF_KEY.get(key.lower().replace("_", "")):
                        self._add(field, self._spell(value), "script", "")

    def forget(self) -> None:
        """Keep only what any page has, which is a title and an address. Training uses this."""
        self.kinds, self._needs_scripts = set(), False
        for statements in self.values.values():
            statements[:] = (each for each in statements if each.source in {"title", "address"})

    def _main_things(self) -> list[Thing]:
        """Related products may be stated too. Where the page's title names some of the things, the rest are those."""
        things = [thing for thing in self._embedded.things if kind_of_types(types_of(thing))]
        titles = text_key(f"{self.page_title} {self._page.meta.get('og:title', '')}")
        names = [text_key(self._spell(thing.get("name") or thing.get("title"))) for thing in things]
        if any(name and name in titles for name in names):
            return [thing for thing, name in zip(things, names, strict=True) if name in titles][:MOST_THINGS]
        return things[:MOST_THINGS] if len(set(names)) < MOST_THINGS else []

    def _read_thing(self, thing: Thing) -> None:
        currencies = (each.get("priceCurrency") for each in objects_in(thing))
        currency = next(filter(None, map(as_text, currencies)), "")
        for field, paths in _PATHS.items():
            for path in paths.split():
                for value in islice(self._follow(thing, path.split(".")), MOST_VALUES):
                    self._add(field, self._spell(value, field), "schema", path, currency)
        for field, paths in _LISTS.items():
            values = (value for path in paths.split() for value in as_list(thing.get(path)))
            if texts := [text for value in values for text in _steps(value)]:
                self.lists.setdefault(field, texts)

    def _follow(self, value: object, path: list[str]) -> Iterator[object]:
        for each in map(self._embedded.resolve, as_list(value)):
            if not path:
                yield each
            elif isinstance(each, dict):
                yield from self._follow(each.get(path[0]), path[1:])

    def _spell(self, value: object, field: str = "") -> str:
        """A name, an address or a quantity as one text."""
        value = next(iter(as_list(value)), None)
        if not isinstance(value, dict):
            return as_text(value)
        if field == "image":
            return as_text(value.get("url") or value.get("contentUrl"))
        if parts := [_name(value[part]) for part in _ADDRESS_PARTS if part in value]:
            return ", ".join(dict.fromkeys(filter(None, parts)))
        return _quantity(value) or as_text(value.get("name"))

    def _read_head(self) -> None:
        meta = self._page.meta
        currency = as_text(meta.get("product:price:currency") or meta.get("og:price:currency"))
        for field, names in _META.items():
            for name in names.split():
                self._add(field, as_text(meta.get(name)), "head", name, currency)
        for title in (as_text(meta.get("og:title")), self.page_title):
            parts = [part.strip() for part in _TITLE_PARTS.split(title)]
            self._add("title", parts[0], "title", "first")
            for field in ("brand", "company") if len(parts) > 1 else ():
                self._add(field, parts[-1], "title", "last")

    def _read_address(self) -> None:
        """Its codes, and the site's own name as the page spells it."""
        with suppress(ValueError):
            labels = (urlsplit(self.address).hostname or "").split(".")[:-1]
            shown = " ".join((self.page_title, *self._page.tree.text[self._page.tree.is_text][-LAST_TEXTS:]))
            for name in _CAPITALISED.findall(shown):
                if any(label.removesuffix("careers").removesuffix("jobs") == name.lower() for label in labels[-2:]):
                    self._add("company", name, "address", "host")
            for code in _CODE_IN_ADDRESS.findall(urlsplit(self.address).path)[::-1]:
                self._add("sku", code, "address", "")

    def _add(self, field: str, text: str, source: str, key: str, unit: str = "") -> None:
        text = _in_words(field, text)
        earlier = [each.text for each in self.values[field] if (each.source, each.key) == (source, key)]
        if text and text not in earlier and len(earlier) < MOST_VALUES:
            self.values[field].append(Statement(text, source, key, not earlier, unit))


def _name(value: object) -> str:
    return as_text(value.get("name") if isinstance(value, dict) else value)


def _quantity(thing: Thing) -> str:
    """`90000 - 120000 USD per year`, or `80 m²`."""
    inner = thing["value"] if isinstance(thing.get("value"), dict) else thing
    ends = [as_text(inner.get(key)) for key in ("minValue", "maxValue")]
    amount = " - ".join(dict.fromkeys(filter(None, ends))) or as_text(inner.get("value"))
    unit, currency = as_text(inner.get("unitText") or inner.get("unitCode")), as_text(thing.get("currency"))
    unit = f"per {unit.lower()}" if currency and unit else _UNITS.get(unit, unit)
    return " ".join(filter(None, (amount, currency, unit))) if amount else ""


def _in_words(field: str, text: str) -> str:
    """schema.org's constants, as a page would say them."""
    if field == "availability":
        return AVAILABILITY.get(text_key(text.rpartition("/")[2]), "")
    if field == "job_type" and text.isupper():
        return text.replace("_", " ").capitalize()
    if field == "duration" and (match := _ISO_DURATION.fullmatch(text)):
        minutes = 60 * int(match[1] or 0) + int(match[2] or 0)
        return f"{minutes} min" if minutes else ""
    return text


def _steps(value: object) -> list[str]:
    """Instructions are texts, or steps, which may lie in sections."""
    texts = [each.get("text") for each in objects_in(value)] if isinstance(value, dict) else [value]
    return list(filter(None, map(as_text, texts)))
