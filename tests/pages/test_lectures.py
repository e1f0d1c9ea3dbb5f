"""Lecture files: their mistakes and limits, editing them, and the host's."""

import os
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from visit import Visit

from reglab.core.limits import Refusal
from reglab.pages.contents import PAGES
from reglab.ui.steps import editing, library
from reglab.ui.steps.lectures import MAX_BYTES, MAX_STEPS, lecture_text, read_lecture
from reglab.ui.steps.markup import MARKDOWN
from reglab.ui.work import ahead
from reglab.ui.work.cache import SCENES

STEP = "## Café\n\nWords.\n\n[Show](overfitting?degree=3)\n\n"


def read(markdown):
    return read_lecture(markdown, PAGES, "own")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("degree=16", "gives degree the value “16”"),
        ("curve=sine", "gives curve the value “sine”"),
        ("noise=0,3", "gives noise the value “0,3”"),
        ("degre=3", "“degre”, where “degree” may be meant"),
        ("charts=fit", "“charts”, where “chart” may be meant"),
        ("stops=3;9", "gives stops the value “3;9”"),
    ],
)
def test_a_setting_that_the_page_would_pass_over_is_a_mistake(setting, cause):
    with pytest.raises(Refusal, match=f"“Café”, at line 11, .*{cause}"):
        read(STEP + STEP.replace("degree=3", setting))


def test_a_copied_address_keeps_only_what_it_shows():
    copied = "https://lab.example.org/overfitting?noise=0.50&others=True&present=1&lecture=x&guide=4&answer=1"
    assert read(f"## A\n[Show]({copied})").steps[0].link == {"noise": ["0.50"], "others": ["True"]}
    assert read("## A\n[Show](overfitting?guide=4)").steps[0].link == PAGES["overfitting"].guide[3].link


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        ("Words.", "no steps"),
        (STEP * (MAX_STEPS + 1), "101 steps"),
        (STEP + "x" * MAX_BYTES, "limit is 200 kB"),
    ],
    ids=["empty", "long", "large"],
)
def test_limits(markdown, message):
    with pytest.raises(Refusal, match=message):
        read(markdown)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_as_editors_save_it(encoding, ending):
    assert read(lecture_text(STEP.replace("\n", ending).encode(encoding))).steps == read(STEP).steps


def test_no_break_and_trailing_spaces_change_nothing():
    question = STEP + "- [x] Yes\n- [ ] No\n\n[Answer](overfitting?degree=9)\n"
    saved = question.replace(" ", "\xa0").replace("Yes", "Yes ")
    assert read(lecture_text(saved.encode())).steps == read(question).steps


@given(
    st.lists(
        st.sampled_from(
            [
                *(
                    "<script>",
                    "</math>",
                    "<img src=x onerror=a>",
                    "&lt;b&gt;",
                    "$",
                    "$$",
                    "\n\n",
                    "{",
                    "}",
                    '"',
                    " ",
                ),
                *(
                    "\\text{",
                    "\\href{javascript:a}{x}",
                    "\\style{a}{b}",
                    '\\color{" onclick="a}',
                    "\\mathop{<i>}",
                ),
                *("[a](javascript:a)", "![a](http://example.org/a.png)", "<javascript:a>"),
            ]
        ),
        max_size=8,
    ),
    st.sampled_from(["", "$", "$$"]),
)
def test_no_text_becomes_script_or_a_request(parts, fence):
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag in ("p", "a", "span", "div", "code", "pre", "br") or tag.startswith("m"), tag
            for name, value in attributes:
                assert name not in ("src", "style") and not name.startswith("on")
                assert name != "href" or value.startswith("http")

    Tags().feed(MARKDOWN.render(fence + "".join(parts) + fence))


def test_prices_are_no_formula():
    assert MARKDOWN.renderInline("$5 or $10") == "$5 or $10"


@given(st.lists(st.tuples(st.sampled_from(["add", "up", "down", "remove"]), st.integers(0, 9)), max_size=10))
def test_editing_does_to_the_file_what_it_would_do_to_a_list(actions):
    markdown, titles = "# Title\n\nA preface.\n", []
    for turn, (action, place) in enumerate(actions):
        place %= len(titles) or 1
        if action == "add" or not titles:
            markdown = editing.with_step(
                markdown, f"Step {turn}", "```\n## Code\n```", "overfitting?degree=1"
            )
            titles.append(f"Step {turn}")
        elif action == "remove":
            markdown = editing.rewritten(markdown, place, "")
            del titles[place]
        elif 0 <= (other := place + (1 if action == "down" else -1)) < len(titles):
            markdown = editing.moved(markdown, place, other - place)
            titles[place], titles[other] = titles[other], titles[place]
    assert editing.retitled(markdown, "New").startswith("# New\n\nA preface.")
    assert not titles or [step.title for step in read(markdown).steps] == titles


def test_a_hosts_lectures_are_listed_by_name_and_follow_their_files(tmp_path, monkeypatch):
    for name in ("week 1.md", "own.md", "notes.txt"):
        (tmp_path / name).write_text(STEP, encoding="utf-8")
    monkeypatch.setenv(library.HOSTED, os.pathsep.join([str(tmp_path), str(tmp_path / "gone.md")]))
    files = library.lecture_files()
    assert list(files) == ["own.md", "week 1", "gone", "regularization"]
    for count in (1, 2):
        files["week 1"].write_text(STEP * count, encoding="utf-8")
        assert len(library.open_lecture("week 1", files["week 1"], PAGES).steps) == count
    with pytest.raises(Refusal, match="cannot be read: No such file"):
        library.open_lecture("gone", files["gone"], PAGES)


def test_a_scene_made_ahead_is_the_one_that_the_page_asks_for():
    SCENES.clear()
    ahead.prepare_ahead(PAGES["overfitting"], {"seed": ["31"], "lecture": ["own"], "guide": ["2"]})
    ahead._THREAD.submit(list).result()
    scene = Visit("overfitting", seed=31).page.scene
    assert SCENES.find((scene.func, scene.args, ()))
