"""The server: what it prepares before the first viewer comes."""

import asyncio
import gc
import os
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from threadpoolctl import threadpool_limits

from reglab.ui.shell import files, internals, sessions
from reglab.ui.work import queue

FIRST_PAGE = "REGLAB_FIRST_PAGE"  # The variable that names the page to open the browser on.
MIDDLEWARE = [Middleware(files.CompressedPlotly)]


@st.cache_resource(show_spinner=False)
def prepare() -> None:
    threadpool_limits(1, "blas")  # Viewers already fill the cores, and idle BLAS threads spin.
    internals.keep_uploads_off_the_disk()
    internals.log_to_console(queue.LOG)
    files.serve_files()
    sessions.start_sweeping()
    gc.freeze()  # Or each full collection would walk all that is imported, while the class waits.


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    prepare()
    if not st.get_option("server.headless"):  # For an st.App, Streamlit opens no browser itself.
        address = internals.own_address(st.get_option("server.address") or "localhost")
        page = f"{address.rstrip('/')}/{os.environ.get(FIRST_PAGE, '')}"
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page)
    yield
