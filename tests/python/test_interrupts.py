"""Every call here would run for ever, or for hours, if Ctrl-C did not end it."""

import sys

import pytest

from boards import EXAMPLE, HARD, SOLVED, run_python

ENDLESS = [
    "count_solutions(EMPTY)",
    "count_solutions(EMPTY, engine='dlx')",
    "deque(solutions(EMPTY), maxlen=0)",
    "solve_many(repeat(HARD), unique=True, threads=1)",
    "solve_many(repeat(HARD), unique=True, threads=3)",
    "ExactCover([[n // 2] for n in range(200)]).count(threads=1)",
    "ExactCover([[n // 2] for n in range(200)]).count(threads=3)",
    "ExactCover([[a, b] for a in range(41) for b in range(a)]).solve()",
    "list(ExactCover([[a, b] for a in range(41) for b in range(a)]).solutions())",
    "count_solutions([[0] * 16] * 16)",
    "generate_many(10**9, difficulty='hard')",
    "list(map(rate, repeat(HARD)))",
    "list(read_puzzles(SimpleNamespace(read=b'#\\n'.__mul__)))",
]


@pytest.mark.skipif(sys.platform == "win32", reason="needs setitimer")
@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_ends_the_call_and_leaves_the_interpreter_usable(call):
    code = f"""
import signal
from collections import deque
from itertools import repeat
from types import SimpleNamespace
from sudoku_dlx import *
from sudoku_dlx.exact_cover import ExactCover
EMPTY, HARD = "." * 81, {HARD!r}
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.1)
try:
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
