import pickle
import pickletools
from pathlib import Path

import pytest

from boards import CLASHING, EXAMPLE, HARD, TWO_SOLUTIONS, UNSOLVABLE
from sudoku_dlx import Batch, Grid, conflicts, explain, hint, practice, rate, solve, solve_many
from sudoku_dlx.exact_cover import Colored, ExactCover

# Written once, by the release that brought in each format version. Never write one again.
FOLDER = Path(__file__).parent / "stored"
STORED = sorted(FOLDER.glob("version_?.pickle"))


def samples():
    batch = solve_many([EXAMPLE, TWO_SOLUTIONS, UNSOLVABLE, CLASHING, "12"], unique=True)
    options = {"a": [1, Colored("x", 7)], "b": [2, Colored("x", 7)], "c": [1], "d": [2, "x"]}
    problem = ExactCover(options, secondary=["x"])
    failure = practice.Failure(
        "wrong-answer", Grid(CLASHING).to_board(), "No.", 36, ((0, 0),), 1, ("examples",), ""
    )
    return {
        "puzzle": Grid(EXAMPLE),
        "solution": solve(EXAMPLE),
        "small grid": Grid("1" + "." * 35, box=(3, 2)),
        "batch": batch,
        "statuses": list(batch.status),
        "errors": [batch.error(row) for row in range(1, 5)],
        "conflicts": conflicts(CLASHING),
        "rating": rate(EXAMPLE),
        "hint": hint(EXAMPLE),
        "problem": problem,
        "parts": problem.split(2),
        "colour": Colored("x", 7),
        "report": practice.Report([failure], [practice.Tier("examples", 2, 0.5, 0.25, 36, 1, 0)]),
    }


def contents(value):
    """All that a user can see of a value."""
    match value:
        case list():
            return [contents(member) for member in value]
        case Grid():
            return value, value.givens
        case Batch():
            rows = [(grid, value.error(row)) for row, grid in enumerate(value)]
            return list(value.status), [contents(list(row)) for row in rows]
        case Exception():
            return type(value), value.args, vars(value)
        case ExactCover():
            return repr(value), list(value.solutions())
    return value, str(value)


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_everything_survives(protocol):
    values = [*samples().values(), explain(HARD)]
    assert contents(pickle.loads(pickle.dumps(values, protocol))) == contents(values)
    status = solve_many([CLASHING]).status
    assert pickle.loads(pickle.dumps(status, protocol)) == status


def test_stored_pickles_still_open():
    assert STORED
    today = samples()
    for path in STORED:
        for name, value in pickle.loads(path.read_bytes()).items():
            assert contents(value) == contents(today[name]), f"{name} in {path.name}"


def test_stored_steps_of_every_argument_keep_their_words_and_still_draw():
    pairs = pickle.loads((FOLDER / "version_1_steps.pickle").read_bytes())
    assert len(pairs) == 17
    for step, sentence in pairs:
        assert str(step) == sentence
        assert "<svg" in step._repr_html_()
        assert pickle.loads(pickle.dumps(step)) == step


def test_pickles_name_no_private_module():
    operations = pickletools.genops(pickle.dumps(samples(), 2))
    names = [name for code, name, _ in operations if code.name == "GLOBAL"]
    assert "sudoku_dlx Batch" in names
    assert [name for name in names if "sudoku_dlx._" in name] == []


def test_newer_or_damaged_pickles_are_refused():
    unpickle, (version, box, cells, givens) = Grid(EXAMPLE).__reduce__()
    for state in [(version + 1, box, cells, givens), (version, box, cells[1:], givens)]:
        with pytest.raises(ValueError, match="damaged, or from a newer"):
            unpickle(*state)
    for value in (solve_many([EXAMPLE]), ExactCover([[1]]), hint(EXAMPLE)[0]):
        version, *rest = value.__getstate__()
        with pytest.raises(ValueError, match="newer sudoku-dlx"):
            value.__setstate__((version + 1, *rest))
    with pytest.raises(ValueError, match="damaged"):
        solve_many([]).__setstate__((1, b"\xff" * 82, []))
