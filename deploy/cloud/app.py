"""The entry file for Streamlit Community Cloud, which installs the requirements.txt beside it."""

import sys
from pathlib import Path

ROOT = str(Path(__file__).resolve().parents[2])
if ROOT not in sys.path:
    sys.path.append(ROOT)

from reglab.ui.navigation import run  # noqa: E402

run()
