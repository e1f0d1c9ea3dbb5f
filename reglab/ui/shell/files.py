"""The player's files and plotly.js, served from where they are installed."""

import gzip

import plotly
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from reglab.ui.player.folders import PLAYER_FOLDER, PLOTLY_FILE
from reglab.ui.shell import internals

_PLOTLY_NAME = f"plotly-{plotly.__version__}"
PLAYER_URL = "component/player/"
PLOTLY_URL = f"component/{_PLOTLY_NAME}/plotly.min.js"


def serve_files() -> None:
    internals.serve_folder("player", PLAYER_FOLDER)
    internals.serve_folder(_PLOTLY_NAME, PLOTLY_FILE.parent)


class CompressedPlotly:
    """Middleware that compresses the 5 MB of plotly.js once. Streamlit would do so anew for each viewer."""

    def __init__(self, app: ASGIApp):
        self._app = app
        self._body = gzip.compress(PLOTLY_FILE.read_bytes(), compresslevel=5)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wanted = scope["type"] == "http" and scope["path"].endswith(PLOTLY_URL)
        if not wanted or "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return await self._app(scope, receive, send)
        headers = {
            "Content-Encoding": "gzip",
            "Vary": "Accept-Encoding",
            "Cache-Control": "public, max-age=31536000, immutable",  # Its address holds its version.
        }
        await Response(self._body, headers=headers, media_type="text/javascript")(scope, receive, send)
