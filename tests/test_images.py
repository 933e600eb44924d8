import pytest

from unstencil import Page

PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="


def address(markup):
    page = Page(f"<body>{markup}", "https://shop.example/")
    return page.links.image(page.body.find("img"))


@pytest.mark.parametrize(
    "markup",
    [
        f'<img src="{PIXEL}" data-src="a.jpg">',
        f'<img src="{PIXEL}" data-srcset="a.jpg 800w, b.jpg 1600w">',
        f'<img src="a.jpg" data-src="{PIXEL}">',
        '<img src="t.gif" nitro-lazy-src="a.jpg">',
        '<img src="a.jpg" data-lazy="true">',
        '<img src="/img/lazy_placeholder.gif?v=2" data-image-url="a.jpg" data-image-id="7">',
        '<img src="blank-f2c3362333e2a7a0.png" srcset="a.jpg 1x">',
        '<picture><source data-srcset="a.jpg 640w"><img></picture>',
        '<img> <noscript><img src="a.jpg"></noscript>',
        f'<noscript><img src="a.jpg"></noscript><img src="{PIXEL}">',
    ],
)
def test_a_lazy_image_gives_its_real_address(markup):
    assert address(markup) == "https://shop.example/a.jpg"


@pytest.mark.parametrize("name", ["pixel-9.png", "clear-case.jpg", "lazy-susan.png", "blank.jpg", "loading-dock.gif"])
def test_a_picture_named_like_a_placeholder_is_kept(name):
    assert address(f'<img src="/i/{name}">') == f"https://shop.example/i/{name}"


@pytest.mark.parametrize("source", ["/pixel.gif", "/i/placeholder_200x150.jpg", "spacer.gif", PIXEL, "about:blank"])
def test_a_placeholder_alone_is_no_picture(source):
    assert address(f'<img src="{source}">') is None
