"""A screen's settings in words, where the live lab has its controls."""

from html import escape

from reglab.core.tables.limits import listed
from reglab.ui.controls.panel import Field, Panel


def settings_html(panel: Panel) -> str:
    """Of those under "More settings", only the ones that were changed."""
    stated = [
        (field.control.label, _words(field))
        for field in panel.fields
        if field.shown and not field.disabled and (field.in_link or not field.folded)
    ]
    view = [("View", panel.view)] if panel.view else []
    edits = [("Points", "edited")] if panel.texts.get("edits") else []
    items = (f"<li>{escape(name)}: <b>{escape(value)}</b></li>" for name, value in view + stated + edits)
    return "".join(items)


def _words(field: Field) -> str:
    if isinstance(field.value, bool):
        return "yes" if field.value else "no"
    return listed([text for text in field.control.spell(field.value) if text] or ["none"], most=12)
