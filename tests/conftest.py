import os
from pathlib import Path

import pytest
from hypothesis import settings

# The tests run two at a time, and idle threads of BLAS and torch would spin on the other's core.
os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="run the browser tests in Firefox")


@pytest.fixture(scope="session")
def reference():
    """Outside data with published answers, kept beside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "reference"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "the reference data is not in ../shared/reference"
        )
    return folder


@pytest.fixture(scope="session")
def classic(reference):
    """Reads one of the tables that people really fit."""
    from reglab.core.tables import read

    return lambda name: read((reference / "files" / name).read_bytes(), name).frame
