"""The test set of /compare opens once, for one commitment."""

import html
import re

import pytest

from reglab.pages import open_link
from reglab.pages.contents import PAGES
from reglab.ui.links import changed, parse_link, spell_link
from reglab.ui.player.packing import pack
from reglab.ui.work.lockers import Locker

SMALL = "compare?entries=L2&entries=Dropout&runs=3&epochs=20"
STORED = f"{SMALL}&commit=L2&seal=2025399f"


class Viewer:
    """Keeps a locker and an address, as the server and the browser do."""

    def __init__(self, link):
        self.locker = Locker()
        self.go(link)

    def go(self, link, **changes):
        query = changed(parse_link(link)[1], {key: [str(value)] for key, value in changes.items()})
        panel = PAGES["compare"].panel(query, self.locker)
        self.page = PAGES["compare"].page(panel)
        written = {field.control.key: field.in_link for field in panel.fields}
        self.address = spell_link("compare", changed(query, written))
        return self

    def change(self, **changes):
        return self.go(self.address, **changes)

    def click(self, text):
        return self.go("compare" + self.links[text])

    def reload(self):
        return Viewer(self.address)

    @property
    def links(self):
        found = re.findall(r'href="([^"]*)"[^>]*>([^<]*)<', self.page.below)
        return {text: html.unescape(link) for link, text in found}

    @property
    def test_column(self):
        cells = [list(row.values(0).values())[-1] for row in self.page.scene().readouts]
        (state,) = {cell if isinstance(cell, str) else "open" for cell in cells}
        assert (b"test" in self.page.downloads()[0].contents()) == (state == "open")
        return state


def assert_used(viewer):
    for own in (viewer, viewer.reload()):
        assert own.test_column == "already used" and "opened before" in own.page.below
        assert list(own.links) == ["Draw fresh data"]


def test_a_commitment_opens_it_and_a_reload_or_another_view_keeps_it_open():
    viewer = Viewer(SMALL)
    assert viewer.test_column == "sealed" and list(viewer.links) == ["L2", "Dropout"]
    assert viewer.click("Dropout").test_column == viewer.reload().test_column == "open"
    assert viewer.change(baseline="Dropout").test_column == "open"
    assert "You chose “Dropout”" in viewer.change(view="Curves").page.scene().sentence
    assert open_link(open_link(viewer.address).link).sentence == viewer.page.scene().sentence


@pytest.mark.parametrize(
    "change",
    [{"measure": "Error"}, {"entries": "L2"}, {"runs": 4}, {"noise": 0.3}, {"commit": "Dropout"}],
    ids=str,
)
def test_no_other_choice_opens_the_same_test_set(change):
    for viewer in (Viewer(SMALL).click("L2"), Viewer(STORED)):
        committed = viewer.address
        assert_used(viewer.change(**change))
        assert viewer.go(committed).test_column == "open"


def test_back_does_not_seal_it_again_and_nor_does_removing_an_upload():
    viewer = Viewer(SMALL).click("L2")
    viewer.locker.empty()
    assert_used(viewer.go(SMALL))


def test_fresh_data_is_data_that_has_not_been_opened():
    viewer = Viewer(f"{SMALL}&seed=1").click("L2").change(seed=0).click("L2").click("Draw fresh data")
    assert "seed=2" in viewer.address and viewer.test_column == "sealed"
    assert pack(viewer.page.scene()) == pack(Viewer(f"{SMALL}&seed=2").page.scene())
    assert_used(viewer.reload().change(seed=1))
    assert "seed=0" in Viewer(f"{SMALL}&seed=999999").click("L2").links["Draw fresh data"]


def test_another_seed_is_not_offered_as_fresh_digits():
    viewer = Viewer(f"{SMALL}&data=Digits").click("L2").change(seed=1)
    assert "same test digits" in viewer.page.below and list(viewer.links) == ["Switch to fresh data: Moons"]
    assert viewer.click("Switch to fresh data: Moons").test_column == "sealed"


def test_the_guide_offers_a_commitment_in_one_step_only():
    steps = [step.title for step in PAGES["compare"].guide if Viewer(spell_link("compare", step.link)).links]
    assert steps == ["Commit, then test"]


def test_a_stored_commitment_opens_with_either_measure():
    assert open_link(f"{STORED}&measure=Error").readouts["L2 (chosen)"]["Test error"] == pytest.approx(
        0.162, abs=0.002
    )


def test_junk_opens_nothing_and_stays_out_of_the_page():
    viewer = Viewer(f"{SMALL}&commit=L2&seal=0&opened=%3Cb%3E~Moons0~-~~")
    assert (
        viewer.test_column == "sealed" and "opened" not in viewer.address and "<b>" not in viewer.page.below
    )
