import pytest
from axe_playwright_python.sync_playwright import Axe

from reglab.ui.lessons import LESSONS

OUR_MARKUP = {"include": [[".player"], [".stHtml"], [".stMultiSelect"], [".stMarkdown"]]}


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("path", ["", *(lesson.name for lesson in LESSONS), "your_data?view=Preview"])
def test_axe_finds_nothing_serious(view, path, theme):
    found = Axe().run(view(path, color_scheme=theme), OUR_MARKUP).response["violations"]
    assert not [
        (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
    ]
