"""Starts a Streamlit server and a browser on this computer, for the benchmarks and the tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
LAB = (sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"))
SCREEN = {"width": 1366, "height": 768}
# On a busy machine, the page looks idle between a request and the first of its answer.
_WATCH_REQUESTS = """() => {
    window.idleFrames = 0;
    if ("unanswered" in window) return;
    window.unanswered = false;
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        unanswered = true;
        const answered = () => (unanswered = false);
        for (const type of ["message", "close"]) this.addEventListener(type, answered, { once: true });
        send.call(this, message);
    };
}"""
# In frames and not in time, which would also pass while the browser is busy with the answer.
_SETTLED = """() => {
    const idle = !unanswered && document.querySelector("[data-test-script-state=notRunning]")
        && document.querySelector(
            ".player[data-scene], .preview, .st-key-offer, .st-key-lectures, [data-testid=stAlert]");
    idleFrames = idle ? idleFrames + 1 : 0;
    return idleFrames > 9;
}"""


@dataclass(frozen=True)
class Server:
    port: int
    process: subprocess.Popen[bytes]
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def megabytes(server: Server) -> float:
    """Resident memory, the working process included."""
    process = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in [process, *process.children()]) / 1e6


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def listening(
    command: Sequence[str], port: int, environment: dict[str, str] | None = None
) -> Iterator[Server]:
    """Run a command in an empty folder, from when it accepts connections until the block ends."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("wb") as log:
        variables = os.environ | {"TMPDIR": folder} | (environment or {})
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, env=variables)
        try:
            deadline = time.monotonic() + 60
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start:\n{Path(log.name).read_text()}")
                time.sleep(0.1)
            yield Server(port, process, Path(log.name))
        finally:
            process.kill()
            process.wait()


@contextmanager
def serve(command: Sequence[str] = LAB, environment: dict[str, str] | None = None) -> Iterator[Server]:
    port = free_port()
    options = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    with listening([*command, *options, "--browser.gatherUsageStats=false"], port, environment) as server:
        yield server


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        only_here = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[only_here, "--disable-gpu"]
        )


@contextmanager
def firefox(program: str) -> Iterator[Browser]:
    """The system's own, through WebDriver BiDi."""
    with sync_playwright() as playwright:
        only_here: dict[str, str | float | bool] = {"network.dns.disabled": True}
        yield playwright.firefox.launch(
            channel="moz-firefox", executable_path=program, firefox_user_prefs=only_here
        )


def settle(page: Page) -> None:
    """Wait until the server has finished its run, and the player has drawn it."""
    page.evaluate(_WATCH_REQUESTS)
    page.wait_for_function(_SETTLED, timeout=90_000, polling="raf")


def upload(page: Page, data: bytes, name: str = "table.csv") -> None:
    field = page.locator("input[type=file]").element_handle()
    assert field
    field.set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})
    page.wait_for_function("field => !field.isConnected", arg=field)  # Once it is read, the field is renewed.
    settle(page)
