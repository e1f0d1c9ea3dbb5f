"""The `reglab` command, and the sizes of what it exports. tests/browser/test_export.py works the pages."""

import base64
import gzip
import json
import os
import re
import sys
from pathlib import Path

import pytest

from reglab.pages import open_link
from reglab.pages.contents import PAGES
from reglab.ui.export.sources import lecture_document
from reglab.ui.links import parse_link
from reglab.ui.shell import launcher
from reglab.ui.steps import library
from reglab.ui.steps.markup import MARKDOWN

STEP = "# Mine\n\n## First\nWords.\n\n[Show]({})\n"


@pytest.fixture
def reglab(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["reglab", *arguments])
        launcher.main()

    return run


def carried(html, name):
    return gzip.decompress(base64.b64decode(re.search(f'id="{name}">([^<]*)<', html)[1]))


def contents(html):
    return json.loads(carried(html, "contents"))


@pytest.mark.parametrize(
    "link",
    [
        "dropout?data=Spiral&n=500&noise=1&label_noise=0.5&epochs=100&lr=0.1",
        "bias_variance?guide=5",
        "ridge_lasso?penalty=Ridge+and+lasso&n=200&degree=20",
    ],
)
def test_a_heavy_link_takes_under_3_mb(link):
    """test_every_page.py holds each view's default to the same."""
    assert len(open_link(link).to_html().encode()) < 3e6


def test_a_listed_lecture_is_exported_by_its_name(reglab, tmp_path, monkeypatch):
    (tmp_path / "week 1.md").write_text(STEP.format("overfitting?degree=2"))
    monkeypatch.setenv(library.HOSTED, str(tmp_path))
    reglab("export", "week 1", "-o", "new/page.html", "--lab", "https://lab.example.org/a")
    made = contents((tmp_path / "new" / "page.html").read_text(encoding="utf-8"))
    assert made["screens"][0]["address"] == "overfitting?lecture=week+1&guide=1&degree=2"
    assert made["lab"] == "https://lab.example.org/a/"


def test_every_module_that_a_page_imports_is_in_it():
    modules = json.loads(carried(open_link("overfitting?degree=2").to_html(), "modules"))
    wanted = re.findall(
        r"""(?m)(?:^import.*|^export.* from |import\(|resolve\()["'](.+?)["']""", "\n".join(modules.values())
    )
    assert len(wanted) > 30 and set(wanted) <= {f"lab/{name}" for name in modules}


@pytest.mark.parametrize(
    ("link", "lab"),
    [
        ("overfitting?degree=2", ""),
        ("https://lab.example.org/a/overfitting?degree=2", "https://lab.example.org/a/"),
        ("https://lab.example.org/a/overfitting/?degree=2", "https://lab.example.org/a/"),
        ("https://lab.example.org", "https://lab.example.org/"),
        ("https://me:secret@lab.example.org/overfitting?degree=2", "https://lab.example.org/"),
        ("javascript://alert(1)/overfitting?degree=2", ""),
    ],
)
def test_the_live_lab_is_that_of_the_link(link, lab):
    assert contents(open_link(link).to_html())["lab"] == lab


def test_settings_are_stated_in_words():
    pieces = contents(open_link("overfitting?n=30&others=true&outliers=2&edits=3").to_html())["pieces"]
    stated = re.sub("</?b>", "", next(piece for piece in pieces if piece.startswith("<li>")))
    for words in ("Training points: 30", "Show other samples: yes", "Outliers: 2", "Points: edited"):
        assert f"<li>{words}</li>" in stated


def test_every_formula_of_the_maths_is_set():
    for lesson in list(PAGES.values())[1:]:
        html = MARKDOWN.render((lesson.folder / "maths.md").read_text(encoding="utf-8"))
        assert "<math" in html and not re.findall(r".{0,30}[$\\].{0,30}", html), lesson.name


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export", "overfiting", "-o", "a.html"], "no page 'overfiting'"),
        (["export", "overfitting?degree=99", "-o", "a.html"], "gives degree the value “99”"),
        (["export", "http://[", "-o", "a.html"], "neither a link nor"),
        (["export", "your_data?table=Your+own", "-o", "a.html"], "The link cannot be exported. Upload"),
        (["export", "upload.md", "-o", "a.html"], "The step “First” cannot be exported"),
        (["export", "wrong.md", "-o", "a.html"], "wrong.md: The step “First”, at line 6"),
        (["export", "absent.md", "-o", "a.html"], "absent.md: The file cannot be read"),
        (["export", "good.md", "-o", "good.md"], "has to end in .html"),
        (["export", "good.md", "-o", "good.md/a.html"], "cannot be written"),
        (["export", "good.md", "-o", "a.html", "--lab", "example.org"], "--lab takes an address"),
        (["export", "good.md", "-o", "a.html", "--lab", "http://["], "--lab takes an address"),
        (["--lecture", "wrong.md"], "wrong.md: The step “First”, at line 6"),
        (["--lecture", "absent.md"], "absent.md: The file cannot be read"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(reglab, tmp_path, arguments, message):
    files = {
        "good.md": "overfitting?degree=2",
        "wrong.md": "overfiting",
        "upload.md": "your_data?table=Your+own",
    }
    for name, link in files.items():
        (tmp_path / name).write_text(STEP.format(link))
    with pytest.raises(SystemExit, match=re.escape(message)):
        reglab(*arguments)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {
        name: STEP.format(link) for name, link in files.items()
    }


def test_a_lecture_on_the_command_line_comes_before_the_hosts(reglab, tmp_path, monkeypatch):
    (tmp_path / "mine.md").write_text(STEP.format("overfitting?degree=2"))
    monkeypatch.setattr(os, "environ", {library.HOSTED: "hosted.md"})
    monkeypatch.setattr(launcher, "find_spec", lambda name: library.__spec__)  # Only a wheel has the entry.
    monkeypatch.setattr(launcher.internals, "run_command", lambda script, options: passed.extend(options))
    passed = []
    reglab("--server.port", "8600", "--lecture", "mine.md")
    assert passed == ["--server.port", "8600"]
    assert list(library.lecture_files().values())[:2] == [tmp_path / "mine.md", Path("hosted.md")]


def test_a_step_that_asks_for_a_commitment_holds_each_one():
    link = "compare?entries=No+regularization&entries=L2&epochs=5&runs=3"
    made = contents(
        lecture_document(PAGES, library.known_lecture(STEP.format(link), PAGES, "own"), "").html()
    )
    states = {
        ("".join(parse_link(screen["address"])[1].get("commit", [])), "is now open" in notice)
        for screen in made["screens"]
        for notice in [made["pieces"][screen["slots"]["below"]]]
    }
    assert states == {("", False), ("No regularization", True), ("L2", True)}


def test_a_step_that_is_refused_says_so_in_a_downloaded_lecture():
    lecture = library.known_lecture(STEP.format("your_data?table=Your+own"), PAGES, "own")
    assert "Upload a file" in "".join(contents(lecture_document(PAGES, lecture, "").html())["pieces"])
