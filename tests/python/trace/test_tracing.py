import copy
import json
import pickle
import re
from itertools import combinations

import pytest

import attempts
from attempts import AMPLE
from boards import CLASHING, EMPTY, EXAMPLE, HARD, SOLVED, UNSOLVABLE
from command import run
from sudoku_dlx import Grid, UnsolvableError, _native, practice, solve, trace
from sudoku_dlx.exact_cover import Colored, ExactCover
from sudoku_dlx.practice import ladder

# The example of Knuth's paper.
KNUTH = {"a": "CEF", "b": "ADG", "c": "BCF", "d": "AD", "e": "BG", "f": "DEG"}


def data_of(html):
    return json.loads(re.search(r'json">(.*?)</script>', html)[1])


def test_leetcodes_example_needs_no_guess():
    recorded = trace(EXAMPLE)
    totals = recorded.placements, recorded.backtracks, recorded.guesses, recorded.outcome
    assert (totals, len(recorded), recorded.truncated) == ((51, 0, 0, "solved"), 51, False)
    assert (recorded.grid_at(0), recorded.grid_at(51)) == (Grid(EXAMPLE), Grid(SOLVED))
    assert recorded.grid_at(51).givens == Grid(EXAMPLE)
    assert str(recorded[0]) == "r5c5 has one digit left, so r5c5 is 5."
    assert repr(recorded) == "<Trace, solved: 51 placements, 0 backtracks, 0 guesses>"


def places_for(item, cells):
    """The options that an item has on a board, worked out from the rules."""
    kind, first, second = item
    keys = {
        "row": lambda r, c: r,
        "column": lambda r, c: c,
        "box": lambda r, c: r // 3 * 3 + c // 3,
    }
    return [
        (r, c, int(digit))
        for r, c in attempts.CELLS
        if cells[r][c] == "."
        for digit in attempts.options(cells, r, c)
        if (
            (r, c) == (first, second)
            if kind == "cell"
            else (keys[kind](r, c), int(digit)) == (first, second)
        )
    ]


@pytest.mark.parametrize("line", [HARD, EMPTY, UNSOLVABLE])
def test_every_move_is_true_and_is_the_engines_own(line):
    recorded, cells, path = trace(line), Grid(line).to_board(), []
    for move in recorded:
        row, col, digit = move.option
        if move.kind == "place":
            options = places_for(move.item, cells)
            assert (move.option in options, len(options)) == (True, move.choices)
            path.append(move.option)
        else:
            assert path.pop() == move.option
        cells[row][col] = str(digit) if move.kind == "place" else "."
    assert recorded.placements == _native.effort(line, "links")[2]
    assert recorded.guesses == sum(move.kind == "place" and move.choices > 1 for move in recorded)
    assert Grid(cells) == (Grid(line) if line == UNSOLVABLE else solve(line, engine="links"))


def test_limits_time_outs_and_dead_ends():
    whole, cut = trace(HARD), trace(HARD, limit=10)
    assert (list(cut), cut.truncated, cut.placements) == (whole[:10], True, whole.placements)
    assert any(re.match(r".* has no .* left.*, so erase", str(move)) for move in whole)
    assert ExactCover(combinations(range(41), 2)).trace(timeout=0.02).outcome == "timeout"
    assert (trace(UNSOLVABLE).outcome, trace(CLASHING).outcome) == ("unsolvable",) * 2
    assert "givens clash" in repr(trace(CLASHING))
    assert "r1c9 has no digit left" in repr(trace("12345678" + "." * 9 + "9" + "." * 63))
    with pytest.raises(IndexError, match="10 kept"):
        cut.grid_at(11)
    with pytest.raises(ValueError, match="limit must be 0 or more"):
        trace(HARD, limit=-1)


def test_exact_cover_names_its_options_and_items():
    problem = ExactCover(KNUTH)
    recorded = problem.trace()
    kept = [move.option for move in recorded if move.kind == "place"][-3:]
    assert sorted(kept) == problem.solve() == ["a", "d", "e"]
    assert all(move.item in KNUTH[move.option] for move in recorded)
    assert list(pickle.loads(pickle.dumps(problem)).trace()) == list(recorded)
    with pytest.raises(TypeError, match="no grid"):
        recorded.grid_at(0)
    for part in ExactCover(combinations(range(6), 2)).split(3):
        assert sorted(move.option for move in part.trace()) == part.solve()


