import contextlib
import copy
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import combinations

import pytest

from boards import (
    CLASHING,
    EMPTY,
    EXAMPLE,
    HARD,
    SOLVED,
    UNSOLVABLE,
    board,
    int_board,
    line_of,
    needs_threads,
    rows,
    run_python,
    solves,
)
from sudoku_dlx import (
    BoardError,
    Conflict,
    ConflictError,
    Grid,
    UnsolvableError,
    _native,
    is_valid_sudoku,
    solve,
    solve_sudoku,
)


def changed(nested, row, col, value):
    nested[row][col] = value
    return nested


def test_examples():
    assert is_valid_sudoku(board(EXAMPLE)) is True
    assert is_valid_sudoku(board(CLASHING)) is False
    assert is_valid_sudoku(board(UNSOLVABLE)) is True


def test_every_pair_of_cells():
    for a, b in combinations(range(81), 2):
        cells = list(EMPTY)
        cells[a] = cells[b] = str((a + b) % 9 + 1)
        peers = a // 9 == b // 9 or a % 9 == b % 9 or (a // 27, a % 9 // 3) == (b // 27, b % 9 // 3)
        assert is_valid_sudoku(board("".join(cells))) is not peers


def test_fills_the_callers_own_rows(engine):
    puzzle = board(EXAMPLE)
    own_rows = list(puzzle)
    assert solve_sudoku(puzzle, engine=engine) is None
    assert own_rows == board(SOLVED)
    assert all(a is b for a, b in zip(puzzle, own_rows, strict=True))


def test_the_default_engine_searches_the_links():
    assert _native.effort(HARD, "dlx")[2] > 20
    assert _native.effort(HARD, "auto")[2] == 0
    # The engines fill the empty board differently, which shows which one a call used.
    default, links, auto = board(EMPTY), board(EMPTY), board(EMPTY)
    solve_sudoku(default)
    solve_sudoku(links, engine="dlx")
    solve_sudoku(auto, engine="auto")
    assert default == links != auto


@pytest.mark.parametrize("blank", [".", "0", "", 0, None])
def test_string_boards_take_any_blank(blank):
    puzzle = [[blank if c == "." else str(int(c)) for c in row] for row in rows(EXAMPLE)]
    solve_sudoku(puzzle)
    assert puzzle == board(SOLVED)


@pytest.mark.parametrize(("blank", "filled"), [(0, int_board), (None, int_board), (".", board)])
def test_int_boards(blank, filled):
    puzzle = [[cell or blank for cell in row] for row in int_board(EXAMPLE)]
    solve_sudoku(puzzle)
    assert puzzle == filled(SOLVED)


def test_other_things_that_can_be_filled():
    np = pytest.importorskip("numpy")
    flat, array_rows = list(EXAMPLE), [np.array(row) for row in int_board(EXAMPLE)]
    in_tuple, nones = tuple(board(EXAMPLE)), [[None] * 9 for _ in range(9)]
    for puzzle in (flat, array_rows, in_tuple, nones):
        solve_sudoku(puzzle)
    assert "".join(flat) == line_of(array_rows) == line_of(in_tuple) == SOLVED
    assert solves("".join(map("".join, nones)), EMPTY)


@pytest.mark.parametrize("dtype", ["u1", ">i4", "f8", "U1", "S1", "O"])
def test_arrays_are_filled_in_place(dtype):
    np = pytest.importorskip("numpy")
    whole = np.zeros((18, 9), dtype)
    view = whole[::-2].T
    view[:] = int_board(EXAMPLE)
    solve_sudoku(view)
    assert (view == np.array(int_board(SOLVED)).astype(dtype)).all()
    assert (whole[::2] == np.zeros((9, 9), dtype)).all()


FAILURES = [
    (board(EXAMPLE)[:8], BoardError, "has 8 rows, expected 9"),
    ([], BoardError, "has 0 items"),
    ([*board(EXAMPLE)[:8], ["."] * 10], BoardError, r"board\[8\] has 10 cells, expected 9"),
    ([*board(EXAMPLE)[:8], None], BoardError, r"board\[8\] is None, expected a row"),
    *(
        (changed(board(EXAMPLE), 2, 4, bad), BoardError, r"board\[2\]\[4\] is .*, expected a digit")
        for bad in ["x", "10", " ", "５", "\ud800", True, 1.5, 10, -1, 256, 10**5000, [], object]
    ),
    (changed(board(EXAMPLE), 2, 4, 4), BoardError, r"board\[2\]\[4\] is 4 but board\[0\]\[0\]"),
    ([["."] * 9] * 9, BoardError, r"board\[0\] and board\[1\] are one and the same list"),
    ([[0] * 9] * 9, BoardError, "one and the same list"),
    ([["."] * 4 for _ in range(4)], BoardError, "only 9x9 boards, and this one is 4x4"),
    (board(CLASHING), ConflictError, r"8 is in one column at board\[0\]\[0\] and board\[3\]\[0\]"),
    (board(UNSOLVABLE), UnsolvableError, r"no solution: .*board\[\d\]\[\d\]"),
    (board("12345678" + "." * 9 + "9" + "." * 63), UnsolvableError, r"fits at board\[0\]\[8\]"),
    (rows(EXAMPLE), TypeError, r"board\[0\] is of type str; solve\("),
    ([*board(EXAMPLE)[:8], tuple(EXAMPLE[72:])], TypeError, r"board\[8\] is of type tuple"),
    (tuple(EXAMPLE), TypeError, r"solve\("),
    (EXAMPLE, TypeError, r"solve\("),
    (Grid(EXAMPLE), TypeError, r"solve\("),
    (None, TypeError, "NoneType"),
]


