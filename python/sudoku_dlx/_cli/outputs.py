"""Every file that the command writes. None replaces an input, or a file that is not of its kind."""

import os
import re
import shutil
import stat
from argparse import ArgumentTypeError
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from .streams import reason, write_output

_HEAD_BYTES = 1 << 14


class Kind(NamedTuple):
    """A kind of output, and how such a file starts when we have written it, in any release."""

    name: str
    start: bytes


_PAGE = rb'<!DOCTYPE html>\s*<html lang="en"><head><meta charset="utf-8"><title>'
PLAYER = Kind("player", _PAGE + b"A search, move by move</title>")
FEEDBACK = Kind("feedback page", _PAGE + rb"(.*)</title>(?s:.*)</head><body><h2>\1</h2><p>Score: ")
MARKS = Kind(
    "table of marks", rb'\xef\xbb\xbf"file","problem","score","correct","passed","note"\r?\n'
)


class Output(NamedTuple):
    path: Path
    kind: Kind
    # Whether its folder is made, if it is missing.
    makes_folder: bool = False

    def write(self, text: str) -> None:
        """Write the whole file, or else raise OSError and leave what was there."""
        content = text.encode(errors="replace")
        with _naming(self.path):
            if _is_standard_output(self.path):
                write_output(content)
            elif _is_stream(self.path):
                self.path.write_bytes(content)
            else:
                # A symbolic link stays one.
                target = Path(os.path.realpath(self.path))
                target.parent.mkdir(parents=self.makes_folder, exist_ok=True)
                with _scratch_file_in(target.parent) as scratch:
                    scratch.write_bytes(content)
                    with suppress(FileNotFoundError):
                        shutil.copymode(target, scratch)
                    scratch.replace(target)


def output_name(text: str) -> str:
    """An argument's type. An empty name is most likely a shell variable that was never set."""
    if text in ("", "-"):
        raise ArgumentTypeError(f"expected a name to write to, not {text!r}")
    return text


def file_name(text: str) -> str:
    if output_name(text).endswith(("/", os.sep)):
        raise ArgumentTypeError(f"expected a file to write, not the folder {text!r}")
    return text


def check_outputs(outputs: Iterable[Output], inputs: Iterable[str | Path]) -> None:
    """Raise OSError unless each can be written with nothing lost. Call it before any work."""
    taken = {_identity(path): "an input of this run" for path in inputs}
    with suppress(OSError):
        taken[os.fstat(1)[1:3]] = "where standard output goes"
    outputs = [it for it in outputs if not (_is_stream(it.path) or _is_standard_output(it.path))]
    folders = {folder for it in outputs if it.makes_folder for folder in it.path.parents}
    taken |= {_identity(folder): "a folder of this run's output" for folder in folders}
    for output in outputs:
        with _naming(output.path):
            if (identity := _identity(output.path)) in taken:
                raise OSError(f"it is {taken[identity]}; name another file to write")
            taken[identity] = "already an output of this run"
            _check_replaceable(output)


def _check_replaceable(output: Output) -> None:
    target = Path(os.path.realpath(output.path))
    with suppress(FileNotFoundError), target.open("r+b") as file:
        if (head := file.read(_HEAD_BYTES)) and not re.match(output.kind.start, head):
            raise OSError(
                f"it exists, and is no {output.kind.name} that sudoku-dlx wrote; "
                "name another place to write"
            )
    folder = next(it for it in target.parents if it.exists() or not output.makes_folder)
    with _scratch_file_in(folder):
        pass


def _identity(path: str | Path) -> object:
    """Equal for two names of one file, even on a disk that ignores case."""
    with suppress(OSError, ValueError):
        # Some network drives number no files.
        if (found := os.stat(path)).st_ino:
            return found.st_ino, found.st_dev
    return os.path.realpath(path).casefold()


def _is_stream(path: Path) -> bool:
    """Whether it is a pipe or a device, which holds nothing to lose."""
    with suppress(OSError):
        mode = path.stat().st_mode
        return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))
    return False


def _is_standard_output(path: Path) -> bool:
    return path.as_posix() in ("/dev/stdout", "/dev/fd/1")


@contextmanager
def _scratch_file_in(folder: Path) -> Iterator[Path]:
    """A new file. One from tempfile would be unreadable to the user's group."""
    scratch = folder / f".sudoku-dlx-{os.urandom(8).hex()}"
    scratch.touch(exist_ok=False)
    try:
        yield scratch
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(f"{path}: {reason(error)}") from error
