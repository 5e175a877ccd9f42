import io
import json
import sys
import threading
import time

import pytest

import attempts
from attempts import AMPLE, PASTED
from boards import board, line_of, needs_speed, needs_threads, run_python
from command import call
from pictures import pictures
from sudoku_dlx import has_unique_solution, practice, solve
from sudoku_dlx.practice._problems.sudoku import cases

pytestmark = pytest.mark.usefixtures("no_edits")


def givens(failure):
    return sum(cell != "." for row in failure.board for cell in row)


def test_the_reference_passes_both_problems():
    report = practice.check(practice.Solution, timeout=AMPLE)
    assert report.passed
    assert {tier.problem for tier in report.tiers} == {36, 37}
    assert all(tier.cases and tier.seconds and tier.reference_seconds for tier in report.tiers)
    assert {tier.name: tier.cases for tier in report.tiers}["pairs of cells"] == 3240
    assert "Passed all" in str(report)
    assert {t.problem for t in practice.check(practice.Solution(), problem=37).tiers} == {37}


@pytest.mark.parametrize("name", attempts.RIGHT)
@pytest.mark.usefixtures("no_advice")
def test_right_solutions_pass(name, capsys):
    problem, solution = attempts.RIGHT[name]
    assert practice.check(solution, problem=problem, timeout=AMPLE).failures == []
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("name", attempts.FAULTY)
def test_faulty_solutions_are_caught(name):
    problem, kind, solution = attempts.FAULTY[name]
    if solution is attempts.recurses_through_c and sys.platform == "emscripten":
        pytest.skip("recursion through C overflows a browser's stack")
    limit = sys.getrecursionlimit()
    report = practice.check(solution, problem=problem, timeout=AMPLE, shape="leetcode")
    assert len(str(report).splitlines()) <= 32
    assert not report.passed
    assert report.failures[0].kind == kind
    assert len(report.failures) <= 8
    causes = {failure.cause for failure in report.failures} - {None}
    assert [attempts.CAUSES[name] in cause for cause in causes] == [True] * (
        name in attempts.CAUSES
    )
    assert report.advice is None
    assert problem == 36 or all(has_unique_solution(failure.board) for failure in report.failures)
    assert sys.getrecursionlimit() == limit


def test_a_failure_is_shrunk_marked_and_ready_to_paste():
    report = practice.check(attempts.FAULTY["no boxes"][2], problem=36, timeout=AMPLE)
    (failure,) = report.failures
    assert givens(failure) == len(failure.cells) == 2
    assert failure.count > 100
    assert "repeats in a box" in failure.message
    assert json.dumps(failure.board).replace(" ", "") in format(report, "details")
    assert pictures(report)[0].count('class="fault"') == str(failure).count("*") == 2
    assert ">0</text>" in pictures(report)[0], "the message counts rows from 0"


def test_a_solvers_failing_board_has_no_blank_to_spare():
    (failure,) = practice.check(attempts.singles_only, problem=37, timeout=AMPLE).failures
    line, solution = line_of(failure.board), solve(failure.board).to_line()

    def is_solved(line):
        attempts.singles_only(cells := board(line))
        return line_of(cells) == solution

    assert not is_solved(line)
    blanks = [at for at in range(81) if line[at] == "."]
    assert all(is_solved(line[:at] + solution[at] + line[at + 1 :]) for at in blanks)


def test_an_exception_shows_only_the_users_lines_escaped():
    def is_valid(board):
        print("<i>")
        raise ValueError("<b>")

    report = practice.check(is_valid, problem=36, timeout=AMPLE)
    (failure,) = report.failures
    assert 'raise ValueError("<b>")' in failure.message
    assert failure.message.count("File ") == 1
    assert "&lt;b&gt;" in report._repr_html_()
    assert "<i>" not in report._repr_html_()


def test_the_muffled_output_may_outlive_the_real_one(monkeypatch):
    kept = set()

    def is_valid(board):
        kept.add(sys.stdout)
        return True

    with io.TextIOWrapper(io.BytesIO()) as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        practice.check(is_valid, problem=36, timeout=AMPLE)
        assert sys.stdout is stream
    (muffled,) = kept
    muffled.close()  # as collecting it does


@needs_speed
def test_a_slow_solver_is_right_but_too_slow():
    report = practice.check(attempts.naive, problem=37, timeout=0.5)
    assert [failure.kind for failure in report.failures] == ["timeout"]
    assert str(report).startswith("Right, but too slow on these:")
    assert "against backtracking" in str(report).splitlines()[0] or report.tiers[-1].skipped


