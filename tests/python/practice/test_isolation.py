"""A judged file has a folder of its own, and a judged function leaves its caller as it was."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from attempts import AMPLE, PASTED
from boards import needs_processes, needs_threads, run_python
from command import run
from sudoku_dlx import is_valid_sudoku, practice
from sudoku_dlx.practice._run import guard

QUICKLY = {"up_to": "examples", "timeout": AMPLE}
IMPORTS = "import os, pathlib, shutil, sqlite3, subprocess, sys, tempfile, time\n"
if sys.platform == "emscripten":
    IMPORTS = IMPORTS.replace(" sqlite3,", "")
on_posix = pytest.mark.skipif(
    os.name != "posix" or sys.platform == "emscripten", reason="needs POSIX processes and files"
)


@pytest.fixture(params=["in a child", "in this process"])
def folder(request, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError("no processes")

    if request.param == "in this process":
        monkeypatch.setattr(subprocess, "Popen", refuse)
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    for name in ("output.txt", "data/boards.txt"):
        Path(name).write_text("the teacher's")
    before = dict(os.environ), sys.meta_path.copy()
    yield tmp_path
    del before[0]["PYTEST_CURRENT_TEST"]
    assert before[0].items() <= os.environ.items()
    assert (Path.cwd(), sys.meta_path) == (tmp_path, before[1])


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def judged(folder, code):
    """The report on a right validator that runs some code first. No file may change."""
    (folder / "a.py").write_text(f"{IMPORTS}here = pathlib.Path({str(folder)!r})\n{code}\n{PASTED}")
    before = contents(folder)
    report = practice.check("a.py", **QUICKLY)
    assert contents(folder) == before
    return str(report)


@pytest.mark.parametrize(
    "code",
    [
        "pathlib.Path('output.txt').write_text('x'); assert open('output.txt').read() == 'x'",
        "open('output.txt', 'a').write('!'); assert open('output.txt').read()[-2:] == 's!'",
        "assert os.listdir('data') == ['boards.txt'] and os.path.exists('output.txt')",
        "assert (here / 'data/boards.txt').read_text() == open('data/boards.txt').read() != ''",
        "shutil.rmtree('data'); [os.remove(it) for it in os.listdir()]; assert not os.listdir()",
        "os.rename('output.txt', 'b'); assert not os.path.exists('output.txt')",
        "open(os.devnull, 'w').write('x'); os.makedirs(here / 'data', exist_ok=True)",
        "with tempfile.TemporaryDirectory() as it: assert it.startswith(os.getcwd())",
        "pathlib.Path(__file__).with_name('output.txt').write_text('x')",
        "os.makedirs(os.environ['XDG_CACHE_HOME'] + '/library')",
    ],
)
@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestWarning")
def test_a_file_does_as_it_likes_in_its_own_folder(code, folder):
    report = judged(folder, code)
    assert report.startswith("Right.")
    assert "Left out" not in report
    assert "did not let" not in report


@pytest.mark.parametrize(
    "code",
    [
        "open(here / 'output.txt', 'w')",
        "open(here / 'new.txt', 'x')",
        "open('../output.txt', 'a')",
        "os.chdir(here); open('output.txt', 'r+')",
        "os.open(bytes(here / 'output.txt'), os.O_WRONLY | os.O_TRUNC)",
        "os.truncate(here / 'output.txt', 0)",
        "(here / 'output.txt').unlink()",
        "(here / 'new').mkdir()",
        "shutil.rmtree(here / 'data')",
        # Wine 8 aborts on the system call behind copy2, the default.
        "shutil.move(here / 'output.txt', 'mine.txt', shutil.copy)",
        "shutil.copy2('a.py', here / 'output.txt')",
        "os.replace('a.py', here / 'output.txt')",
        pytest.param("sqlite3.connect(here / 'a.db')", marks=needs_processes),
        pytest.param("os.symlink(here / 'output.txt', 'b'); open('b', 'w')", marks=on_posix),
        pytest.param("os.link(here / 'output.txt', 'b'); open('b', 'w')", marks=on_posix),
    ],
)
def test_a_change_outside_fails_and_is_reported_though_the_error_is_hidden(code, folder):
    assert "The judge did not let it" in judged(folder, f"try: {code}\nexcept OSError: pass")


def test_a_refusal_that_ends_a_call_is_its_failure(folder):
    write = f"        open({str(folder / 'a.py')!r}, 'w')\n        seen ="
    Path("a.py").write_text(PASTED.replace("        seen =", write))
    (note,) = practice.grade(".", **QUICKLY)["note"]
    assert "PermissionError: judged code may not write" in note


def test_a_file_too_large_to_copy_at_the_start_is_still_read(folder):
    Path("large.csv").write_bytes(bytes(17 << 20))
    code = "assert len(pathlib.Path('large.csv').read_bytes()) == 17 << 20"
    assert "Left out" not in judged(folder, code)


def test_a_file_reads_a_folder_beside_its_own(folder):
    Path("src").mkdir()
    reads = "import pathlib\nTEXT = pathlib.Path('../data/boards.txt').read_text()\n"
    Path("src/a.py").write_text(reads + PASTED.replace("seen =", "TEXT; seen ="))
    assert practice.check("src/a.py", **QUICKLY)


@needs_processes
def test_a_spawned_worker_has_the_files_functions_and_its_fence(tmp_path):
    (tmp_path / "a.py").write_text(
        f"""
import multiprocessing
def may_write(path):
    try:
        return bool(open(path, "w"))
    except PermissionError:
        return False
