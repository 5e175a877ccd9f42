import pickle
import pickletools
import random
from pathlib import Path

import pytest

from boards import CLASHING, EXAMPLE, HARD, SOLVED, TWO_SOLUTIONS, UNSOLVABLE
from pictures import pictures
from sudoku_dlx import (
    Batch,
    Grid,
    Step,
    Trace,
    Variant,
    conflicts,
    explain,
    hint,
    practice,
    rate,
    sheet,
    solve,
    solve_many,
    trace,
)
from sudoku_dlx.exact_cover import Colored, ExactCover

# Written once, by the release that brought in each format version. Never write one again.
FOLDER = Path(__file__).parents[1] / "stored"
STORED = [*FOLDER.glob("version_?.pickle"), FOLDER / "variants_1.pickle", FOLDER / "clues_1.pickle"]


def samples():
    batch = solve_many([EXAMPLE, TWO_SOLUTIONS, UNSOLVABLE, CLASHING, "12"], unique=True)
    options = {"a": [1, Colored("x", 7)], "b": [2, Colored("x", 7)], "c": [1], "d": [2, "x"]}
    problem = ExactCover(options, secondary=["x"])
    failure = practice.Failure(
        "wrong-answer", Grid(CLASHING).to_board(), "No.", 36, ((0, 0),), 1, ("examples",), ""
    )
    variant = Variant(
        "1" + "." * 15,
        rules=["anti-king"],
        regions="aabbaabbccddccdd",
        box=(2, 2),
        extra_regions=[[(0, 1), (1, 2)]],
        cages=[(5, [(3, 0), (3, 1)])],
        candidates=["123"] + [None] * 15,
    )
    clued = Variant(
        EXAMPLE,
        clues=[("thermometer", [(0, 2), (0, 3)]), ("quadruple", [(0, 2), (1, 2)], [4, 2])],
    )
    killer = Variant(EXAMPLE, cages=[(10, [(0, 2), (0, 3)])])
    return {
        "variant": variant,
        "clues": clued,
        "solved clues": solve(clued),
        "solved killer": solve(killer),
        "killer's trace": trace(killer, limit=3),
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
        "parts with times": ExactCover(options, secondary=["x"], times={1: (0, 2)}).split(2),
        "trace": trace(EXAMPLE, limit=3),
        "colour": Colored("x", 7),
        "report": practice.Report([failure], [practice.Tier("examples", 2, 0.5, 0.25, 36, 1, 0)]),
    }


def contents(value):
    """All that a user can see of a value."""
    match value:
        case list():
            return [contents(member) for member in value]
        case Grid():
            return value, value.givens, value.to_svg()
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
        assert pictures(step)[0].startswith("<svg")
        assert pickle.loads(pickle.dumps(step)) == step


def test_a_chain_stored_without_arrows_is_the_same_step_and_draws():
    chain, other = [step for step in explain(HARD) if step.technique == "dynamic chain"][:2]
    version, raw, *board = chain.__getstate__()
    stored = restorer(Step)((version, {key: raw[key] for key in raw.keys() - {"arrows"}}, *board))
    assert {stored, other} == {chain, other}
    assert stored != other
    assert 'class="arrows"' in pictures(chain)[0]
    assert 'class="arrows"' not in pictures(stored)[0]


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


@pytest.mark.parametrize(
    "row",
    [
        bytes(82),  # Solved, with no solution
        b"\x12" * 81 + b"\0",  # The solution contradicts the givens.
        b"\x10" * 81 + b"\2",  # Unsolvable, with a solution
        b"\x0a" * 81 + b"\3",  # A given of 10
        b"\1" + bytes(80) + b"\4",  # A reason that is not there
        b"\x10" * 80 + b"\0",  # Cut short
    ],
    ids=range(6),
)
def test_an_impossible_row_is_refused(row):
    with pytest.raises(ValueError, match="this pickled Batch is damaged"):
        Batch.__new__(Batch).__setstate__((1, row, ["why"]))


@pytest.mark.parametrize("status", [2, 3])
def test_a_full_grid_said_to_have_no_solution(status):
    batch = Batch.__new__(Batch)
    batch.__setstate__((1, bytes([*map(int, SOLVED), status]), []))
    assert str(batch.error(0)) == "the puzzle has no solution"


