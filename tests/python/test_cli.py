import os
import signal
import subprocess
import sys

import pytest

from boards import CLASHING, EXAMPLE, SOLVED, TWO_SOLUTIONS, UNSOLVABLE
from sudoku_dlx import Grid, generate_many

COMMAND = [sys.executable, "-m", "sudoku_dlx"]
MIXED = "\n".join([EXAMPLE, EXAMPLE[:79], TWO_SOLUTIONS, UNSOLVABLE, CLASHING])
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


def run(*arguments, stdin=""):
    command = [*COMMAND, *map(str, arguments)]
    result = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in result.stderr
    return result.returncode, result.stdout.splitlines(), result.stderr


def test_arguments_files_and_standard_input(tmp_path):
    (tmp_path / "a.csv").write_text(f"a,b\n{CLASHING},{EXAMPLE}\n")
    assert run("solve", EXAMPLE) == (0, [SOLVED], "")
    assert run("solve", "--column", "b", tmp_path / "a.csv") == (0, [SOLVED], "")
    assert run("solve", EXAMPLE, "-", stdin=str(Grid(EXAMPLE))) == (0, [SOLVED] * 2, "")
    assert run("solve", stdin=f"{EXAMPLE}\n" * 70_000) == (0, [SOLVED] * 70_000, "")


def test_rows_stay_aligned():
    words = ["malformed", "multiple", "unsolvable", "conflict"]
    complaint = "sudoku-dlx: standard input: line 2, column 1: found 79 cells, expected 81\n"
    assert run("check", stdin=MIXED) == (1, ["unique", *words], complaint)
    assert run("solve", "--unique", stdin=MIXED) == (1, [SOLVED, *words], complaint)
    assert run("solve", TWO_SOLUTIONS)[0] == 0


def test_other_sizes():
    assert run("solve", "--box", "2x2", stdin="12343412214343..") == (0, ["1234341221434321"], "")
    assert run("check", "--box", "2x2", stdin="." * 16)[:2] == (1, ["multiple"])
    assert "pass --box 2x2" in run("solve", stdin="12343412214343..")[2]


def test_wrong_calls_and_unreadable_files(tmp_path):
    for arguments in ([], ["solve", "--threads", "0"], ["solve"], ["solve", tmp_path]):
        assert run(*arguments)[:2] == (2, [])
    status, lines, complaint = run("solve", "missing.txt", EXAMPLE)
    assert (status, lines) == (2, [SOLVED])
    assert "missing.txt: No such file" in complaint
    assert run("solve", stdin=EXAMPLE + "\n" + "[" * 99)[:2] == (2, [SOLVED])


@posix_only
@pytest.mark.parametrize("ending", ["closed pipe", "ctrl-c"])
def test_no_traceback_when_cut_short(ending, tmp_path):
    (tmp_path / "many.txt").write_text(f"{EXAMPLE}\n" * 100_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell starts background jobs with SIGINT ignored, and a child would inherit that.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*COMMAND, "solve", tmp_path / "many.txt"], **pipes) as process:
        assert process.stdout.readline().decode().strip() == SOLVED
        if ending == "ctrl-c":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (130 if ending == "ctrl-c" else 141)


@posix_only
def test_a_single_puzzle_is_a_grid_on_a_terminal():
    screen, terminal = os.openpty()
    subprocess.run([*COMMAND, "solve", EXAMPLE], stdout=terminal, check=True)
    shown = b""
    while shown.count(b"\n") < 13:
        shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert shown.decode().splitlines() == str(Grid(SOLVED)).splitlines()


def test_rate_and_explain():
    words = ["malformed", "multiple", "unsolvable", "conflict"]
    assert run("rate", stdin=MIXED)[:2] == (1, ["1.2\teasy\thidden single", *words])
    status, (steps, *rest), _ = run("explain", stdin=MIXED)
    assert (status, steps.count(", so "), rest) == (1, EXAMPLE.count("."), words)


def test_generate():
    expected = generate_many(3, seed=4, symmetry="mirror", difficulty="hard")
    flags = ["--seed", 4, "--symmetry", "mirror", "--difficulty", "hard"]
    assert run("generate", "--count", 3, *flags) == (0, [grid.to_line() for grid in expected], "")
    assert run("generate", *flags)[1] == [expected[0].to_line()]
    assert run("generate", "--size", 7)[0] == 2
    assert run("generate", "--size", 16, "--timeout", 0)[0] == 1
