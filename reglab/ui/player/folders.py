"""Where the player's files and plotly.js are installed."""

from pathlib import Path

import plotly

PLAYER_FOLDER = Path(__file__).parent / "browser"
PLOTLY_FILE = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"