def damaged(value, chance):
    """A copy of a state with one thing changed."""
    if chance.random() < 0.05:
        return chance.choice([None, -1, 2**64, 1e99, "", b"", [], (), {}])
    match value:
        case int():
            return chance.choice([0, 1, value - 1, value + 1, chance.randrange(300), 2**32 - 1])
        case dict() if value:
            key = chance.choice(list(value))
            if chance.random() < 0.1:
                return {name: value[name] for name in value if name != key}
            return {**value, key: damaged(value[key], chance)}
        case bytes() | list() | tuple() if value:
            parts, at = list(value), chance.randrange(len(value))
            if chance.random() < 0.15:
                parts[at : at + 1] = chance.choice([[], [parts[at]] * 2])
            elif isinstance(value, bytes):
                at = chance.choice([at, min(at // 82 * 82 + 81, len(value) - 1)])
                parts[at] = chance.choice([chance.randrange(256), chance.randrange(6)])
            else:
                parts[at] = damaged(parts[at], chance)
            return type(value)(parts)
    return value


def restorer(kind):
    def restore(state):
        value = kind.__new__(kind)
        value.__setstate__(state)
        return value

    return restore


def stored_step_states():
    class Keeper:
        def __setstate__(self, state):
            self.state = state

    class Unpickler(pickle.Unpickler):
        def find_class(self, module, name):
            return Keeper if name == "Step" else super().find_class(module, name)

    with open(FOLDER / "version_1_steps.pickle", "rb") as file:
        return [step.state for step, _ in Unpickler(file).load()]


def use_batch(batch):
    return contents(batch), batch.to_lines(), batch._repr_html_(), pickle.dumps(batch)


def use_problem(problem):
    parts = problem.split(3)
    found = contents([problem, *parts]), problem.count(threads=2), problem.trace().to_html()
    return found, problem.cheapest([1] * problem._cover.sizes()[0]), pickle.dumps(problem)


def show(value):
    parts = [list(value), value.to_html()] if isinstance(value, Trace) else []
    page = value._repr_html_() if hasattr(value, "_repr_html_") else None
    return parts, page, str(value), repr(value), getattr(value, "nudges", None), pickle.dumps(value)


def use_grid(grid):
    return str(grid), grid.to_svg(candidates=True), grid.givens.to_board(), conflicts(grid)


@pytest.mark.parametrize("kind", [Batch, ExactCover, Grid, Step])
def test_a_damaged_state_is_refused_or_is_safe_to_use(kind):
    made, chance = samples(), random.Random(12)
    states, use = {
        Batch: ([made["batch"].__getstate__()], use_batch),
        ExactCover: ([p.__getstate__() for p in (made["problem"], *made["parts"])], use_problem),
        Grid: ([made[name].__reduce__()[1] for name in ("solution", "small grid")], use_grid),
        Step: ([*stored_step_states(), made["hint"][0].__getstate__()], show),
    }[kind]
    restore, refusals = restorer(kind), ValueError
    if kind is Grid:
        # Its state is a list of arguments, which Python checks first.
        restore, refusals = (
            lambda state: Grid._unpickle(*state),
            (ValueError, TypeError, OverflowError),
        )
    opened = 0
    for _ in range(3000):
        try:
            value = restore(damaged(chance.choice(states), chance))
        except refusals:
            continue
        use(value)
        opened += 1
    assert 100 < opened < 2900


SHOWN = {
    "trace": lambda: trace(HARD, limit=40),
    "small trace": lambda: trace([1] + [0] * 15),
    "cover's trace": lambda: samples()["problem"].trace(),
    "move": lambda: trace(EXAMPLE)[0],
    "chain": lambda: next(step for step in explain(HARD) if "chain" in step.technique),
    "hint": lambda: hint(EXAMPLE),
    "rating": lambda: rate(EXAMPLE),
    "conflict": lambda: conflicts(CLASHING)[0],
    "sheet": lambda: sheet([EXAMPLE], solutions=True),
    "report": lambda: samples()["report"],
    "failure": lambda: practice.check(lambda board: None, problem=37).failures[0],
    "tier": lambda: samples()["report"].tiers[0],
}


@pytest.mark.parametrize("name", SHOWN)
def test_damage_is_found_on_loading_and_never_later(name):
    value, chance, refused = SHOWN[name](), random.Random(3), 0
    state = value.__reduce_ex__(2)[2]
    for _ in range(400):
        try:
            opened = restorer(type(value))(damaged(state, chance))
        except ValueError:
            refused += 1
        else:
            show(opened)
    assert refused > 10


def test_a_grid_stored_with_a_variant_of_another_size_is_refused():
    with pytest.raises(ValueError, match="damaged"):
        Grid._unpickle(*Grid(EXAMPLE).__reduce__()[1], samples()["variant"])


@pytest.mark.parametrize("function", [solve_many, rate, trace, practice.check, practice.watch])
def test_a_function_is_pickled_by_its_public_path(function):
    assert b"._" not in (stored := pickle.dumps(function))
    assert pickle.loads(stored) is function


@pytest.mark.parametrize("module", ["_loading", "_judge.choosing"])
def test_an_error_that_was_pickled_by_its_private_path(module):
    error = pickle.loads(f"csudoku_dlx.practice.{module}\nUnknownProblemError\n(Vf\ntR.".encode())
    assert "which problem f answers" in str(error)
