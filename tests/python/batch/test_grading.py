"""Which grid of a written answer is graded, at any size."""

import json
from pathlib import Path

import pytest

from boards import EXAMPLE, SOLVED, rows, solves
from sudoku_dlx import Grid, grade_many, solve

SAMPLES = sorted((Path(__file__).parents[1] / "misread").glob("answer_*.json"))
SWAPPED = SOLVED[:2] + SOLVED[3] + SOLVED[2] + SOLVED[4:]


def drawn(line, template="{row}", between=" "):
    return "\n".join(
        template.format(row=between.join(row), index=at, number=at + 1, letter="ABCDEFGHI"[at])
        for at, row in enumerate(rows(line))
    )


def verdict(answer, puzzle=EXAMPLE):
    (only,) = grade_many([puzzle], [answer])["verdict"]
    return only


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_samples(path):
    assert verdict(**json.loads(path.read_text())) == "correct"


@pytest.mark.parametrize(
    "mark",
    [
        "<answer>@</answer>",
        "<ANSWER>\n```\n@\n```\n</ANSWER>",
        "<final_answer>@</final_answer>",
        "<solution>@</solution>",
        "\\boxed{@}",
        "$$\\boxed{\\begin{array}{ccc}\n@\n\\end{array}}$$",
        "<answer>\\boxed{@}</answer> \\boxed{\\text{done}}",
    ],
)
@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (drawn(SOLVED), "correct"),
        (drawn(SWAPPED), "wrong"),
        (drawn(SOLVED[:78] + "." + SOLVED[79:]), "incomplete"),
        (drawn(SOLVED)[:-18], "no-answer"),
        ("I cannot solve it", "no-answer"),
    ],
    ids=["right", "wrong", "blank", "short", "words"],
)
def test_the_mark_decides(mark, marked, expected):
    answer = mark.replace("@", marked)
    other = drawn(SWAPPED if expected == "correct" else SOLVED)
    assert verdict(f"{other}\n{answer}") == expected
    assert verdict(f"The last row:\n3 4 5 2 8 6 1 7 9\n{answer}") == expected
    assert verdict(f"{mark.replace('@', other)} No, wait.\n{answer}") == expected
    if not marked.startswith("I"):
        assert verdict(f"{answer}\n{drawn(EXAMPLE)}\nas in <answer></answer> tags") == expected


@pytest.mark.parametrize(
    "answer",
    [
        f"So r1c3 is \\boxed{{4}}.\n{drawn(SOLVED)}\nThat fills \\boxed{{51}} cells.",
        drawn(SOLVED, "\\boxed{{{row}}}"),
        f"You want <answer>the grid</answer>.\n{drawn(SOLVED)}",
        f"{drawn(SOLVED)}\nI left out the <answer> tags.",
        f"{drawn(SWAPPED)}\n<answer>\n{drawn(SOLVED)}",
        f"<think><answer>{SWAPPED}</answer> is wrong.</think>\n{SOLVED}",
        f"<think>{SOLVED}</think> Done.",
        f"The last row:\n3 4 5 2 8 6 1 7 9\n\n{drawn(SOLVED)}",
        f"{drawn(SOLVED)}\n5 6 1 8 4 7 9 2 3",
        drawn(SOLVED, "{row}."),
        "1 2 3 4 5 6 7 8 9\n" + drawn(SOLVED, "{row}\n"),
    ],
    ids=range(11),
)
def test_what_only_looks_like_a_mark_or_a_row_is_passed_over(answer):
    assert verdict(answer) == "correct"


@pytest.mark.parametrize(
    "header",
    ["", "1 2 3 4 5 6 7 8 9", "0 1 2 3 4 5 6 7 8", "A B C D E F G H I", "| | c1 | c2 | c3 |"],
)
@pytest.mark.parametrize(
    "template",
    [
        "{row}",
        "{letter} {row}",
        "{letter}: {row} {letter}",
        "| **{letter}** | {row} |",
        "{number} | {row} | {number}",
        "{index}) {row}",
        "{number}. {row}",
        "{row} | {number}",
        "{row} | {letter}",
        "R{number} {row}",
        "Row {letter}: {row}",
    ],
)
def test_labels_are_not_digits(header, template):
    for between in (" ", ""):
        right, wrong = (drawn(line, template, between) for line in (SOLVED, SWAPPED))
        assert verdict(f"{header}\n{right}\n{header}") == "correct"
        assert verdict(f"{header}\n{wrong}") == "wrong"
        if template != "{row}":
            assert verdict(f"{header}\n{right}".rpartition("\n")[0]) == "no-answer"


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (2, 4), (3, 4), (4, 4)])
def test_other_sizes(box):
    np = pytest.importorskip("numpy")
    size = box[0] * box[1]
    solution = solve(Grid("." * size**2, box=box))
    # No row has two blanks.
    cells = ("." if at % (size + 1) == 1 else it for at, it in enumerate(solution.to_line()))
    puzzle = Grid("".join(cells), box=box)
    assert solves(solution.to_line(), puzzle.to_line(), box)
    numbers = np.array(solution).tolist()
    labelled = "\n".join(f"{at} | " + " ".join(map(str, row)) for at, row in enumerate(numbers, 1))
    answers = [
        solution,
        numbers,
        f"Here: {solution.to_line()}.",
        f"<answer>\n{solution}\n</answer>",
        f"So:\n{' '.join(map(str, range(1, size + 1)))}\n{labelled}\nThat is all.",
        json.dumps(numbers),
        json.dumps(numbers, indent=1),
    ]
    for form in (puzzle, puzzle.to_line(), str(puzzle), np.array(puzzle).tolist()):
        graded = grade_many([form] * 9, [*answers, str(puzzle), Grid(SOLVED)])
        assert graded["verdict"] == ["correct"] * 7 + ["incomplete", "no-answer"]
        assert graded["accuracy"] == [1.0] * 7 + [0.0, None]
    assert grade_many(np.array([puzzle]), np.array([solution]))["verdict"] == ["correct"]


def test_a_digit_too_large_for_the_grid_is_wrong():
    assert verdict("1234 3412 2143 4325", "1234" + "." * 12) == "wrong"
