"""Every use of Streamlit's and Starlette's private parts from Python. Each has a test of its own.

Those from JavaScript are in ui/player/browser/internals.js, and those from CSS in streamlit.css.
"""

import logging
from pathlib import Path
from typing import Any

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


def session_id() -> str:
    context = get_script_run_ctx()
    assert context
    return context.session_id


def is_connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)


def sessions_with_files() -> list[str]:
    """Those with an upload that no run has taken yet."""
    manager: Any = runtime.get_instance().uploaded_file_mgr
    return list(manager.file_storage)


def forget_own_files() -> None:
    runtime.get_instance().uploaded_file_mgr.remove_session_files(session_id())


def close_sessions(sessions: list[str]) -> None:
    """From any thread. With them go their uploads, and any file that was made for a download."""
    lab = runtime.get_instance()
    for session in sessions:
        lab.uploaded_file_mgr.remove_session_files(session)
        lab._get_async_objs().eventloop.call_soon_threadsafe(lab.close_session, session)
    lab.media_file_mgr.remove_orphaned_files()


def serve_folder(name: str, folder: Path) -> None:
    """At component/`name`/. Unlike `declare_component`, this works before any viewer has come."""
    runtime.get_instance().component_registry.register_component(CustomComponent(name, path=str(folder)))


def keep_uploads_off_the_disk() -> None:
    """Otherwise an upload of over 1 MB passes through a temporary file."""
    MultiPartParser.spool_max_size = 2**40
