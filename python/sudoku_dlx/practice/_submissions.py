"""Finding a class's files, and whose each is."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ._run.files import Submission

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
_MOST_FILES = 10_000
_CODE = (".py", ".ipynb")
# A teacher keeps such files beside the students', so they are nobody's work unless they hold code.
_DATA = (".txt", ".csv", ".tsv", ".json", ".md", ".html", ".log")
_HEAD = 1 << 16


class HandedIn(NamedTuple):
    # That of its row.
    name: str
    place: Submission
    # Why it cannot be judged, if it cannot.
    fault: str = ""


def submissions_in(paths: Paths) -> list[HandedIn]:
    found = list(islice(_walk(paths), _MOST_FILES + 1))
    if not 0 < len(found) <= _MOST_FILES:
        raise ValueError(f"expected from 1 to {_MOST_FILES:,} files to judge, each .py or .ipynb")
    handed_in = frozenset(os.path.realpath(it.place.path) for it in found)
    return [it._replace(place=it.place._replace(handed_in=handed_in)) for it in found]


def modules_imported(place: Submission) -> set[str]:
    """Every name in a file's import statements."""
    statements = re.findall(r"\b(?:from|import) ([\w., ]+)", _head_of(place.path))
    return {name for statement in statements for name in re.findall(r"\w+", statement)}


def _walk(paths: Paths) -> Iterator[HandedIn]:
    """Each file or subfolder of a folder is one student's, and so is each file that is named."""
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    for path in map(Path, given):
        if given is not paths:
            # A lone path that is mistyped is a wrong call, and no student's fault.
            path.stat()
        if not path.is_dir():
            is_text = "\0" not in _head_of(path) or path.suffix.lower() in _CODE
            yield HandedIn(str(path), Submission.at(path), "" if is_text else _fault_of(path))
        for own in sorted(path.iterdir()) if path.is_dir() else ():
            files = list(_files_below(own))
            code = [it for it in files if it.suffix.lower() in _CODE]
            for file in code or filter(_is_work, files):
                name = (file if given is paths else file.relative_to(path)).as_posix()
                yield HandedIn(name, Submission.at(file, own), "" if code else _fault_of(file))


def _files_below(top: Path) -> Iterator[Path]:
    """Hidden ones and virtual environments are passed over."""
    if top.name.startswith(".") or (top.is_dir() and top.name.startswith("__")):
        return
    if not top.is_dir():
        yield top
    elif not top.is_symlink() and not (top / "pyvenv.cfg").exists():
        with suppress(PermissionError):
            for inner in sorted(top.iterdir()):
                yield from _files_below(inner)


def _is_work(file: Path) -> bool:
    suffixes = [it.lower() for it in file.suffixes]
    has_code = file.suffix.lower() == ".txt" and re.search(r"^\s*def \w+\(", _head_of(file), re.M)
    is_renamed = suffixes[-1:] != [".html"] and any(it in _CODE for it in suffixes)
    return file.suffix.lower() not in _DATA or is_renamed or bool(has_code)


def _fault_of(file: Path) -> str:
    kind = file.suffix or "nameless kind of"
    return f"it is a {kind} file, and only .py and .ipynb files are run"


def _head_of(path: Path) -> str:
    if path.is_file():
        with suppress(OSError), path.open(encoding="utf-8", errors="replace") as file:
            return file.read(_HEAD)
    return ""
