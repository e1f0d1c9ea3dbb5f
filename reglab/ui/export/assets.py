"""The scripts and styles that an exported file carries, and the form in which it carries them."""

import gzip
import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from reglab.ui.player.folders import PLAYER_FOLDER, PLOTLY_FILE

_HERE = Path(__file__).parent
_STYLES = [_HERE.parent / "shell" / "style.css", _HERE.parent / "shell" / "steps.css", _HERE / "page.css"]
# A module that is loaded from memory has no folder, so an import map has to name its neighbours.
_NEIGHBOUR = re.compile(r'(from |import |import\.meta\.resolve\()"\./')


def compressed(name: str, data: bytes) -> str:
    """An element for start.js to unpack. No text in `data` can end it."""
    text = b64encode(gzip.compress(data, mtime=0)).decode()
    return f'<script type="application/gzip" id="{name}">{text}</script>'


@cache
def plotly_element() -> str:
    return compressed("plotly", PLOTLY_FILE.read_bytes())


@cache
def modules() -> dict[str, str]:
    """The player's files, and ours. One of ours with the same name goes in its place, and can import it."""
    player, own = _files(PLAYER_FOLDER), _files(_HERE / "browser")
    return player | {f"original/{name}": player[name] for name in own if name in player} | own


def _files(folder: Path) -> dict[str, str]:
    return {file.name: _NEIGHBOUR.sub(r'\1"lab/', _text(file)) for file in sorted(folder.glob("*.*"))}


@cache
def frame() -> dict[str, str]:
    """What every file has as plain text."""
    return {
        "template": _text(_HERE / "template.html"),
        "style": "".join(map(_text, _STYLES)),
        "start": _text(_HERE / "start.js"),
    }


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8")
