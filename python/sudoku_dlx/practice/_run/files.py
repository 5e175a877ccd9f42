"""A file to judge, and which of the files around it are its author's."""

import os
import tempfile
from collections.abc import Set
from pathlib import Path
from typing import NamedTuple

from sudoku_dlx._core.wording import printable

# A notebook's outputs, which are not run, may be large.
_MOST_BYTES, _MOST_NOTEBOOK_BYTES = 4 << 20, 64 << 20


class Submission(NamedTuple):
    """Where a file is. All but `name` are absolute, since it runs in another folder."""

    # As the caller wrote it, which is how reports show it.
    name: Path
    path: Path
    # The folder that the caller was in, and its folder for temporary files.
    callers_folder: Path
    temporary: str
    # The file or folder that is this student's; and the real paths of all the class's files.
    own: Path
    handed_in: Set[str] = frozenset()

    @classmethod
    def at(cls, path: Path, own: Path | None = None) -> "Submission":
        own = Path(os.path.realpath(own or path))
        return cls(path, path.absolute(), Path.cwd(), tempfile.gettempdir(), own)

    def is_classmates(self, path: str | Path) -> bool:
        real = os.path.realpath(path)
        return real in self.handed_in and not Path(real).is_relative_to(self.own)

    def read(self) -> "File":
        limit = _MOST_NOTEBOOK_BYTES if self.path.suffix.lower() == ".ipynb" else _MOST_BYTES
        try:
            with self.path.open("rb") as file:
                source = file.read(limit + 1)
        except OSError as error:
            error.filename = str(self.name)
            raise
        if len(source) > limit:
            name = printable(self.path.name)
            raise ValueError(f"{name} is larger than the limit of {limit >> 20} MiB")
        return File(self, source)


class File(NamedTuple):
    place: Submission
    source: bytes
