"""The lab as it is installed and configured."""

import asyncio
import os
import shutil
import subprocess
import sys
import tomllib
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import psutil
import pytest
from streamlit import config

from benchmarks.load import open_once
from benchmarks.serving import ROOT, free_port, listening
from reglab.pages import open_link


def test_every_option_in_the_config_is_one_that_streamlit_has():
    """runner.postScriptGC is hidden, and a class depends on it."""
    ours = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert ours["runner"]["postScriptGC"] is False and ours["client"]["showErrorDetails"] == "none"
    for section in ("global", "server", "browser", "client", "runner"):
        assert {f"{section}.{name}" for name in ours[section]} <= set(config.get_config_options())


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder in the place of site-packages, with the wheel in it."""
    folder = tmp_path_factory.mktemp("wheel")
    shutil.copytree(
        ROOT,
        folder / "source",
        ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "build", "*.egg-info"),
    )
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=folder / "source", check=True
    )
    zipfile.ZipFile(next(folder.glob("source/dist/*.whl"))).extractall(folder / "site")
    return folder / "site"


def test_the_wheel_holds_every_file_under_one_name(installed):
    def files(root):
        return {
            path.relative_to(root)
            for path in root.rglob("*.*")
            if path.is_file() and "__pycache__" not in path.parts
        }

    assert {path.name.split("-")[0] for path in installed.iterdir()} == {"reglab"}
    entry = {Path("entry", "app.py"), Path("entry", ".streamlit", "config.toml")}
    assert files(installed / "reglab") == files(ROOT / "reglab") | entry


def test_a_link_opens_from_the_installed_package_with_no_streamlit(installed, tmp_path):
    check = """
import sys
from reglab.pages import open_link
print(open_link("dropout?epochs=5").readouts["With dropout"]["Test loss"])
assert not {"streamlit", "core", "ui", "pages"} & set(sys.modules)
"""
    environment = os.environ | {"PYTHONPATH": str(installed)}
    printed = subprocess.check_output([sys.executable, "-c", check], cwd=tmp_path, env=environment)
    assert float(printed) == open_link("dropout?epochs=5").readouts["With dropout"]["Test loss"]


def test_streamlit_and_plotly_are_held_to_the_tested_minor_versions():
    wanted = (ROOT / "requirements.txt").read_text()
    for name in ("streamlit", "plotly"):
        major, minor, _ = map(int, version(name).split("."))
        assert f"{name}>={major}.{minor},<{major}.{minor + 1}" in wanted


def test_core_loads_neither_streamlit_nor_torch_until_it_trains(installed):
    check = """
import sys
from reglab.core import *
assert not {"streamlit", "plotly", "torch", "core"} & set(sys.modules)
train(Dataset(([1, 2], [1, 2]), ([1], [1])), training=Training(epochs=1))
assert "torch" in sys.modules
"""
    subprocess.run([sys.executable, "-c", check], cwd=installed, check=True)


def test_the_command_starts_from_any_folder_on_localhost_only(installed):
    assert "reglab = reglab.ui.shell.launcher:main" in next(installed.glob("*/entry_points.txt")).read_text()
    port = free_port()
    command = [
        sys.executable,
        "-c",
        "from reglab.ui.shell.launcher import main; main()",
        f"--server.port={port}",
        "--server.headless=false",
        f"--lecture={ROOT / 'reglab' / 'pages' / 'overfitting' / 'guide.md'}",
    ]
    with listening(command, port, {"PYTHONPATH": str(installed), "BROWSER": "echo Opened %s"}) as server:
        assert urllib.request.urlopen(f"{server.url}/_stcore/health").read() == b"ok"
        with ThreadPoolExecutor() as thread:  # Playwright may have left an event loop running in this one.
            thread.submit(asyncio.run, open_once(server, "dropout", "maths=true")).result()
        assert "Trained pair" in server.log.read_text()
        assert f"Opened http://localhost:{port}/lectures" in server.log.read_text()
        bound = {
            each.laddr.ip
            for each in psutil.Process(server.process.pid).net_connections()
            if each.status == "LISTEN"
        }
        assert bound and bound <= {"127.0.0.1", "::1"}
