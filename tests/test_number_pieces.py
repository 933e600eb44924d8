"""A number that is spread over elements is read as a reader sees it."""

from dataclasses import replace

import numpy as np
import pytest

from unstencil import Page
from unstencil.arrays import where
from unstencil.language.pieces import read_as_shown


def pieces(markup: str) -> list[str]:
    tree = Page(f"<p>{markup}</p>").tree
    nodes, text = read_as_shown(tree, where(tree.is_text))
    return [piece.strip() for piece in text[nodes]]


def shown(markup: str) -> str:
    tree = Page(f"<p>{markup}</p>").tree
    nodes, text = read_as_shown(tree, where(tree.is_text))
    return replace(tree, text=text).join(nodes, np.zeros(len(nodes), dtype=bool))[0]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("-<span>2.5</span>", ["-2.5"]),
        ("<i>−</i> <span>2.5</span>", ["− 2.5"]),
        ("Change: -<b>2.5</b>%", ["Change:", "-2.5%"]),
        ("<b>ACME</b><span><i>-</i><i>2.5</i></span>", ["ACME", "-2.5"]),
        ("&lt;<span>0.01</span>", ["<0.01"]),
        ("<b>Level</b> &lt; <span>0.01</span>", ["Level", "< 0.01"]),
        ("<i>▼</i><span>3</span>", ["▼3"]),
        ("(<span>640</span>)", ["(640)"]),
        ("(<i>-</i><span>2.5</span>%)", ["(-2.5%)"]),
        ("(<b>1</b>)(<b>2</b>)", ["(1)", "(2)"]),
        ("-<i>$</i><b>12</b><sup>99</sup>", ["-$12.99"]),
        ("<b>168</b><i>.9</i><i>万円</i>", ["168.9万円"]),
        ("<span><b>4</b> <i>,5</i></span>%", ["4,5%"]),
        ("<b>10</b>-<b>20</b>", ["10", "-", "20"]),
        ("<b>Oak</b> - <b>20</b>", ["Oak", "-", "20"]),
        ("Oak<span> - <a>17 Comments</a></span>", ["Oak", "-", "17 Comments"]),
        ("Oak<span> - <a>17 kg</a></span>", ["Oak", "- 17 kg"]),
        ("COVID-<b>19</b>", ["COVID-", "19"]),
        ("<a>Home</a> &gt; <a>2024</a>", ["Home", ">", "2024"]),
        ("<code>f(<i>1</i>)</code>", ["f(", "1", ")"]),
    ],
)
def test_a_sign_stays_with_its_number(markup, expected):
    assert pieces(markup) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("987<sup>2</sup>", "987²"),
        ("987 <sup><a href='#n'>1,2</a></sup>", "987 ¹,²"),
        ("987<sup>a</sup>", "987ᵃ"),
        ("10<sup>-4</sup>", "10⁻⁴"),
        ("10<sup>−<i>4</i></sup>", "10⁻⁴"),
        ("55 m<sup>2</sup>", "55 m²"),
        ("101<sub>2</sub>", "101₂"),
        ("3<sup>1</sup>⁄<sub>2</sub>", "3¹⁄₂"),
        ("987<span style='vertical-align: super'>2</span>", "987²"),
        ("987<span class='footnote-ref'>2</span>", "987²"),
        ("$1,204<sup><a href='#n'>12</a></sup>", "$1,204¹²"),
        ("$12<sup>99</sup>", "$12.99"),
        ("12<sup>.99</sup>", "12.99"),
        ("987<sup>[2]</sup>", "987[2]"),
        ("4<sup>th</sup> of CO<sub>2</sub>", "4th of CO2"),
        ("<b>19</b>84", "1984"),
        ("It fell (<b>5</b>) by -<b>2</b>% a year", "It fell (5) by -2% a year"),
    ],
)
def test_a_raised_mark_never_joins_its_digits(markup, expected):
    assert shown(markup) == expected


def test_a_page_without_such_numbers_is_not_copied():
    tree = Page("<p>Two <b>plain</b> words and 12 more</p>").tree
    texts = where(tree.is_text)
    nodes, text = read_as_shown(tree, texts)
    assert nodes is texts
    assert text is tree.text
