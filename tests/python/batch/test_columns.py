import json
import pickle

import numpy as np
import pytest

from boards import (
    CLASHING,
    EMPTY,
    EXAMPLE,
    HARD,
    SOLVED,
    TWO_SOLUTIONS,
    UNSOLVABLE,
    board,
    int_board,
    rows,
)
from command import run
from sudoku_dlx import (
    BoardError,
    Columns,
    ConflictError,
    Grid,
    Variant,
    canonical,
    canonical_many,
    generate_many,
    generate_variant,
    grade_many,
    rate,
    rate_many,
    shuffle,
    solutions,
    solve,
    solve_many,
)

MIXED = [EXAMPLE, TWO_SOLUTIONS, UNSOLVABLE, CLASHING, EXAMPLE[:79], None]
STATUSES = ["solved", "multiple", "unsolvable", "conflict", "malformed", "malformed"]
JOBS = {
    "solve": lambda puzzles, **options: solve_many(puzzles, unique=True, **options).to_columns(),
    "rate": rate_many,
    "canonical": canonical_many,
    "grade": lambda puzzles, **options: grade_many(puzzles, [SOLVED] * len(puzzles), **options),
}


def test_each_row_gets_its_values():
    assert JOBS["solve"](MIXED)["status"] == STATUSES
    nothing = [None] * 5
    assert rate_many(MIXED) == {
        "score": [1.2, *nothing],
        "difficulty": ["easy", *nothing],
        "technique": ["hidden single", *nothing],
        "status": STATUSES,
    }
    forms = [canonical(line).to_line() for line in MIXED[:3]]
    assert canonical_many(MIXED) == {"canonical": [*forms, None, None, None]}
    assert rate_many([SOLVED])["technique"] == ["none"]


@pytest.mark.parametrize("job", JOBS)
def test_data_frames_take_the_result(job):
    pa = pytest.importorskip("pyarrow")
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"puzzle": MIXED}, index=range(60, 0, -10))
    result = JOBS[job](frame.puzzle)
    assert type(result) is Columns
    assert list(frame.assign(**result)) == ["puzzle", *result]
    assert pa.table(result).to_pydict() == pickle.loads(pickle.dumps(result)) == result
    assert JOBS[job]([]) == {name: [] for name in result}
    assert pytest.importorskip("polars").DataFrame(result).to_dict(as_series=False) == result


@pytest.mark.parametrize("job", JOBS)
def test_any_input_and_thread_count_give_the_same_result(job, capsys):
    np = pytest.importorskip("numpy")
    puzzles = generate_many(700, seed=2)
    expected = JOBS[job](puzzles, threads=1)
    assert JOBS[job](np.array(puzzles), threads=3) == JOBS[job](puzzles, progress=True) == expected
    assert "700" in capsys.readouterr().err
    assert len(repr(expected)) < 2000 > len(expected._repr_html_()) / 4
    with pytest.raises(TypeError, match=f"{job}_many takes a collection"):
        JOBS[job](EXAMPLE)


def test_rate_many_agrees_with_rate():
    puzzles = generate_many(200, seed=3)
    assert rate_many(puzzles)["score"] == [rate(puzzle).score for puzzle in puzzles]


def test_a_batch_is_a_column_of_grids_to_pandas_and_an_array_to_numpy():
    np = pytest.importorskip("numpy")
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"puzzle": [EXAMPLE, HARD]})
    frame["s"] = batch = solve_many(frame.puzzle)
    assert frame.s.tolist() == [Grid(SOLVED), solve(HARD)]
    assert "s" in repr(frame)
    assert np.asarray(batch, float).shape == (2, 9, 9)
    assert "to_columns" in batch._repr_html_()


def test_canonical_forms():
    assert canonical(shuffle(HARD, seed=1)) == canonical(HARD) != canonical(EXAMPLE)
    assert canonical(EMPTY) == Grid(EMPTY)
    assert canonical("7" + EMPTY[1:]).to_line() == EMPTY[1:] + "1"
    assert canonical(SOLVED).to_line().startswith("12345678945")
    for puzzle, error in ((CLASHING, ConflictError), ([0] * 64, BoardError)):
        with pytest.raises(error):
            canonical(puzzle)


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2)])
def test_small_boards_have_forms(box):
    puzzles = [generate_variant(Variant(box=box), seed=seed).givens for seed in range(30)]
    forms = canonical_many(puzzles)["canonical"]
    assert forms == [canonical(shuffle(it, seed=1)).to_line() for it in puzzles]
    assert forms == [canonical(Grid(it, box=box)).to_line() for it in forms]
    assert all(form <= it.to_line() for form, it in zip(forms, puzzles, strict=True))
    assert len(set(forms)) > 3
    assert box == (3, 2) or canonical_many(np.array(puzzles))["canonical"] == forms


def test_the_288_full_4x4_grids_are_two_in_disguise():
    lines = [grid.to_line() for grid in solutions([0] * 16)]
    assert (len(lines), len(set(canonical_many(lines)["canonical"]))) == (288, 2)
    assert canonical("4" + "." * 15).to_line() == "." * 15 + "1"
    assert run("canonical", "--box", "2x2", stdin=lines[9])[1] == [canonical(lines[9]).to_line()]


