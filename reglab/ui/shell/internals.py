"""Every use of Streamlit's and Starlette's private parts from Python. Each has a test of its own.

Those from JavaScript are in ui/player/browser/internals.js, and those from CSS in streamlit.css.
"""

import logging
from pathlib import Path

from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.components.v1.custom_component import CustomComponent
from streamlit.logger import get_logger
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web import cli, server


def run_command(script: str, options: list[str]) -> None:
    """`streamlit run`, in this process."""
    cli.main(["run", script, *options], prog_name="streamlit")


def own_address(host: str) -> str:
    """With the port that Streamlit has found free."""
    return server.server_util.get_url(server.server_util.get_display_address(host))


def log_to_console(logger: logging.Logger) -> None:
    """In the format, and at the level, of Streamlit's own log."""
    get_logger(logger.name)


def address_was_followed() -> bool:
    """Whether this run is for a new address, as after Back, and not for a widget."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def serve_folder(name: str, folder: Path) -> None:
    """At component/`name`/. Unlike `declare_component`, this works before any viewer has come."""
    runtime.get_instance().component_registry.register_component(CustomComponent(name, path=str(folder)))


def keep_uploads_off_the_disk() -> None:
    """Otherwise an upload of over 1 MB passes through a temporary file."""
    MultiPartParser.spool_max_size = 2**40
