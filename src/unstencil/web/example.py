"""A small made-up shop that the app can try with no network."""

from collections.abc import Container
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from jinja2 import Environment, FileSystemLoader

from unstencil.errors import ForbiddenError
from unstencil.page import Page
from unstencil.sources.web import Web

ORIGIN = "https://shop.example"
JOB = "example"
NAME = "Northfoot, the example shop"
ADDRESS = f"{ORIGIN}/shoes?page=1"
ON_A_PAGE = 9

_GROUNDS = ("Scree", "Towpath", "Moorland", "Harbour", "Bracken", "Summit", "Heather", "Cobble", "Tarn")
_STYLES = {"Runner": "long, quick days", "Walker": "steady miles under a pack", "Boot": "wet ground and cold mornings"}
_UPPERS = ("recycled mesh", "waxed leather", "suede", "knitted wool")


class ExampleWeb(Web):
    """It has no client, so it cannot go online."""

    def __init__(self) -> None:
        pass

    def sitemap(self, address: str, home: str) -> bytes | None:
        return None

    def get(self, address: str, encoding: str | None = None) -> Page:
        return self.follow(address, address)

    def sitemaps(self, home: str) -> list[str]:
        return []

    def follow(self, address: str, home: str, encoding: str | None = None, *, unless: Container[str] = ()) -> Page:
        if address not in pages():
            raise ForbiddenError(f"{address}: the example shop has no such page.")
        return pages()[address].unparsed()


@cache
def pages() -> dict[str, Page]:
    environment = Environment(loader=FileSystemLoader(Path(__file__).with_name("example")), autoescape=True)
    chance = Random(4)
    shoes = [_shoe(ground, style, chance) for ground, style in product(_GROUNDS, _STYLES)]
    chance.shuffle(shoes)
    shelves = [shoes[start : start + ON_A_PAGE] for start in range(0, len(shoes), ON_A_PAGE)]
    listing, detail = environment.get_template("list.html"), environment.get_template("shoe.html")
    html = {
        f"/shoes?page={n}": listing.render(shoes=some, number=n, last=len(shelves)) for n, some in enumerate(shelves, 1)
    }
    html |= {shoe["path"]: detail.render(shoe) for shoe in shoes}
    return {ORIGIN + path: Page(text, ORIGIN + path) for path, text in html.items()}


def _shoe(ground: str, style: str, chance: Random) -> dict[str, Any]:
    price = chance.randrange(69, 190)
    return {
        "name": f"{ground} {style}",
        "path": f"/shoes/{ground.lower()}-{style.lower()}",
        "brand": chance.choice(("Fellgate", "Larkspur", "Otterburn", "Wrenfield")),
        "price": f"${price}.{chance.choice(('00', '50', '95'))}",
        "old_price": f"${price + 30}.00" if chance.random() < 0.35 else None,
        "rating": chance.randrange(36, 50) / 10,
        "hue": chance.randrange(360),
        "use": _STYLES[style],
        "upper": chance.choice(_UPPERS),
        "weight": chance.randrange(240, 620),
        "drop": chance.choice((0, 4, 6, 8, 10)),
        "sku": f"NF-{chance.randrange(1000, 9999)}",
    }
