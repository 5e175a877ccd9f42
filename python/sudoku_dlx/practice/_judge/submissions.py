"""Finding a class's files, and whose each is."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from sudoku_dlx.practice._run.files import Submission

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
# Each file, with the name of its row.
Submissions = list[tuple[str, Submission]]
_MOST_FILES = 10_000
_SUFFIXES = (".py", ".ipynb")


def submissions_in(paths: Paths) -> Submissions:
    found = list(islice(_walk(paths), _MOST_FILES + 1))
    if not 0 < len(found) <= _MOST_FILES:
        raise ValueError(f"expected from 1 to {_MOST_FILES:,} files to judge, each .py or .ipynb")
    handed_in = frozenset(os.path.realpath(it.path) for _, it in found)
    return [(name, it._replace(handed_in=handed_in)) for name, it in found]


def _walk(paths: Paths) -> Iterator[tuple[str, Submission]]:
    """Each file or subfolder of a folder is one student's, and so is each file that is named."""
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    for path in map(Path, given):
        if given is not paths:
            # A lone path that is mistyped is a wrong call, and no student's fault.
            path.stat()
        if not path.is_dir():
            yield str(path), Submission.at(path)
        for file in _files_below(path):
            inner = file.relative_to(path)
            name = (file if given is paths else inner).as_posix()
            yield name, Submission.at(file, own=path / inner.parts[0])


def _files_below(top: Path) -> Iterator[Path]:
    """Hidden ones and virtual environments are passed over."""
    for folder, inner, names in os.walk(top):
        inner[:] = sorted(
            it for it in inner if not it.startswith((".", "__")) and "pyvenv.cfg" not in names
        )
        files = sorted(Path(folder, name) for name in names if not name.startswith("."))
        yield from (file for file in files if file.suffix.lower() in _SUFFIXES)
