"""The lessons. `open_link` gives what any link to the lab shows, with no server."""

from reglab.pages.contents import PAGES
from reglab.ui.export.sources import lab_of
from reglab.ui.lesson import lesson_named
from reglab.ui.links import parse_link
from reglab.ui.shown import Shown, show

__all__ = ["Shown", "open_link"]


def open_link(link: str) -> Shown:
    """What the lab shows at `link`, such as "ridge_lasso?penalty=Lasso&lam=0.1", or at a whole URL.

    As on the page, a setting that is unknown or out of range falls back to its default. An unknown page
    or table, or a run that the lab refuses, raises a ValueError.
    """
    name, query = parse_link(link)
    return show(lesson_named(name, PAGES), query, lab_of(link))
