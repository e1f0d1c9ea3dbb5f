"""Links: reading them, spelling them, and the anchors that follow them without a reload."""

from collections.abc import Mapping
from html import escape
from urllib.parse import parse_qs, urlencode, urlsplit

# Each name with its values. As a change to a link, a name with no values is removed.
Query = dict[str, list[str]]
HOME, LECTURES = "home", "lectures"
ZOOMS = [f"zoom{chart}" for chart in range(1, 9)]


def parse_link(link: str) -> tuple[str, Query]:
    """The page's name and its settings, from a whole URL or its end."""
    parts = urlsplit(link.strip())
    name = parts.path.rstrip("/").rpartition("/")[2]
    return HOME if name in ("", ".") else name, parse_qs(parts.query, keep_blank_values=True)


def spell_link(name: str, settings: Mapping[str, object]) -> str:
    query = urlencode(settings, doseq=True, safe=",")
    return ("" if name == HOME else name) + (f"?{query}" if query else "")


def changed(query: Query, changes: Query) -> Query:
    return {name: values for name, values in (query | changes).items() if values}


def only(query: Query, *names: str) -> Query:
    return {name: query[name] for name in names if name in query}


def anchor(text: str, name: str, settings: Mapping[str, object], key: str = "") -> str:
    """To a page with exactly these settings. A press of `key` follows it too."""
    return html_anchor(escape(text), name, settings, {"aria-keyshortcuts": key})


def html_anchor(
    html: str, name: str, settings: Mapping[str, object], attributes: dict[str, str] | None = None
) -> str:
    return _anchor(html, {"href": f"./{spell_link(name, settings)}", **(attributes or {})})


def change_anchor(text: str, query: Query, changes: Query, key: str = "") -> str:
    """To the page as it is when clicked, with these changes."""
    address = "?" + urlencode(changed(query, changes), doseq=True)
    spelled = urlencode({name: values or "" for name, values in changes.items()}, doseq=True)
    return _anchor(escape(text), {"href": address, "data-set": spelled, "aria-keyshortcuts": key})


def _anchor(html: str, attributes: dict[str, str]) -> str:
    spelled = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f'<a class="go" {spelled}>{html}</a>'