def test_a_problem_pickles_even_if_its_items_do_not():
    problem = pickle.loads(pickle.dumps(ExactCover([[lambda: 0]])))
    assert problem.trace()[0].item == 0


def test_the_matrix_is_shown_only_when_small_with_what_each_move_hid():
    options = [["p", Colored("x", 1)], ["q", Colored("x", 2)], ["q", Colored("x", 1)], ["q", "x"]]
    data = data_of(ExactCover(options, secondary=["x"]).trace().to_html())
    assert [move[-1] for move in data["moves"]] == [[0, 1, 3], [2]]
    assert len(data_of(trace([0] * 16).to_html())["matrix"]["rows"]) == 64
    assert data_of(trace(EXAMPLE).to_html())["matrix"] is None


def test_notebook_output_is_cut_to_a_megabyte_and_labels_stay_text():
    recorded = ExactCover(combinations(range(17), 2)).trace(limit=500_000)
    html = recorded._repr_html_()
    assert len(html.encode()) < 1_000_000
    assert f"Only the first {len(data_of(html)['order']):,} moves" in html
    assert "</script><b>" not in ExactCover({"</script><b>": ["<b>"]}).trace().to_html()


def test_watching_plain_backtracking():
    recorded = practice.watch(attempts.naive, timeout=AMPLE)
    assert (recorded.placements, recorded.backtracks, recorded.guesses) == (4208, 4157, None)
    assert (recorded.outcome, recorded.grid_at(len(recorded))) == ("solved", Grid(SOLVED))
    first = recorded[0]
    assert (first.option, first.item, first.choices, str(first)) == (
        (0, 2, 1),
        None,
        None,
        "Write 1 in board[0][2].",
    )
    assert len(practice.watch(ladder.sets, limit=5, timeout=AMPLE)) == 5
    assert practice.watch(ladder.dancing_links, timeout=AMPLE).placements == 51


def test_a_solver_that_fails_still_gives_its_trace(tmp_path):
    def raises(board):
        board[0][2] = "1"
        board[0][-7] = 2
        raise KeyError("oops")

    recorded = practice.watch(raises)
    assert [(move.kind, move.option[2]) for move in recorded] == [
        ("place", 1),
        ("undo", 1),
        ("place", 2),
    ]
    assert (recorded.outcome, "oops" in repr(recorded)) == ("exception", True)
    assert practice.watch(attempts.never_undoes).outcome == "wrong"
    (tmp_path / "a.py").write_text("def solve(board):\n  board[0][2] = '4'\n  while True: pass")
    recorded = practice.watch(tmp_path / "a.py", timeout=0.5, function="solve")
    assert (recorded.outcome, len(recorded)) == ("timeout", 1)
    with pytest.raises(UnsolvableError):
        practice.watch(raises, UNSOLVABLE)


def copies_back(board):
    work = copy.deepcopy(board)
    assert type(work) is type(work[0]) is list
    attempts.naive(work)
    for r, c in attempts.CELLS:
        board[r][c] = work[r][c]


@pytest.mark.parametrize("solver", [copies_back, attempts.new_rows, practice.Solution])
def test_a_solver_that_works_on_a_copy_is_told_so(solver):
    recorded = practice.watch(solver, timeout=AMPLE)
    assert (recorded.outcome, recorded.placements) == ("solved", 51)
    assert "only at the end" in repr(recorded)
    assert "only at the end" not in repr(practice.watch(attempts.tightest_first, timeout=AMPLE))


def test_the_command(tmp_path):
    status, lines, _ = run("trace", EXAMPLE, UNSOLVABLE, "--html", tmp_path / "a.html")
    assert (status, lines[0]) == (1, "solved: 51 placements, 0 backtracks, 0 guesses")
    assert lines[1].startswith("unsolvable: ")
    assert (tmp_path / "a.html").read_text("utf-8") == trace(EXAMPLE).to_html()
    assert run("trace", EXAMPLE, "--html", tmp_path)[0] == 2
