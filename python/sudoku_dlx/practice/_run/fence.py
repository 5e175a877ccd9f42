"""Keeping a judged file's writes inside its home, with an audit hook. An edit may make none.

This stops accidents. Python reports nothing of what another program or a C library does.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from sudoku_dlx._core.wording import printable

from .home import Home

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# For each event, its verb and the arguments that it changes: where each path is among them, and
# where the descriptor of the folder that the path starts from is.
_EVENTS: dict[str, tuple[str, dict[int, int | None]]] = {
    "open": ("write", {0: None}),
    "sqlite3.connect": ("write", {0: None}),
    "_winapi.CopyFile2": ("write", {1: None}),
    "os.truncate": ("write", {0: None}),
    "os.mkdir": ("make", {0: 2}),
    "os.symlink": ("make", {1: 2}),
    "os.link": ("link", {0: 2, 1: 3}),
    "os.rename": ("rename", {0: 2, 1: 3}),
    "os.remove": ("remove", {0: 1}),
    "os.rmdir": ("remove", {0: 1}),
    "os.chmod": ("change", {0: 2}),
    "os.chown": ("change", {0: 3}),
    "os.utime": ("change", {0: 3}),
}
# What these start would be neither sealed nor followed.
_STARTS = {
    *("os.exec", "os.fork", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen"),
    *("_thread.start_new_thread", "_thread.start_joinable_thread"),
}
_OUTWARD = {*_EVENTS, *_STARTS, "os.chdir", "os.kill", "os.killpg", "socket.connect"}
# These act on a symbolic link itself, and the others on what it leads to.
_ON_THE_NAME = ("make", "rename", "remove")
# multiprocessing keeps shared memory here.
_MEMORY = Path("/dev/shm")
_MOST_NOTES = 3
# An audit hook cannot be removed, so there is one, which serves whichever fences are up.
_fences: list["Fence"] = []
_sealed_threads: set[int] = set()


class Fence:
    def __init__(self, home: Home, is_in_judged_code: Callable[[], bool]) -> None:
        self._home, self._is_in_judged_code = home, is_in_judged_code
        # The threads that are inside `check`, which opens files too.
        self._checking: set[int] = set()
        # A sentence for each of the first things that were refused, as the code may hide the error.
        self.notes: list[str] = []

    @contextmanager
    def put_up(self) -> Iterator[None]:
        _add_hook()
        _fences.append(self)
        try:
            yield
        finally:
            _fences.remove(self)

    def check(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Raise PermissionError if the judged code is about to change a file outside its home."""
        if (thread := threading.get_ident()) in self._checking or not self._is_in_judged_code():
            return
        self._checking.add(thread)
        try:
            verb, paths = _EVENTS[event]
            if event == "open" and not arguments[2] & _WRITING:
                verb = "read"
            for at, start_at in paths.items():
                # A descriptor was checked as it was opened.
                if isinstance(arguments[at], str | bytes | os.PathLike):
                    start = -1 if start_at is None else arguments[start_at]
                    name = os.fsdecode(arguments[at])
                    if event == "sqlite3.connect" and name.startswith("file:"):
                        verb = "read" if "mode=ro" in name else verb
                        name = name[5:].partition("?")[0]
                    self._check_path(verb, name, start)
        finally:
            self._checking.remove(thread)

    def _check_path(self, verb: str, name: str, start: int) -> None:
        folder, last = os.path.split(name.rstrip(os.sep))
        if verb in _ON_THE_NAME and last != os.pardir:
            path = Path(os.path.realpath(folder), last)
        else:
            path = Path(os.path.realpath(name))
        if start >= 0 and not os.path.isabs(name):
            is_allowed = self._holds(folder or os.curdir, start)
        elif path.is_relative_to(self._home.around if verb == "read" else self._home.folder):
            # Whatever the code opens here may be a copy that has not been made yet.
            return self._home.fetch(path)
        else:
            is_device = os.path.exists(name) and not (path.is_file() or path.is_dir())
            is_harmless = {"read": True, "write": is_device, "make": os.path.lexists(name)}
            is_allowed = is_harmless.get(verb, False) or path.parent == _MEMORY
        if not is_allowed:
            refusal = printable(f"{verb} {name:.200}, which is outside its own temporary folder")
            note = f"The judge did not let it {refusal}."
            if note not in self.notes and len(self.notes) < _MOST_NOTES:
                self.notes.append(note)
            raise PermissionError(f"judged code may not {refusal}")

    def _holds(self, folder: str, start: int) -> bool:
        """A descriptor has no path, so this climbs from it to the home or to the root."""
        home, below = self._home.folder.stat(), None
        while not os.path.samestat(here := os.stat(folder, dir_fd=start), home):
            if below and os.path.samestat(here, below):
                return False
            folder, below = os.path.join(folder, os.pardir), here
        return True


@contextmanager
def sealed() -> Iterator[None]:
    """Meanwhile this thread may read files by name, and do nothing else outside Python.

    An edit may put any name or number into a call, and `with open(1)` closes standard output.
    """
    _add_hook()
    _sealed_threads.add(thread := threading.get_ident())
    try:
        yield
    finally:
        _sealed_threads.discard(thread)


def _only_reads(event: str, arguments: tuple[Any, ...]) -> bool:
    return event == "open" and not isinstance(arguments[0], int) and not arguments[2] & _WRITING


@cache
def _add_hook() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _OUTWARD:
            if threading.get_ident() in _sealed_threads and not _only_reads(event, arguments):
                raise PermissionError(f"edited code may not use {event}")
            for fence in _fences if event in _EVENTS else ():
                fence.check(event, arguments)

    sys.addaudithook(hook)
