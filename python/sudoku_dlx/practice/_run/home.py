"""The temporary folder that a judged file runs in, with copies of the files beside it.

Links would be cheaper than copies, but a program or a C library would write through them.
"""

import os
import shutil
import stat
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .files import Submission

# What is copied at the start. A file may lie among a whole disk's, so the rest wait until opened.
_MOST_COPIED, _MOST_COPIED_BYTES = 500, 16 << 20
_CACHE = ".cache"
# Short, since multiprocessing makes sockets in it, and their paths may have only 104 bytes.
_PREFIX = "sdlx"
# Where libraries look for a place to write, and the folder within the home that each is given.
_VARIABLES = {
    **dict.fromkeys(["PWD", "TMPDIR", "TEMP", "TMP"], ""),
    **dict.fromkeys(["XDG_CACHE_HOME", "LOCALAPPDATA", "NUMBA_CACHE_DIR"], _CACHE),
    "MPLCONFIGDIR": f"{_CACHE}/matplotlib",
}


def fresh_folder(place: Submission) -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(
        prefix=_PREFIX, dir=place.temporary, ignore_cleanup_errors=True
    )


class Home:
    def __init__(self, around: str, place: Submission) -> None:
        """The home is inside a fresh folder, which stands in for the one above the file's."""
        self.around, self._place = Path(around).resolve(), place
        self.folder = self.around / "_"
        self.folder.mkdir(exist_ok=True)
        self.copy_of_file = self.folder / place.path.name
        cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
        # Each folder here, and one that it stands in for. Making a cache anew may take seconds.
        self._originals = [
            (self.folder, place.path.parent),
            (self.folder, place.callers_folder),
            (self.folder / _CACHE, cache),
            (self.folder / _CACHE / "matplotlib", Path(os.path.expanduser("~/.matplotlib"))),
            (self.around, place.path.parent.parent),
        ]
        # A file is fetched once, so one that the code removes stays removed.
        self._fetched: set[Path] = set()

    @contextmanager
    def moved_into(self) -> Iterator[None]:
        self.fetch(self.copy_of_file)
        self._copy_neighbours()
        folder, variables, temporary = os.getcwd(), os.environ.copy(), tempfile.tempdir
        os.chdir(self.folder)
        os.environ.update({name: str(self.folder / it) for name, it in _VARIABLES.items()})
        tempfile.tempdir = str(self.folder)
        try:
            yield
        finally:
            os.chdir(folder)
            tempfile.tempdir = temporary
            for name in _VARIABLES.keys() - variables.keys():
                os.environ.pop(name, None)
            os.environ.update(variables)

    def fetch(self, path: Path) -> None:
        """Copy in the file that a path here stands for, if there is one and it is not here yet."""
        if path in self._fetched:
            return
        self._fetched.add(path)
        for here, there in self._originals:
            if path.is_relative_to(here) and not os.path.lexists(path):
                original = there / path.relative_to(here)
                if os.path.isfile(original) and not self._place.is_classmates(original):
                    with suppress(OSError):
                        path.parent.mkdir(parents=True, exist_ok=True)
                        shutil.copyfile(original, path)
                        path.chmod(original.stat().st_mode | stat.S_IWUSR)

    def _copy_neighbours(self) -> None:
        """The nearest come first."""
        place, top, count, size = self._place, self._place.path.parent, 0, 0
        folders = deque([top])
        while folders:
            with suppress(OSError), os.scandir(folders.popleft()) as entries:
                for entry in entries:
                    if entry.path in place.handed_in and place.is_classmates(entry.path):
                        continue
                    if (count := count + 1) > _MOST_COPIED:
                        return
                    copy = self.folder / Path(entry).relative_to(top)
                    if entry.is_dir() and not self._is_tooling(Path(entry)):
                        copy.mkdir()
                        folders.append(Path(entry))
                    elif entry.is_file() and size + entry.stat().st_size <= _MOST_COPIED_BYTES:
                        size += entry.stat().st_size
                        self.fetch(copy)

    def _is_tooling(self, folder: Path) -> bool:
        """Such as .git, a virtual environment, or the home of a file that is being judged."""
        is_hidden = folder.name.startswith((".", "__"))
        is_home = folder.parent == self.around.parent and folder.name.startswith(_PREFIX)
        return is_hidden or is_home or folder == Path(sys.prefix)