def test_a_larger_board_is_named_and_a_malformed_one_has_no_form():
    assert canonical_many(["11" + "." * 14, "1" * 17])["canonical"] == [None, None]
    for large in ("1" + "." * 255, Grid([0] * 256)):
        with pytest.raises(BoardError, match="row 1 is 16x16"):
            canonical_many([EXAMPLE, large])


def test_the_17_clue_puzzles_are_all_different(data):
    lines = (data / "puzzles/17_clue.txt").read_text().split()
    forms = canonical_many(lines)["canonical"]
    assert len(set(forms)) == len(lines)
    assert (
        canonical_many(shuffle(line, seed=n) for n, line in enumerate(lines))["canonical"] == forms
    )


def test_verdicts_and_accuracy():
    np = pytest.importorskip("numpy")
    swapped = SOLVED[:2] + SOLVED[3] + SOLVED[2] + SOLVED[4:]
    cases = [
        (UNSOLVABLE, SOLVED, "bad-puzzle", None),
        (None, SOLVED, "bad-puzzle", None),
        *(
            (EXAMPLE, nothing, "no-answer", None)
            for nothing in (None, np.nan, "", "No idea.", SOLVED[1:], 7)
        ),
        (EXAMPLE, "1" + SOLVED[1:], "changed-givens", 1.0),
        (EXAMPLE, "." + SOLVED[1:], "changed-givens", 1.0),
        (EXAMPLE, EXAMPLE, "incomplete", 0.0),
        (EXAMPLE, swapped, "wrong", 49 / 51),
        *(
            (EXAMPLE, form, "correct", 1.0)
            for form in (SOLVED, Grid(SOLVED), int_board(SOLVED), SOLVED.encode())
        ),
        *((TWO_SOLUTIONS, either, "correct", None) for either in solutions(TWO_SOLUTIONS)),
        (SOLVED, SOLVED, "correct", 1.0),
    ]
    puzzles, answers, verdicts, accuracies = map(list, zip(*cases, strict=True))
    assert grade_many(puzzles, answers) == {"verdict": verdicts, "accuracy": accuracies}
    for puzzles, answers in [([EXAMPLE] * 2, [SOLVED]), (iter([EXAMPLE]), iter([SOLVED] * 2))]:
        with pytest.raises(ValueError, match="as many of each"):
            grade_many(puzzles, answers)


def lines(template, between=" ", line=SOLVED):
    return "\n".join(template.format(between.join(row), n) for n, row in enumerate(rows(line), 1))


WRITTEN = [
    f"The answer is {SOLVED}.",
    f"<think>Row 1 lacks 1, 2, 4, 6, 8, 9. Puzzle: {EXAMPLE}</think><answer>{SOLVED}</answer>",
    f"Puzzle:\n{lines('{}', line=EXAMPLE)}\nSolution:\n```\n{lines('{}')}\n```\n"
    "All 9 rows hold 1 to 9.",
    f"{lines('{}', line=EXAMPLE)}\n\n{lines('{}')}",
    f"First I tried\n{solve(HARD)}\nbut really:\n{Grid(SOLVED)}\nDone, 100%!",
    f"<answer>{lines('{}', '')}</answer>",
    f"**Final answer:** **{SOLVED}**",
    f"So: {' '.join(rows(SOLVED))}. I checked it twice.",
    lines("Row {1}: {0}"),
    lines("- **Row {1}**: [{0}]", ", "),
    lines("{1}. {0}", ""),
    "| r | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|\n" + lines("| {1} | {0} |", " | "),
    "\\boxed{\\begin{array}{ccc|ccc|ccc}\\hline "
    + lines("{} \\\\ \\hline", " & ").replace("\n", " ")
    + "\\end{array}}",
    json.dumps({"puzzle": EXAMPLE, "solution": board(SOLVED)}),
    json.dumps({"solution": int_board(SOLVED)}, indent=2),
    json.dumps({"answer": lines("{}")}),
    json.dumps(lines("{}", "")),
    "<table>" + lines("<tr><td>{}</td></tr>", "</td><td>") + "</table>",
    f"Check: 1 2 3 4 5 6 7 8 9\n{lines('{}')}\nSo box 1 holds 5 3 4 6 7 2 1 9 8, as it should.",
]


@pytest.mark.parametrize("answer", WRITTEN, ids=range(len(WRITTEN)))
def test_answers_as_models_write_them(answer):
    assert grade_many([EXAMPLE], [answer])["verdict"] == ["correct"]


def test_the_commands():
    text = "\n".join([HARD, CLASHING, shuffle(HARD, seed=2).to_line(), HARD[1:]])
    form = canonical(HARD).to_line()
    assert run("canonical", stdin=text)[:2] == (1, [form, "conflict", form, "malformed"])
    assert run("rate", "--threads", 2, stdin=f"{EXAMPLE}\n" * 2500 + "[" * 99)[:2] == (
        2,
        ["1.2\teasy\thidden single"] * 2500,
    )


def test_a_mapping_or_a_lone_answer_is_refused():
    with pytest.raises(TypeError, match="mapping's keys"):
        rate_many({"puzzle": [EXAMPLE]})
    with pytest.raises(TypeError, match="mapping's keys"):
        grade_many([EXAMPLE], {"q1": SOLVED})
    with pytest.raises(TypeError, match="answers must be a column"):
        grade_many([EXAMPLE], SOLVED)
