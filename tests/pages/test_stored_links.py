"""Links that users have stored keep their meaning. Add to stored_links.json, but change nothing in it."""

import json
from pathlib import Path

import pytest
from visit import Visit

STORED = json.loads(Path(__file__).with_name("stored_links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", STORED["controls"])
def test_every_control_keeps_its_name_default_and_values(name):
    now = Visit(name).controls
    for key, then in STORED["controls"][name].items():
        assert now[key]["default"] == then["default"]
        assert set(then.get("options", [])) <= set(now[key].get("options", []))
        if "range" in then:
            assert now[key]["range"][0] <= then["range"][0] and then["range"][1] <= now[key]["range"][1]


@pytest.mark.parametrize("stored", STORED["links"], ids=lambda stored: stored["link"])
def test_a_link_shows_the_same_number(stored):
    visit = Visit.of(stored["link"])
    assert not visit.ignored
    assert visit.readout(*stored["readout"]) == pytest.approx(stored["value"], rel=0.02)
