"""The shell draws every control with the value that the link gives it."""

from unittest import mock

import pytest
from streamlit.testing.v1 import AppTest
from visit import VIEWS, Visit

from reglab.pages.contents import PAGES
from reglab.ui.links import parse_link, spell_link
from reglab.ui.shell import components, page
from reglab.ui.work.lockers import Locker


def script(name):
    from reglab.pages.contents import PAGES
    from reglab.ui.shell.address import current_address
    from reglab.ui.shell.page import draw_page
    from reglab.ui.work.lockers import Locker

    draw_page(PAGES[name], PAGES, current_address(name), Locker())


@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_widgets_show_both_ends_of_their_controls(name, view):
    for end in (0, -1):
        ends = {
            key: control.get("range", control.get("options", ["true", "false"]))[end]
            for key, control in Visit(name, epochs=1).controls.items()
        }
        query = parse_link(spell_link(name, ends | {"view": view, "table": "", "maths": "true"}))[1]
        app = AppTest.from_function(script, args=(name,), default_timeout=90)
        app.query_params.update(query)
        with (
            mock.patch.object(page, "_body", return_value=None),
            mock.patch.object(components, "player"),
            mock.patch.object(components, "address", return_value={"ticket": ""}),
        ):
            app.run()
        assert not app.exception, app.exception[0].message
        panel = PAGES[name].panel(query, Locker())
        PAGES[name].page(panel)
        kinds = [
            *app.slider,
            *app.select_slider,
            *app.number_input,
            *app.selectbox,
            *app.multiselect,
            *app.toggle,
            *(each for each in app.get("button_group") if each.help),
        ]
        assert {each.key: each.value for each in kinds} == {
            f"{name}-{field.control.key}": field.value for field in panel.fields if field.shown
        }
        assert all(each.help for each in kinds)