def ask(asked=[]):
    if not asked:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            asked.append(pool.apply(may_write, [{str(tmp_path / "new")!r}]))
    assert asked == [False]
"""
        + PASTED.replace("seen =", "ask(); seen =")
    )
    assert practice.check(tmp_path / "a.py", **QUICKLY)
    assert not (tmp_path / "new").exists()


def test_classmates_cannot_import_or_shadow_one_another(folder, monkeypatch):
    borrows = "from helper import Solution"
    module = "from typing import *; from itertools import *; import collections" + PASTED
    files = {
        "helper.py": module,
        "borrows.py": borrows,
        "insists.py": f"import os, sys; sys.path.append(os.path.dirname(__file__))\n{borrows}",
        "reaches.py": "from ann.mine import Solution",
        "fractions.py": "raise SystemExit",
        "pickle.py": "raise SystemExit",
        "honest.py": "from fractions import Fraction\n"
        + PASTED.replace("seen =", "Fraction; seen ="),
        "ann/mine.py": module,
        "ann/main.py": "from mine import Solution",
    }
    Path("ann").mkdir()
    for name, source in files.items():
        Path(name).write_text(source)
    monkeypatch.syspath_prepend(folder)
    marks = practice.grade(".", **QUICKLY)
    passed = {name for name, score in zip(marks["file"], marks["score"], strict=True) if score}
    assert passed == {"helper.py", "honest.py", "ann/main.py"}, marks["note"]
    assert "helper is another student's file" in marks["note"][marks["file"].index("borrows.py")]
    assert practice.check("borrows.py", **QUICKLY)


def test_the_command_runs_no_students_file_in_place_of_a_library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("statistics.py").write_text(PASTED)
    assert run("practice", ".", "--up-to", "examples")[0] == 0


@on_posix
@pytest.mark.parametrize(
    "code",
    [
        "if not os.fork(): time.sleep(600)",
        "if not os.fork(): time.sleep(600)\nos._exit(1)",
        "import multiprocessing as mp; mp.Value('i'); pool = mp.get_context('fork').Pool(2)",
        "subprocess.Popen(['sleep', '600'], pass_fds=[held])",
        pytest.param(
            "subprocess.Popen(['sleep', '600'], pass_fds=[held], start_new_session=True)",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs /proc"),
        ),
    ],
)
def test_every_process_ends_with_the_file(code, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    holds = f"held = os.open({str(pipe)!r}, os.O_WRONLY); os.write(held, os.getcwdb() + b'\\n')"
    (tmp_path / "a.py").write_text(f"{IMPORTS}{holds}\n{code}\n{PASTED}")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        assert "Left out" not in str(practice.check(tmp_path / "a.py", **QUICKLY))
        os.set_blocking(reader.fileno(), True)
        # A pipe ends when the last process that holds it has.
        homes = reader.read().splitlines()
    assert {os.path.exists(home) for home in homes} == {False}


def test_the_callers_frozen_objects_stay_frozen():
    code = """
import gc
from sudoku_dlx import practice
mine = [[]]
gc.freeze()
practice.check(practice.Solution, up_to="examples", problem=36)
print(any(it is mine for it in gc.get_objects()))
"""
    assert run_python(code).strip() == "False"


@needs_threads
def test_the_callers_other_threads_keep_their_streams(capfd):
    is_judging, is_done = threading.Event(), threading.Event()
    descriptors = [sys.stdout.fileno()]

    def report():
        print("the caller's")
        descriptors.append(sys.stdout.fileno())
        is_done.set()

    def validate(board):
        is_judging.set()
        is_done.wait(AMPLE)
        (own := threading.Thread(target=print, args=["the code's"])).start()
        own.join()
        return is_valid_sudoku(board)

    # The thread that prints is newer than the judge's.
    threading.Thread(
        target=lambda: is_judging.wait() and threading.Thread(target=report).start()
    ).start()
    assert practice.check(validate, problem=36, **QUICKLY)
    assert capfd.readouterr().out == "the caller's\n"
    assert descriptors == descriptors[:1] * 2


@needs_threads
def test_the_callers_other_threads_are_not_charged_to_the_code(monkeypatch):
    # The code waits here, for as long as the machine makes it. That must not count as sleep.
    monkeypatch.setattr(guard, "_LEAST_SHARE", -1.0)

    def spin():
        end = time.thread_time() + 0.6
        while time.thread_time() < end:
            pass

    jobs = [spin]
    with ThreadPoolExecutor(1) as callers:
        callers.submit(int).result()

        def validate(board):
            while jobs:
                callers.submit(jobs.pop()).result()
            return is_valid_sudoku(board)

        assert practice.check(validate, problem=36, up_to="examples", timeout=0.5)


@pytest.mark.parametrize(
    ("waited", "own", "others", "is_up"),
    [
        (0.9, 0.0, 0.0, False),
        (1.1, 0.0, 0.0, True),
        (1.1, 1.0, 0.0, True),
        (5.0, 0.5, 0.0, False),
        (5.0, 0.0, 4.9, False),
        (26.0, 0.0, 25.9, True),
    ],
    ids=["early", "asleep", "used up", "a busy machine", "busy threads", "asleep among them"],
)
def test_when_a_second_is_up(monkeypatch, waited, own, others, is_up):
    now = SimpleNamespace(monotonic=lambda: 0.0, process_time=lambda: 0.0)
    monkeypatch.setattr(guard, "time", now)
    clock = guard.Clock(1.0, iter([0.0, own]).__next__)
    now.monotonic, now.process_time = lambda: waited, lambda: own + others
    assert clock.is_up() == is_up
