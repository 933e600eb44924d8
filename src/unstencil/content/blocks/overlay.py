"""One self-contained file that draws the blocks over the page."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from unstencil.content.blocks.block import Block
from unstencil.page import Page
from unstencil.page.preview import MARK, preview

_ASSETS = Path(__file__).with_name("overlay")


def overlay(page: Page, root: Block, granularity: int) -> str:
    """The page is in a frame that may run nothing. Our own script measures the blocks there, wherever they end up."""
    script = (_ASSETS / "overlay.js").read_text(encoding="utf-8")
    filling = {
        "script": script,
        "hash": b64encode(sha256(script.encode()).digest()).decode(),
        "source": escape(page.source),
        "granularity": str(granularity),
        "mark": MARK,
        "blocks": escape(json.dumps(_as_data(root))),
        "page": escape(preview(page, {node for block in root.walk() for node in block.nodes})),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: filling[slot[1]], (_ASSETS / "overlay.html").read_text("utf-8"))


def _as_data(block: Block) -> dict[str, Any]:
    data = {"coherence": block.coherence, "score": round(block.score, 2), "isContent": block.is_content}
    return data | {"nodes": block.nodes, "children": list(map(_as_data, block.children))}
