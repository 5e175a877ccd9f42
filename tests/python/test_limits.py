"""Oversized input ends in an exception or a shorter result, and users' text stays text."""

import sys
from itertools import repeat

import pytest

from boards import EXAMPLE, run_python
from command import run
from sudoku_dlx import Columns, Variant, generate_many, has_unique_solution, practice, sheet

CAPPED = """
import resource
# Free-threaded Python reserves a gigabyte of addresses as it starts.
at_start = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (at_start + (1 << 30),) * 2)
from itertools import combinations
from sudoku_dlx.exact_cover import ExactCover
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


@linux_only
def test_a_trace_keeps_a_million_moves_at_most():
    code = "trace = ExactCover(combinations(range(17), 2)).trace(limit=10**9)\n"
    assert run_python(CAPPED + code + "print(len(trace), trace.truncated)") == "1000000 True\n"


@linux_only
def test_a_huge_split_gives_fewer_parts():
    code = "print(len(ExactCover(combinations(range(400), 2)).split(10**9)))"
    assert run_python(CAPPED + code) == f"{2**26 // (1 + 400 + 400 * 399)}\n"


def test_too_many_puzzles_are_refused_and_a_billion_start():
    with pytest.raises(ValueError, match="count is above the limit of 1,000,000,000"):
        generate_many(10**12)
    with pytest.raises(TimeoutError):
        generate_many(10**9, timeout=0.05)
    assert run("generate", "--count", 10**12)[0] == 2


def test_endless_collections_are_refused():
    with pytest.raises(ValueError, match="limit of 100,000 puzzles"):
        sheet(repeat(EXAMPLE))
    with pytest.raises(ValueError, match="boards has a limit of 100,000"):
        practice.check(practice.Solution, boards=repeat(EXAMPLE))


@pytest.mark.parametrize(("name", "mebibytes"), [("a.ipynb", 64), ("a.py", 4)])
def test_a_huge_file_is_not_judged(name, mebibytes, tmp_path):
    with open(tmp_path / name, "wb") as file:
        file.truncate((mebibytes << 20) + 1)
    with pytest.raises(ValueError, match=f"{name} is larger than the limit of {mebibytes} MiB"):
        practice.check(tmp_path / name)


def test_proving_uniqueness_takes_a_timeout():
    with pytest.raises(TimeoutError):
        has_unique_solution(Variant(box=(4, 6), rules=["disjoint-groups"]), timeout=0)
    assert has_unique_solution(EXAMPLE, timeout=60)
    with pytest.raises(ValueError, match="timeout must be"):
        has_unique_solution(EXAMPLE, timeout=-1)


@pytest.mark.skipif(sys.platform == "win32", reason="no file's name may hold an escape code")
def test_escape_codes_in_a_files_name_are_spelt_out(tmp_path):
    (path := tmp_path / "a\x1b[2J.py").write_text("def solve(board): raise KeyError")
    judging = "practice", path, "--function", "solve"
    calls = [("solve", path), ("solve", f"{path}x"), judging, ("rate", "--\x1b[2J")]
    for call in calls:
        _, lines, errors = run(*call)
        assert "\\x1b[2J" in str.join("", [*lines, errors])
        assert "\x1b" not in str.join("", [*lines, errors])


def test_escape_codes_in_a_class_or_a_column_are_spelt_out():
    named = type("\x1b[2J", (), {"isValidSudoku": lambda self, board: True})
    for shown in (practice.check(named, problem=36), Columns(name=["\x1b[2J"])):
        assert "\\x1b[2J" in str(shown)
        assert "\x1b" not in str(shown)
    with pytest.raises(TypeError, match=r"\\x1b"):
        practice.check(named, problem="links")
