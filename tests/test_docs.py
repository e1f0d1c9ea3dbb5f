"""The manual's links lead somewhere, and its examples are true."""

import doctest
import re

import pytest
from visit import Visit

from benchmarks.serving import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LINKS = [
    (page, link)
    for page in PAGES
    for link in re.findall(r"\]\(([^)]+)\)", re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8")))
]


@pytest.mark.parametrize(
    "link", sorted({link for _, link in LINKS if link.startswith("http://localhost:8501/")})
)
def test_a_link_to_the_lab_opens_with_all_its_settings(link):
    visit = Visit.of(link)
    assert visit.sentence and not visit.ignored


def test_links_between_documents():
    for page, link in LINKS:
        if not link.startswith("http"):
            name, _, heading = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), link
            assert (
                not heading
                or f"# {heading.replace('-', ' ')}\n" in target.read_text(encoding="utf-8").lower()
            )


def test_the_api_examples():
    result = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 10 and not result.failed
