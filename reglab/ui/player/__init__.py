"""The one chart component. Python computes every position of the slider, and the browser plays them."""

import functools
import gzip
import shutil
import tempfile
from collections.abc import Callable, Hashable
from pathlib import Path

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from reglab.ui.cache import SCENES, Cache
from reglab.ui.figures.scene import Scene
from reglab.ui.player.packing import pack

_BROWSER = Path(__file__).parent / "browser"
_PLOTLY = f"plotly-{plotly.__version__}.js.gz"
_mount = st.components.v2.component(
    "player",
    isolate_styles=False,
    js=f"""
    const folder = new URL("component/{__name__}.files/", document.baseURI);
    const {{ mount }} = await import(new URL("player.js", folder));
    export default (component) => mount(component, new URL("{_PLOTLY}", folder));
    """,
)


@functools.cache
def _served_folder() -> tempfile.TemporaryDirectory[str]:
    """Our scripts and plotly.js. Streamlit would compress its 5 MB anew for each viewer, so we do, once."""
    folder = tempfile.TemporaryDirectory(prefix="reglab-")
    shutil.copytree(_BROWSER, folder.name, dirs_exist_ok=True)
    script = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"
    Path(folder.name, _PLOTLY).write_bytes(gzip.compress(script.read_bytes(), compresslevel=5))
    return folder


@st.cache_resource(show_spinner=False)
def _serve_files() -> None:
    declare_component("files", path=_served_folder().name)


def play(build: Callable[..., Scene], *settings: Hashable, cache: Cache = SCENES) -> None:
    """Show `build(*settings)`. Viewers with equal settings share one result."""
    _serve_files()
    # Always there, so that a notice of progress does not move the player.
    with st.container(key="progress"):
        packed = cache.get((build.__code__, settings), lambda: pack(build(*settings)))
    _mount(key="player", data=packed)
