"""The judge with no threads and no processes, as in a browser; and the child on any system."""

import errno
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import attempts
from attempts import AMPLE, PASTED
from boards import needs_processes, run_python
from sudoku_dlx import practice
from sudoku_dlx.practice import ladder

LEARNERS = Path(__file__).parents[1] / "learners"
ENDLESS = {
    "a bare loop": "while True: pass",
    "a loop of nothing": "while 1: 0",
    "a loop that prints": "while True: print(1)",
    "an endless iterator": "for _ in itertools.count(): pass",
    "a generator": "sum(1 for _ in itertools.count())",
    "a bare except": "while True:\n  try:\n   while True: pass\n  except: pass",
    "a finally": "while True:\n  try: len([])\n  finally: continue",
    "branching calls": "f = lambda n: n and f(n - 1) + f(n - 1); f(99)",
    "caught overflows": "f = lambda: f()\n while True:\n  try: f()\n  except RecursionError: pass",
    "a sleep": "import time; time.sleep(10**6)",
}


@pytest.fixture
def alone(monkeypatch):
    def refuse(error):
        def call(*_, **__):
            raise error

        return call

    monkeypatch.setattr(threading.Thread, "start", refuse(RuntimeError("can't start new thread")))
    monkeypatch.setattr(subprocess, "Popen", refuse(OSError("no processes")))
    before = sys.gettrace(), time.sleep, sys.path.copy()
    yield
    assert (sys.gettrace(), time.sleep, sys.path) == before


@pytest.mark.usefixtures("alone")
class TestAlone:
    @pytest.mark.parametrize("name", ENDLESS)
    @pytest.mark.usefixtures("brief_probes")
    def test_an_endless_loop_ends(self, name, tmp_path):
        (path := tmp_path / "a.py").write_text(f"def solve(board):\n {ENDLESS[name]}")
        assert practice.watch(path, timeout=0.05, shape="leetcode").outcome == "timeout"

    @pytest.mark.parametrize("name", ["no boxes", "exits", "never undoes", "runaway recursion"])
    def test_a_fault_is_told_as_it_is_elsewhere(self, name):
        problem, kind, solution = attempts.FAULTY[name]
        if solution is attempts.recurses_through_c and sys.platform == "emscripten":
            pytest.skip("recursion through C overflows a browser's stack")
        up_to = "pairs of cells" if problem == 36 else "example"
        failure = practice.check(solution, problem=problem, timeout=AMPLE, up_to=up_to).failures[0]
        assert (failure.kind, failure.step[:5]) == (kind, "Line ")
        assert attempts.CAUSES.get(name, "") in (failure.cause or "")

    def test_a_stuck_loop_that_catches_everything(self):
        solver = attempts.loops_and_catches_everything
        assert not practice.check(solver, problem=37, timeout=0.05, shape="leetcode").correct
        assert sys.exc_info() == (None, None, None), "it would show in every later traceback"

    def test_files_other_problems_watching_and_grading(self, capsys):
        files = [LEARNERS / "sibling_import.py", LEARNERS / "notebook.ipynb"]
        assert practice.grade(files, up_to="examples", timeout=AMPLE)["score"] == [1, 1]
        assert practice.check(LEARNERS / "prints_and_undoes.py", up_to="one blank", timeout=AMPLE)
        assert "symbols" not in sys.modules
        assert practice.check(ladder.Links, timeout=AMPLE, up_to="one cover")
        assert practice.watch(ladder.sets, timeout=AMPLE).placements == 4208
        assert capsys.readouterr().out == ""
        assert "ladder.sets" in str(practice.compare(timeout=0.01))

    def test_each_call_may_sleep_a_little(self, tmp_path, monkeypatch):
        # Only the sleeps asked for may count, and not how late a busy machine wakes the code.
        monkeypatch.setattr("sudoku_dlx.practice._run.guard._LEAST_SHARE", -1.0)
        source = PASTED.replace("        seen =", "        sleep(0.3)\n        seen =")
        (path := tmp_path / "a.py").write_text("from time import sleep" + source)
        assert practice.check(path, up_to="examples", timeout=0.5)

    def test_ctrl_c_is_not_taken_for_a_failure(self):
        def solve(board):
            raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            practice.check(solve)


@needs_processes
def test_a_shortage_does_not_bring_a_file_into_this_process(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(subprocess, "Popen", refuse)
    assert practice.grade(LEARNERS / "two_classes.py")["note"] == [
        "Not judged: Too many open files."
    ]


def test_a_child_that_prints_while_it_starts(tmp_path, monkeypatch):
    chatter = "import sys; print('hello', end='', flush=True); print('and', file=sys.stderr)"
    (tmp_path / "sitecustomize.py").write_text(chatter)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (path := tmp_path / "a.py").write_text(PASTED)
    assert practice.check(path, up_to="examples", timeout=AMPLE)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS takes no such limit")
def test_the_system_takes_the_memory_cap():
    code = "from sudoku_dlx.practice._run.system import cap_memory; print(cap_memory())"
    assert run_python(code).strip() == "True"


def test_a_report_prints_in_any_code_page():
    assert str(practice.check(practice.Solution, up_to="examples", problem=36)).isascii()