@needs_threads
@pytest.mark.usefixtures("brief_probes")
def test_an_endless_loop_is_stopped_at_its_first_timeout(capsys):
    threads = threading.active_count()
    report = practice.check(attempts.loops, problem=36, timeout=0.05)
    assert [(failure.kind, failure.count) for failure in report.failures] == [("timeout", 1)]
    assert "endless loop" in str(report)
    assert capsys.readouterr().out == ""
    for thread in threading.enumerate():
        if thread.name == "sudoku-dlx practice":
            thread.join(AMPLE)
    assert threading.active_count() <= threads


def test_costly_failures_are_not_met_on_every_case():
    def recurses(board):
        return recurses(board)

    def slow_and_wrong(board):
        time.sleep(0.02)

    (failure,) = practice.check(recurses, problem=36, timeout=AMPLE).failures
    assert (failure.count, "RecursionError" in failure.message) == (1, True)
    report = practice.check(slow_and_wrong, problem=36, timeout=0.1)
    assert {tier.name: tier.skipped for tier in report.tiers}["pairs of cells"] > 3000


def test_a_loop_that_catches_everything_is_put_to_sleep():
    code = """
import sys, threading, time
import attempts
from sudoku_dlx import practice
report = practice.check(attempts.loops_and_catches_everything, problem=37, timeout=0.05)
while any(frame.f_code.co_name != "wait" for ident, frame in sys._current_frames().items()
          if ident != threading.get_ident()):
    time.sleep(0.01)
print(report.failures[0].kind)
"""
    assert run_python(code, cwd=attempts.__file__.removesuffix("attempts.py")).strip() == "timeout"


@needs_threads
def test_a_thread_that_is_ending_is_sent_no_exception():
    # It may hold a lock of `threading`, and then no thread would ever start again.
    code = """
import threading
from sudoku_dlx.practice._run import thread_guard
may_return, send = threading.Event(), thread_guard.interrupt
def send_late(thread, exception):
    may_return.set()
    thread.join(0.2)
    print(thread.is_alive())
    send(thread, exception)
thread_guard.interrupt = send_late
thread_guard.ThreadGuard(owns_process=False).call(may_return.wait, 0.01, id)
"""
    assert set(run_python(code).split()) == {"True"}


@needs_threads
def test_tracing_never_starts_again_in_the_callers_thread():
    # A time-out can leave one in a traceback, which any thread may then free.
    code = """
import sys, threading
from sudoku_dlx.practice._run.trace_guard import Rearming
left = []
make = lambda: left.append(Rearming(lambda *_: None, sys._getframe(), None))
thread = threading.Thread(target=make)
thread.start()
thread.join()
left.clear()
print(sys.gettrace())
"""
    assert run_python(code).strip() == "None"


@pytest.mark.usefixtures("brief_loading")
def test_files(tmp_path):
    path = tmp_path / "solution.py"
    path.write_text(PASTED)
    assert practice.check(path, timeout=AMPLE).passed
    assert call("practice", path, "--timeout", AMPLE)[0] == 0
    path.write_text(PASTED.replace("~c", "r + 9"))
    status, lines, _ = call("practice", path, "--timeout", AMPLE)
    assert status == 1
    assert any("repeats in a column" in line for line in lines)
    for source, kind in [
        ("def f(:", "exception"),
        ("exit()", "exception"),
        ("while 1: 0", "timeout"),
    ]:
        path.write_text(source)
        assert practice.check(str(path), timeout=0.5).failures[0].kind == kind
    assert call("practice", tmp_path / "missing.py")[0] == 2


def test_wrong_calls():
    with pytest.raises(ValueError, match="pass problem=36"):
        practice.check(lambda board: True)
    with pytest.raises(TypeError, match="no solveSudoku in BitMasks"):
        practice.check(attempts.BitMasks, problem=37)
    for wrong in ({"problem": 35}, {"timeout": 0}):
        with pytest.raises(ValueError, match="must be"):
            practice.check(practice.Solution, **wrong)


@pytest.mark.parametrize("seed", [0, 1, -5])
def test_cases_are_seeded_and_legal(seed):
    tiers = cases.solver_tiers(seed)
    assert tiers == cases.solver_tiers(seed) != cases.solver_tiers(seed + 1)
    assert all(has_unique_solution(line) for lines in tiers.values() for line in lines)
    assert {line.count(".") for line in tiers["17 clues"]} == {64}
    assert cases.validator_tiers(seed) == cases.validator_tiers(seed)
