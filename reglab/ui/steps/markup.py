"""Markdown with formulas as HTML. Whatever the text holds, none of it runs."""

import re
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

_UNSAFE = ("href", "style", "class", "id")


def _mathml(formula: str, options: dict[str, Any]) -> str:
    """Browsers set MathML themselves, so a page needs no script or font for it."""
    try:
        root = convert_to_element(formula, display="block" if options["display_mode"] else "inline")
    except Exception:  # The converter's errors have no common class.
        return f"<code>{escape(formula)}</code>"
    for node in root.iter():
        node.text = node.text and unescape(node.text)  # Its own `convert` would leave "<" unescaped.
        node.attrib = {name: value for name, value in node.attrib.items() if name not in _UNSAFE}
        _as_in_tex(node)
    return tostring(root, encoding="unicode", method="html")


def _as_in_tex(node: Element) -> None:
    """The converter leaves the escapes in \\text{a\\_b}, and lets a norm's bars grow and stand apart."""
    if node.tag == "mtext":
        node.text = re.sub(r"\\([_%&#$])", r"\1", node.text or "")
    elif node.tag == "mo" and node.text in ("|", "‖") and "minsize" not in node.attrib:
        node.attrib = {"stretchy": "false", "lspace": "0", "rspace": "0"} | node.attrib


def _new_tab(renderer: Any, tokens: Any, place: int, options: Any, env: Any) -> str:
    tokens[place].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return renderer.renderToken(tokens, place, options, env)


# Without pictures, which would call on other hosts. "$5 or $10" is no formula.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
MARKDOWN.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, renderer=_mathml)
MARKDOWN.add_render_rule("link_open", _new_tab)
