import errno
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from sudoku_dlx.practice._problems.sudoku import solver, validator


@pytest.fixture(scope="session")
def data():
    """The folder of public puzzle sets and format samples."""
    if not os.environ.get("SUDOKU_DLX_DATA"):
        pytest.skip("SUDOKU_DLX_DATA is not set")
    return Path(os.environ["SUDOKU_DLX_DATA"])


@pytest.fixture
def no_edits(monkeypatch):
    """The search for suspects takes up to a second, which most tests of the judge can spare."""
    monkeypatch.setattr("sudoku_dlx.practice._judge.explaining.suspect", lambda *_: ((), None))


@pytest.fixture
def no_advice(monkeypatch):
    """Placing a right solver on the ladder takes up to a few seconds of counting its work."""
    monkeypatch.setattr(solver, "advise", lambda *_, **__: None)


@pytest.fixture
def brief_loading(monkeypatch):
    """A file that never finishes loading is waited for a second, and not the usual four."""
    monkeypatch.setattr("sudoku_dlx.practice._judge.choosing.LEAST_LOADING_SECONDS", 1)


@pytest.fixture
def brief_probes(monkeypatch):
    """Code that hangs uses up the time of every call that tries to find out how to call it."""
    for module in solver, validator:
        monkeypatch.setattr(module, "PROBE_SECONDS", 0.3)


@pytest.fixture
def brief_replays(monkeypatch):
    """Code that never finishes a board is shown to be idle within a tenth of the usual lines."""
    monkeypatch.setattr(solver, "_AMPLE_LINES", solver._AMPLE_LINES // 10)


@pytest.fixture(params=["dlx", "auto", "links"])
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def client():
    """A Dask cluster of two processes on the loopback address."""
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call():
    """Under Pyodide, skip a test at the point where it asks for a process."""
    try:
        return (yield)
    except OSError as error:
        if error.errno == errno.ENOTSUP and sys.platform == "emscripten":
            pytest.skip("a browser has no processes")
        raise


class NeedsPackages(pytest.Module):
    def collect(self):
        for name in re.findall(
            r"^import (numpy|pandas|pyarrow)", self.path.read_text("utf-8"), re.M
        ):
            if not find_spec(name):
                pytest.skip(f"needs {name}, which npm's Pyodide lacks", allow_module_level=True)
        return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    kind = NeedsPackages if sys.platform == "emscripten" else pytest.Module
    return kind.from_parent(parent, path=module_path)
