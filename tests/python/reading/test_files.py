"""Whatever has a `read` method is a file."""

import gzip
import io
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from tqdm import tqdm

from boards import EXAMPLE, HARD, needs_threads
from sudoku_dlx import Grid, read_puzzles

TEXT = f"{EXAMPLE}\n{HARD}\n"
PUZZLES = [Grid(EXAMPLE), Grid(HARD)]


@pytest.mark.parametrize("max_size", [0, 1], ids=["in memory", "on disk"])
@pytest.mark.parametrize(("mode", "content"), [("w+", TEXT), ("w+b", TEXT.encode())], ids="tb")
def test_spooled_files(mode, content, max_size):
    with tempfile.SpooledTemporaryFile(max_size, mode) as file:
        file.write(content)
        file.seek(0)
        assert list(read_puzzles(file)) == PUZZLES


@pytest.mark.parametrize("content", [TEXT.encode(), gzip.compress(TEXT.encode())], ids="tz")
def test_a_progress_wrapper_sees_every_byte(content):
    shown = io.StringIO()
    options = {"file": shown, "bar_format": "<{n}>", "bytes": False}
    with tqdm.wrapattr(io.BytesIO(content), "read", **options) as file:
        assert list(read_puzzles(file)) == PUZZLES
    assert shown.getvalue().split()[-1] == f"<{len(content)}>"


class Proxy:
    def __init__(self, file):
        self.file = file

    def __getattr__(self, name):
        return getattr(self.file, name)


class DecodingProxy(Proxy):
    def read(self, size):
        return self.file.read(size).replace(b"55", b"5")


class DecodingSubclass(io.BytesIO):
    def read(self, size):
        return super().read(size).replace(b"55", b"5")


class OnlyRead(io.BufferedIOBase):
    def __init__(self, file):
        self.file = file

    def read(self, size):
        return self.file.read(size)


def test_an_overridden_read_is_not_bypassed():
    encoded = f"5{EXAMPLE}\n".encode()
    patched = io.BytesIO(encoded)
    patched.read = DecodingSubclass(encoded).read
    for file in (DecodingProxy(io.BytesIO(encoded)), DecodingSubclass(encoded), patched):
        assert list(read_puzzles(file)) == [Grid(EXAMPLE)]
    assert list(read_puzzles(OnlyRead(io.BytesIO(TEXT.encode())))) == PUZZLES


@pytest.mark.parametrize("kind", [bytearray, memoryview])
def test_read_may_return_other_kinds_of_bytes(kind):
    file = io.BytesIO(TEXT.encode())
    assert list(read_puzzles(SimpleNamespace(read=lambda size: kind(file.read(size))))) == PUZZLES


@needs_threads
@pytest.mark.parametrize("wrap", [lambda file: file, Proxy], ids=["bare", "proxied"])
def test_a_pipe_gives_what_has_arrived(wrap):
    output, intake = os.pipe()
    # The writer closes first, which frees a reader that is still waiting.
    with open(output, "rb") as file, ThreadPoolExecutor(1) as pool, open(intake, "wb", 0) as writer:
        writer.write(TEXT.encode() * 2)
        assert pool.submit(next, read_puzzles(wrap(file))).result(timeout=60) == PUZZLES[0]
