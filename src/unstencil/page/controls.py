"""Count a page's form controls and images."""

from unstencil.page.page import Page

_TEXT_TYPES = ", ".join(f"[type='{kind}' i]" for kind in ("", "text", "search", "email", "url", "tel", "number"))
_SUBMITS = "[type=submit i], form button:not([type])"

CONTROLS = {
    "text_box": f"textarea, input:is(:not([type]), {_TEXT_TYPES})",
    "button": f"button:not({_SUBMITS}), input:is([type=button i], [type=reset i])",
    "option": "option",
    "image": "img",
    "password_box": "input[type=password i]",
    "check_box": "input[type=checkbox i]",
    "radio_button": "input[type=radio i]",
    "submit_button": f":is(button, input):is({_SUBMITS}), input[type=image i]",
}


def count_controls(page: Page) -> dict[str, int]:
    return {name: len(page.body.select(selector)) for name, selector in CONTROLS.items()}
