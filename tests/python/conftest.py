import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of public puzzle sets and format samples."""
    if not os.environ.get("SUDOKU_DLX_DATA"):
        pytest.skip("SUDOKU_DLX_DATA is not set")
    return Path(os.environ["SUDOKU_DLX_DATA"])


@pytest.fixture(params=["dlx", "auto", "links"])
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def client():
    """A Dask cluster of two processes on the loopback address."""
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client
