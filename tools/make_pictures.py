"""Draws each lesson's picture for the home page: python -m tools.make_pictures

A picture is one chart of the guide's last step, as the browser shows it, without its axes.
"""

from io import BytesIO

from PIL import Image

from benchmarks.serving import SCREEN, chromium, serve, settle
from reglab.pages.contents import PAGES
from reglab.ui.links import spell_link
from reglab.ui.shell.lesson_cards import THEMES, picture_file

SIZE = (336, 224)
# Small, so that lines and points are bold.
_SHRINK = ".player .frame { width: 330px; height: 222px }"
_PLOT_AREA = """async (plot) => {
    const { left, top, width, height } = (await import("./component/player/internals.js")).plotArea(plot);
    const corner = plot.getBoundingClientRect();
    return { x: corner.x + left + 1, y: corner.y + top, width: width - 1, height: height - 1 };
}"""


def main() -> None:
    with chromium() as browser, serve() as lab:
        for theme in THEMES:
            page = browser.new_page(viewport=SCREEN, color_scheme=theme, device_scale_factor=2)  # type: ignore[arg-type]
            for lesson in (each for each in PAGES.values() if each.guide):
                link = lesson.guide[-1].link | {"chart": [lesson.picture]}
                page.goto(f"{lab.url}/{spell_link(lesson.name, link)}")
                page.add_style_tag(content=_SHRINK)
                settle(page)
                shot = page.screenshot(clip=page.locator(".player .plot").evaluate(_PLOT_AREA))
                picture = Image.open(BytesIO(shot))
                picture.thumbnail(SIZE, Image.Resampling.LANCZOS)
                picture.save(picture_file(lesson, theme), quality=82, method=6)


if __name__ == "__main__":
    main()
