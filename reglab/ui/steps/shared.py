"""What is on screen as others get it: a link, or the HTML of a frame. `page` is the page's whole address."""

from html import escape

from reglab.ui.links import Query, changed, spell_link
from reglab.ui.steps.lectures import own_settings
from reglab.ui.steps.library import OWN
from reglab.ui.steps.places import ANSWER, BARE, GUIDE, LECTURE, lecture_name
from reglab.ui.steps.presenter import is_presenting


def shared_settings(query: Query) -> Query:
    """Without what is this viewer's alone. Their own lecture lives only in their browser."""
    own = (LECTURE, GUIDE, ANSWER) if lecture_name(query) == OWN else ()
    settings = changed(query, {name: [] for name in ("controls", BARE, *own)})
    return {GUIDE: ["0"]} if query and not settings else settings  # With none, it would open the guide.


def shared_link(page: str, query: Query) -> str:
    return spell_link(page, shared_settings(query))


def bare_frame(page: str, query: Query) -> str:
    rows = query.get("chart", [])
    is_stacked = len(rows) > 1 or any(row.count(",") > 1 for row in rows)  # As three in a row are.
    return _frame(page, own_settings(query) | {BARE: ["1"]}, height=760 if is_stacked else 540)


def whole_frame(page: str, query: Query) -> str:
    allowed = "clipboard-write" + ("; focus-without-user-activation" if is_presenting(query) else "")
    return _frame(page, shared_settings(query), height=760, more=f' allow="{allowed}"')


def _frame(page: str, settings: Query, height: int, more: str = "") -> str:
    source = escape(spell_link(page, settings | {"embed": ["true"]}))
    size = f'width="100%" height="{height}" style="border: 0"'
    return f'<iframe src="{source}" title="Regularization Lab" {size}{more}></iframe>'
