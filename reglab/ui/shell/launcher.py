"""The `reglab` command. It takes the options of `streamlit run`, such as --server.port 8600."""

import sys
from importlib.util import find_spec

from reglab.ui.shell import internals


def main() -> None:
    app = find_spec("reglab.entry.app")
    assert app and app.origin
    internals.run_command(app.origin, sys.argv[1:])
