"""No output replaces an input."""

import os
from pathlib import Path

import pytest

from attempts import PASTED
from boards import EXAMPLE
from command import call, run
from sudoku_dlx._cli.outputs import MARKS, Output

QUICKLY = "--up-to", "examples"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"ann.py": PASTED, "bob.py": PASTED, "empty.py": "", "p.txt": EXAMPLE}
    for name, text in {**files, "ann.html": "<!DOCTYPE html><p>My page"}.items():
        Path(name).write_text(text)
    return tmp_path


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("practice --csv ann.py bob.py", "ann.py: it exists, and is no table of marks"),
        ("practice . --csv empty.py", "empty.py: it is an input"),
        ("practice ann.py --watch ./ann.py", "ann.py: it is an input"),
        ("practice ann.py --boards p.txt --watch p.txt", "p.txt: it is an input"),
        ("practice ann.py --watch ann.html", "ann.html: it exists, and is no player"),
        ("trace p.txt --html p.txt", "p.txt: it is an input"),
        ("trace p.txt new.txt --html new.txt", "new.txt: it is an input"),
        ("trace p.txt --html missing/p.html", "p.html: No such file"),
        ("practice . --csv new.csv --feedback .", "ann.html: it exists, and is no feedback page"),
        ("practice . --feedback p.txt", "ann.html: "),
        ("practice . --csv bob.html --feedback .", "ann.html: it exists"),
        ("practice bob.py --csv bob.html --feedback .", "bob.html: it is already an output"),
        ("practice bob.py --csv out --feedback out", "out: it is a folder of this run"),
    ],
)
def test_a_path_that_would_lose_something_is_refused_before_any_work(command, why, folder):
    before = contents(folder)
    status, lines, errors = call(*command.split())
    assert (status, lines, contents(folder)) == (2, [], before)
    assert why in errors


def test_a_command_runs_twice_but_does_not_replace_another_kind_of_output(folder):
    Path("marks.csv").touch()
    for _ in range(2):
        assert (
            run("practice", "ann.py", "--csv", "marks.csv", "--feedback", "a/b", *QUICKLY)[0] == 0
        )
        assert run("trace", "p.txt", "--html", "p.html")[0] == 0
    for taken in ("marks.csv", "a/b/ann.html"):
        assert run("trace", "p.txt", "--html", taken)[0] == 2
    assert run("practice", "ann.py", "--csv", "p.html")[0] == 2
    assert run("practice", "ann.py", "--csv", os.devnull, *QUICKLY)[0] == 0


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout and symbolic links")
def test_a_pipe_is_written_and_a_link_is_followed(folder):
    assert '"ann.py",36,1.0,True,True,""' in run("practice", "ann.py", "--csv", "/dev/stdout")[1]
    Path("link").symlink_to("p.txt")
    assert run("trace", "p.txt", "--html", "link")[0] == 2
    Path("empty.py").chmod(0o640)
    Path("other").symlink_to("empty.py")
    assert run("trace", "p.txt", "--html", "other")[0] == 0
    assert "move by move" in Path("empty.py").read_text("utf-8")
    assert Path("empty.py").stat().st_mode & 0o777 == 0o640


def test_every_file_has_a_page_of_its_own(tmp_path):
    names = ["a.py", "a.ipynb", "a.py.py", "b.py"]
    for name in names:
        (tmp_path / name).write_text(PASTED)
    call("practice", tmp_path, "--feedback", pages := tmp_path / "pages", *QUICKLY)
    titles = [it.read_text("utf-8").split("<h2>")[1].split("</h2>")[0] for it in pages.iterdir()]
    assert sorted(titles) == sorted(names)


def test_a_write_that_fails_leaves_the_old_file_whole(folder, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError("the disk is full")

    before = contents(folder)
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match=r"p\.txt: the disk is full"):
        Output(Path("p.txt"), MARKS).write("new")
    assert contents(folder) == before