@pytest.mark.parametrize(("puzzle", "error", "message"), FAILURES, ids=range(len(FAILURES)))
def test_a_failure_names_its_cause_and_changes_nothing(puzzle, error, message, engine):
    before = copy.deepcopy(puzzle)
    with pytest.raises(error, match=message) as raised:
        solve_sudoku(puzzle, engine=engine)
    assert type(raised.value) is error
    assert puzzle == before


def test_arrays_that_cannot_be_filled():
    np = pytest.importorskip("numpy")
    frozen = np.array(int_board(EXAMPLE))
    frozen.flags.writeable = False
    for array in (frozen, np.array(rows(EXAMPLE))):
        with pytest.raises(TypeError, match=r"solve\("):
            solve_sudoku(array)
    with pytest.raises(BoardError, match="share their memory"):
        solve_sudoku(np.lib.stride_tricks.as_strided(np.zeros(9, "u1"), (9, 9), (0, 1)))


def test_a_conflict_error_lists_the_conflicts():
    with pytest.raises(ConflictError) as raised:
        solve_sudoku(board(CLASHING))
    assert raised.value.conflicts == [
        Conflict(8, "column", 0, ((0, 0), (3, 0))),
        Conflict(8, "box", 0, ((0, 0), (2, 2))),
    ]


def test_the_validator_takes_any_form_but_raises_on_a_malformed_one():
    assert all(map(is_valid_sudoku, [EXAMPLE, rows(EXAMPLE), Grid(EXAMPLE), [["."] * 9] * 9]))
    with pytest.raises(BoardError):
        is_valid_sudoku(changed(board(CLASHING), 8, 8, "x"))
    with pytest.raises(ValueError, match="engine must be"):
        solve_sudoku(board(EXAMPLE), engine="fast")


def test_validating_allocates_no_python_memory():
    puzzle = board(EXAMPLE)
    is_valid_sudoku(puzzle)
    tracemalloc.start()
    is_valid_sudoku(puzzle)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak == 0


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_references_and_memory_stay_flat_over_a_million_calls():
    code = f"""
import sys
from sudoku_dlx import *
puzzle, sparse = Grid({EXAMPLE!r}).to_board(), Grid({SOLVED[:54] + "." * 27!r}).to_board()
clashing, board = Grid({CLASHING!r}).to_board(), Grid({EXAMPLE!r}).to_board()
def calls(count):
    for call in range(count):
        for row, cells in zip(board, puzzle if call % 10 else sparse):
            row[:] = cells
        is_valid_sudoku(board)
        solve_sudoku(board)
        if call % 100 == 0:
            try: solve_sudoku(clashing)
            except ConflictError: pass
def measure():
    pages = int(open("/proc/self/statm").read().split()[1])
    return pages, sum(map(sys.getrefcount, [board, clashing, *board, *clashing, *".123456789"]))
calls(10_000)
before = measure()
calls(1_000_000)
print(*(now - then for now, then in zip(measure(), before)))
"""
    pages, references = map(int, run_python(code).split())
    assert pages < 100
    assert references == 0


@needs_threads
def test_a_board_changed_by_another_thread_gives_an_error_or_the_right_answer():
    shared, done, verdicts, solved = board(HARD), threading.Event(), [], []
    solution = board(solve(HARD).to_line())

    def meddle():
        while not done.is_set():
            fresh = board(HARD)
            shared[:] = fresh
            cells = fresh[4].copy()
            fresh[4].clear()
            fresh[4].extend(cells)

    def use():
        while len(solved) < 300:
            own_rows = list(shared)
            with contextlib.suppress(BoardError, IndexError):
                verdicts.append(is_valid_sudoku(own_rows))
                solve_sudoku(own_rows)
                solved.append(own_rows)

    with ThreadPoolExecutor(4) as pool:
        meddler, users = pool.submit(meddle), [pool.submit(use) for _ in range(3)]
        wait(users)
        done.set()
    for thread in (meddler, *users):
        thread.result()
    assert set(verdicts) == {True}
    for own_rows in solved:
        assert own_rows[:4] + own_rows[5:] == solution[:4] + solution[5:]
        # The meddler may have put the blanks back, but no cell may hold a wrong digit.
        assert all(
            cell in (".", right) for cell, right in zip(own_rows[4], solution[4], strict=False)
        )
