"""Ctrl-C, other threads and the interpreter's exit all get their turn during a long call."""

import _thread
import signal
import subprocess
import sys
from itertools import chain, repeat, starmap

import numpy as np
import pandas as pd
import pytest

from boards import EXAMPLE, HARD, SOLVED, board, run_python
from sudoku_dlx import BoardError, Grid, Status, count_solutions, generate, solve_many, solve_sudoku

# Each would run for ever, or for hours, if Ctrl-C did not end it.
ENDLESS = [
    "count_solutions(EMPTY)",
    "count_solutions(EMPTY, engine='dlx')",
    "count_solutions(Variant(cages=[(3, [(0, 0), (0, 1)])]))",
    "count_solutions(Variant(box=(5, 5), cages=[(3, [(0, 0), (0, 1)])]), engine='dlx')",
    "count_solutions(Variant(box=(5, 5), clues=[('sandwich', [(0, c) for c in range(25)], 150)]))",
    "generate_variant(Variant(box=(5, 5)), seed=1)",
    "deque(solutions(EMPTY), maxlen=0)",
    "solve_many(repeat(HARD), unique=True, threads=1)",
    "solve_many(repeat(HARD), unique=True, threads=3)",
    "ExactCover([[a, b] for a in range(101) for b in range(a)]).count(threads=1)",
    "ExactCover([[a, b] for a in range(101) for b in range(a)]).count(threads=3)",
    "ExactCover([[a, b] for a in range(41) for b in range(a)]).solve()",
    "ExactCover([[a, b] for a in range(41) for b in range(a)]).cheapest([1] * 820)",
    "ExactCover([[a, b] for a in range(41) for b in range(a)], times={0: 3}).solve()",
    "list(ExactCover([[a, b] for a in range(41) for b in range(a)]).solutions())",
    "count_solutions([[0] * 16] * 16)",
    "rate_many([HARD] * 10**6)",
    "canonical_many(repeat(solve(HARD)), threads=2)",
    "grade_many(repeat(HARD), repeat('no idea'))",
    "generate_many(10**9, difficulty='hard')",
    "list(map(rate, repeat(HARD)))",
    "while True: solve_many(['1' * 80] * 1_000_000)",
    "ExactCover([[a, b] for a in range(41) for b in range(a)]).trace(limit=10)",
    "list(read_puzzles(io.BytesIO(gzip.compress(b'\\n' * 10**7) * 10**4)))",
    "Grid(gzip.compress(b'\\n' * 10**7) * 10**4)",
    "list(read_puzzles(SimpleNamespace(read=b'#\\n'.__mul__)))",
]


@pytest.mark.skipif(sys.platform == "win32", reason="needs setitimer")
@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_ends_the_call_and_leaves_the_interpreter_usable(call):
    code = f"""
import gzip, io, signal
from collections import deque
from itertools import repeat
from types import SimpleNamespace
from sudoku_dlx import *
from sudoku_dlx.exact_cover import ExactCover
EMPTY, HARD = "." * 81, {HARD!r}
signal.signal(signal.SIGALRM, signal.default_int_handler)
try:
    # Inside, since a busy machine may deliver it before the next line.
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    {call}
except KeyboardInterrupt:
    print(solve_many([{EXAMPLE!r}] * 200, threads=2)[-1].to_line())
"""
    assert run_python(code).strip() == SOLVED


@pytest.mark.parametrize("call", ["count_solutions('.' * 81)", f"solve_many(repeat({HARD!r}))"])
def test_other_threads_run_meanwhile(call):
    code = f"""
import os, threading, time
from itertools import repeat
from sudoku_dlx import *
def other():
    time.sleep(0.1)
    print("ran", flush=True)
    os._exit(0)
threading.Thread(target=other).start()
{call}
"""
    assert run_python(code).strip() == "ran"


class AlarmError(Exception):
    """What a program's own signal handler might raise."""


@pytest.fixture(params=[KeyboardInterrupt, AlarmError])
def interruption(request):
    """The exception that SIGINT raises during the test."""

    def handle(*_):
        raise request.param

    usual = signal.signal(signal.SIGINT, handle)
    yield request.param
    signal.signal(signal.SIGINT, usual)


