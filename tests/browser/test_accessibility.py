import pytest
from axe_playwright_python.sync_playwright import Axe
from screen import go
from visit import LESSONS

OUR_MARKUP = {"include": [[".player"], [".step"], [".stHtml"], [".stMultiSelect"], [".stMarkdown"]]}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(view, theme):
    page = view("", color_scheme=theme)
    for path in ["", *(lesson.name for lesson in LESSONS), "your_data?view=Preview"]:
        go(page, path)
        found = Axe().run(page, OUR_MARKUP, {"resultTypes": ["violations"]}).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [(path, each["id"], each["nodes"][0]["html"]) for each in serious]
