"""The `reglab` command. It takes the options of `streamlit run`, such as --server.port 8600."""

import sys
from importlib.resources import files

from streamlit.web import cli


def main() -> None:
    app = files("reglab") / "entry" / "app.py"
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")


if __name__ == "__main__":
    main()
