from html import unescape

import pytest

from reglab.pages import open_link
from reglab.ui.links import parse_link
from reglab.ui.steps.shared import bare_frame, shared_link

PAGE = "https://lab.example.org/course/overfitting"


@pytest.mark.parametrize(
    ("on_screen", "copied"),
    [
        ("lecture=own&guide=2&answer=1&degree=9&controls=1", "degree=9"),
        ("lecture=own&guide=2", "guide=0"),
        ("lecture=week3&guide=2&answer=1&degree=9", "lecture=week3&guide=2&answer=1&degree=9"),
        ("guide=2&present=1&controls=1", "guide=2&present=1"),
    ],
)
def test_a_copied_link_leaves_out_what_is_the_viewers_alone(on_screen, copied):
    assert shared_link(PAGE, parse_link(f"?{on_screen}")[1]) == f"{PAGE}?{copied}"


def test_a_bare_embed_of_a_slide_is_no_slide():
    frame = bare_frame(PAGE, parse_link("?lecture=week3&guide=2&present=1&chart=fit")[1])
    assert f'src="{PAGE}?chart=fit&bare=1&embed=true"' in unescape(frame)


def test_a_bare_link_to_a_step_has_the_steps_settings():
    assert open_link("overfitting?guide=2&bare=1&embed=true").link == open_link("overfitting?guide=2").link
