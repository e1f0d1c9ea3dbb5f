"""The script of the answer key, as the manual prints it, against what a student would see."""

import csv
import io
import re

import pytest
from visit import Visit

from benchmarks.serving import ROOT
from reglab.ui.links import parse_link

HOMEWORK = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8").partition("\n## Homework\n")[2]
SCRIPT = re.search(r"(?s)```python\n(.*?)```", HOMEWORK)[1]
LINKS = re.findall(r"\(http://localhost:8501/(.*?)\)", HOMEWORK.partition("\n### ")[0])
# What the words of each exercise ask a student to set, apart from the slider's buttons.
ASKED = {2: {"n": 40}, 5: {"outliers": 2}, 7: {"lam": 10}, 10: {"p": 0.5}}


@pytest.fixture
def run_script(monkeypatch, capsys):
    def run(seeds):
        monkeypatch.setattr("sys.stdin", io.StringIO(seeds))
        exec(SCRIPT, names := {})
        return list(csv.DictReader(io.StringIO(capsys.readouterr().out))), names["EXERCISES"]

    return run


def test_the_key_has_what_the_page_shows_and_differs_by_seed(run_script):
    (first, second), exercises = run_script("7\n004211\n\n")
    assert (first["seed"], second["seed"], len(LINKS)) == ("7", "004211", 10)
    for number, (link, (_, button, row, column)) in enumerate(zip(LINKS, exercises, strict=True), start=1):
        name, query = parse_link(link)
        settings = query | ASKED.get(number, {}) | {"seed": 4211}
        visit = Visit(name, **settings)
        if button:
            slider = visit.opened.scene.slider
            visit = Visit(name, **settings | {slider.dial.param: slider.jumps[button]})
        (cells,) = [each["cells"] for each in visit.shown["readouts"] if each["label"] == row]
        assert not visit.ignored
        assert cells[column] == second[str(number)] != first[str(number)], number


def test_a_seed_that_the_lab_would_pass_over_stops_the_key(run_script):
    with pytest.raises(SystemExit, match=r"These are not: 20271234 s12$"):
        run_script("5\n20271234\ns12\n")