MALFORMED = {
    "short text": "1" * 80,
    "short bytes": b"1" * 80,
    "lone surrogate": "\ud800",
    "missing": None,
    "pd.NA": pd.NA,
    "number": 53007,
    "no sequence": object(),
    "too few rows": board(EXAMPLE)[:8],
    "no row": [*board(EXAMPLE)[:8], None],
    "bad cell": ["x"] * 81,
    "cell out of range": [2**70] * 81,
    "cell with a long repr": [1, [0] * 99] + [0] * 79,
    "mixed givens": [1, "2"] + [0] * 79,
    "mixed blanks": [-1] + [0] * 80,
    "array": np.full(81, 0.5),
    "huge array": np.zeros(999),
    "frame": pd.DataFrame([[1]]),
    "other size": [[0] * 4] * 4,
}


@pytest.mark.parametrize("row", MALFORMED.values(), ids=MALFORMED)
def test_a_signal_is_not_lost_among_malformed_rows(row, interruption):
    assert solve_many([row]).status == [Status.MALFORMED]
    # This runs no bytecode, so the signal is still pending when the first row is read.
    signalling = filter(None, starmap(_thread.interrupt_main, [()]))
    with pytest.raises(interruption):
        solve_many(chain(signalling, repeat(row, 100)))


def signalled_in(method, **others):
    """An object that gets a signal during the first call of one of its methods."""
    signals = [signal.SIGINT]

    def call(*_):
        if signals:
            signal.raise_signal(signals.pop())
        return "" if method == "__repr__" else 0

    return type("Odd", (), {**others, method: property(call) if method == "size" else call})()


PROBES = [
    lambda: solve_many(signalled_in("__len__", __iter__=lambda _: iter([]))),
    lambda: solve_many([[signalled_in("__repr__")] * 81]),
    lambda: solve_many([[signalled_in("__index__")] * 81]),
    lambda: solve_many([signalled_in("size", tolist=list)]),
    lambda: solve_many([], threads=signalled_in("__index__")),
    lambda: solve_sudoku(signalled_in("__getattr__")),
    lambda: count_solutions(EXAMPLE, limit=signalled_in("__index__")),
    lambda: generate(seed=signalled_in("__index__")),
    lambda: Grid(EXAMPLE, box=(3, signalled_in("__index__"))),
    lambda: Grid(EXAMPLE)[0, signalled_in("__index__")],
    pytest.param(
        lambda: solve_many(signalled_in("__buffer__", __iter__=lambda _: iter([]))),
        marks=pytest.mark.skipif(sys.version_info < (3, 12), reason="needs __buffer__"),
    ),
]


@pytest.mark.parametrize("call", PROBES, ids=range(len(PROBES)))
def test_a_signal_is_not_lost_in_a_callers_method(call, interruption):
    with pytest.raises(interruption):
        call()


def test_a_broken_repr_is_not_taken_for_a_signal():
    broken = type("Broken", (), {"__repr__": lambda _: 1 / 0})()
    with pytest.raises(BoardError, match=r"board\[0\] is a value of type Broken"):
        Grid([broken] * 81)


ON_A_DAEMON = [
    "list(read_puzzles(SimpleNamespace(read=lambda _: time.sleep(0.001) or '#\\n')))",
    "count_solutions('.' * 81)",
    "solve_many(repeat(HARD), threads=2)",
    "solve_many(repeat([2**70] * 81))",
    "solve_many(repeat([2**40] * 81))",
    "solve_many(repeat(SimpleNamespace(tolist=lambda: time.sleep(0.001))))",
    "solve_many(HARD for _ in repeat(0))",
    "solve_many(time.sleep(0.001) for _ in repeat(0))",
    "generate_many(10**9, difficulty='hard', threads=2)",
    "ExactCover([[a, b] for a in range(101) for b in range(a)]).count(threads=2)",
]


@pytest.mark.parametrize("call", ON_A_DAEMON)
def test_the_interpreter_exits_quietly_during_a_call_on_a_daemon_thread(call):
    code = f"""
import sys, threading, time
from itertools import repeat
from types import SimpleNamespace
from sudoku_dlx import *
from sudoku_dlx.exact_cover import ExactCover
HARD = {HARD!r}
class SlowToGo:
    # Holds the exit open, so that the thread meets it.
    # It spins, since sleeping (on Windows) and waiting for a lock fail once the exit has begun.
    def __del__(self, now=time.monotonic):
        end = now() + 0.2
        while now() < end:
            pass
sys.modules["slow_to_go"] = SlowToGo()
threading.Thread(target=lambda: {call}, daemon=True).start()
time.sleep(0.1)
"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")
