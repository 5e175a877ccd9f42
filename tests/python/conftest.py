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
