"""The entry file for Streamlit Community Cloud, which installs the requirements.txt beside it.

It is a plain script, since the service does not promise to run an st.App.
"""

import sys
from pathlib import Path

ROOT = str(Path(__file__).resolve().parents[2])
if ROOT not in sys.path:
    sys.path.append(ROOT)

from reglab.pages.contents import PAGES  # noqa: E402
from reglab.ui.shell.navigation import run  # noqa: E402

run(PAGES)
