"""A puzzle with more rules is refused with its cause, and a plain one beside it is not."""

import gzip
import json
import os
from pathlib import Path

import pytest

from boards import EXAMPLE, HARD, SOLVED, int_board, read, rows
from sudoku_dlx import BoardError, Grid, read_puzzles

SAMPLES = Path(__file__).parents[1] / "misread"
GIVENS, LETTERS = (SAMPLES / "jigsaw_line_and_layout.txt").read_text().split()
LAYOUTS = [
    LETTERS,
    *(
        LETTERS.translate(str.maketrans("ABCDEFGHI", digits))
        for digits in ("123456789", "012345678")
    ),
]
CAGE_MAP = "".join((SAMPLES / "killer_letter_grid.txt").read_text().split()[:9])
CAGES = [(15, [(0, 2), (0, 3), (1, 3)]), (9, [(1, 1), (1, 2)]), (5, [(4, 4)])]


def grid(line, between=""):
    return "\n".join(between.join(row) for row in rows(line))


def outcomes(text, cause):
    """Each puzzle read, with None for one that is refused for this cause."""
    return [None if cause in found else found for found in read(text)]


@pytest.mark.parametrize(
    ("name", "cause", "count"),
    [
        ("jigsaw_givens_then_layout.txt", "line 12, column 1: this is a jigsaw layout", 1),
        ("jigsaw_layout_then_givens.txt", "line 1, column 1: this is a jigsaw layout", 1),
        ("jigsaw_line_and_layout.txt", "jigsaw layout", 1),
        ("jigsaw_layout_column.csv", "column 85: this is a jigsaw layout", 2),
        ("killer_givens_then_cages.txt", "line 11, column 1: this is a killer's cage", 1),
        ("killer_cages_bare_numbers.csv", "killer's cage", 1),
        ("killer_cages_row_col_pairs.txt", "killer's cage", 1),
        ("killer_cages_row_letters.txt", "killer's cage", 1),
        ("killer_letter_grid.txt", "map of a killer's cages", 1),
        ("link_to_jigsaw_shape.txt", "a jigsaw, whose layout it does not hold", 1),
        ("link_to_sudoku_x.txt", "Sudoku X", 1),
        ("hodoku_removed_candidates.txt", "removed candidates", 1),
        ("record_with_thermometers.json", '"thermometers"', 1),
    ],
)
def test_samples(name, cause, count):
    assert outcomes((SAMPLES / name).read_bytes(), cause) == [None] * count


JIGSAW_FORMS = {
    "beside": lambda p, m: f"{p} {m}",
    "before": lambda p, m: f"7;{m};{p};{SOLVED}",
    "beside in rows": lambda p, m: f"{p} {' '.join(rows(m))}",
    "remark": lambda p, m: f"{p} # {m}",
    "lists": lambda p, m: f"givens = {int_board(p)}\nareas = {[*map(list, rows(m))]}",
    "under": lambda p, m: f"{p}\n{m}",
    "over": lambda p, m: f"{m}\n{p}",
    "rows under a line": lambda p, m: f"{p}\nLayout\n{grid(m)}",
    "rows under rows": lambda p, m: f"{grid(p)}\n{grid(m)}",
    "rows over rows": lambda p, m: f"Regions:\n{grid(m, ' ')}\n\nGivens:\n{grid(p, ' ')}\n",
    "sheets": lambda p, m: f"{grid(p, ',')}\n\n{grid(m, ',')}\n",
    "record": lambda p, m: json.dumps({"id": 1, "puzzle": p, "shape": m}),
    "record of rows": lambda p, m: json.dumps({"grid": int_board(p), "areas": rows(m)}),
    "record of cells": lambda p, m: json.dumps({"map": [*map(list, rows(m))], "q": p}, indent=1),
    "row": lambda p, m: json.dumps([3, p, m]),
    "code": lambda p, m: str({"puzzle": p, "layout": m}),
    "attributes": lambda p, m: f'<game board="{p}" areas="{m}"/>',
    "elements": lambda p, m: f"<item><puzzle>{p}</puzzle><areas>{m}</areas></item>",
}


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout[0])
@pytest.mark.parametrize("form", JIGSAW_FORMS)
def test_a_jigsaw_is_refused_wherever_its_layout_stands(form, layout):
    text = JIGSAW_FORMS[form](GIVENS, layout)
    assert outcomes(text, "jigsaw layout") == [None]
    assert outcomes(f"{text}\n" * 3, "jigsaw layout") == [None] * 3
    if not form.startswith("record"):
        assert outcomes(f"{EXAMPLE}\n\n{text}\n\n{HARD}", "jigsaw layout") == [EXAMPLE, None, HARD]


def test_layouts_in_long_files_and_other_sizes():
    text = f"{grid(GIVENS)}\n\n{grid(LAYOUTS[1])}\n\n" * 2000
    for saved in (text, text.encode("utf-16"), gzip.compress(text.encode())):
        assert outcomes(saved, "jigsaw layout") == [None] * 2000
    assert outcomes(f"{LETTERS}\n{GIVENS}\n{GIVENS}\n{HARD}", "jigsaw") == [None] * 3
    (found,) = read("1234............ aaabacbbccdbcddd", box=(2, 2))
    assert "jigsaw layout" in found
    with pytest.raises(BoardError, match="jigsaw layout"):
        Grid(f"{GIVENS}\n{LETTERS}")


def test_a_layout_that_adds_no_rule_or_must_be_a_grid_is_only_digits():
    boxes = "".join(str(row // 3 * 3 + col // 3 + 1) for row in range(9) for col in range(9))
    assert read(f"puzzle,boxes\n{EXAMPLE},{boxes}") == [EXAMPLE]
    assert outcomes(f"{LAYOUTS[1]}\n" * 2, "jigsaw layout") == [None] * 2
    assert Grid(grid(LAYOUTS[1], ",")).to_line() == LAYOUTS[1]
    assert read(f"puzzle,layout\n{GIVENS},{LETTERS}", column="puzzle") == [GIVENS]


def cage_lines(template, cell, between=" "):
    def line(total, cells):
        names = (cell(row, col) for row, col in cells)
        return template.format(total=total, cells=between.join(names))

    return "\n".join(line(*cage) for cage in CAGES)


@pytest.mark.parametrize(
    "cages",
    [
        cage_lines("{total}: {cells}", lambda row, col: f"r{row + 1}c{col + 1}"),
        cage_lines("{cells}={total}", lambda row, col: f"R{row + 1}C{col + 1}", "+"),
        cage_lines("Cage 7 (sum {total}): {cells}", lambda row, col: f"r{row + 1}c{col + 1}", ""),
        cage_lines("{total} {cells}", lambda row, col: f"{'ABCDE'[row]}{col + 1}", ","),
        cage_lines("{total} {cells}", lambda row, col: f"({row}, {col})"),
        cage_lines("({total}, [{cells}]),", lambda row, col: f"({row}, {col})", ", "),
        cage_lines("{cells},{total}", lambda row, col: f"{row + 1},{col + 1}", ","),
        cage_lines("{total} {cells}", lambda row, col: f"{row + 1}{col + 1}"),
        cage_lines("{total}: {cells}", lambda row, col: str(9 * row + col)),
        cage_lines("A: {total} {cells}", lambda row, col: f"r{row + 1}c{col + 1}"),
        "3=r1c1,r1c2; 9=r2c2,r2c3; 12=r3c1,r3c2",
        "3 11 12\n9 22 23\n15 31 32 33",
        f"{grid(CAGE_MAP)}\n\nA=10\nB=23",
        "\n".join(" ".join(str(ord(label) - 64) for label in row) for row in rows(CAGE_MAP)),
    ],
    ids=lambda text: text[:20],
)
def test_a_killer_is_refused_however_its_cages_are_written(cages):
    for text in (f"{grid(EXAMPLE)}\n{cages}", f"{EXAMPLE}\n\n{cages}", f"{cages}\n\n{EXAMPLE}"):
        assert outcomes(text, "killer's cage") == [None]
        assert outcomes(f"{text}\n\n{text}\n\n{HARD}", "killer's cage") == [None, None, HARD]


def record(**members):
    return json.dumps({"id": 1, "puzzle": EXAMPLE, **members})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (record(arrows=[{"circle": "r1c1"}]), '"arrows"'),
        (record(antiKnight=True), '"antiKnight"'),
        (record(is_diagonal=1), '"is_diagonal"'),
        (record(kropki_dots={"white": ["r1c1", "r1c2"]}), '"kropki_dots"'),
        (record(even=["R1C3"]), '"even"'),
        (record(zippers=[[[0, 0], [0, 1], [0, 2]]]), '"zippers"'),
        (record(clues=[["renban", [[0, 0], [0, 1]]]]), "a variant's rules"),
        (record(constraints={"nonconsecutive": True}), '"nonconsecutive"'),
        (record(meta={"variant": "Sudoku X"}), '"Sudoku X"'),
        (record(rules="Normal rules. Digits rise along thermometers."), "Normal rules"),
        (str({"puzzle": EXAMPLE, "thermos": [[(0, 0), (0, 1)]]}), '"thermos"'),
        (f"puzzle,sums\n{EXAMPLE},10=r1c3r1c4;9=r2c2r2c3", '"sums"'),
        (record(groups=[[0, 1, 2, 9, 10], [3, 4, 5, 12, 13]]), '"groups"'),
        (f"puzzle;type\n{EXAMPLE};Anti-King", '"Anti-King"'),
        (f"puzzle,layout\n{EXAMPLE},1.11122E+80", '"layout"'),
        (f"puzzle,regions\n{EXAMPLE},{LAYOUTS[1]}.0", '"regions"'),
        (record(layout=LETTERS[1:]), '"layout"'),
        (f"{EXAMPLE} 3:r1c1r1c2;9:r2c2r2c3", "killer's cage"),
        ("Try this: 3x3::k:" + "1:" * 81, "killer line"),
        (f"example.org/jigsaw.htm?shape=3&bd={EXAMPLE}", "a jigsaw"),
        (record(odd_cells=[3, 4]), '"odd_cells"'),
        (f"puzzle,cages\n{EXAMPLE},3:0+1", '"cages"'),
        (f"<table><tr><th>puzzle<th>diagonal<tr><td>{EXAMPLE}<td>yes</table>", '"diagonal"'),
        (f'<sudoku type="windoku"><board>{EXAMPLE}</board></sudoku>', '"windoku"'),
        (f'<all><board>{EXAMPLE}</board><cage sum="3"/><cage sum="4"/></all>', '"cage"'),
        (f"Variant: diagonal\n{grid(EXAMPLE)}", '"diagonal"'),
        (f"{EXAMPLE}\nthermo r1c3 r1c4 r1c5\nthermo r3c1 r4c1", '"thermo"'),
        (f"{EXAMPLE}\nCages:\n(to come)", '"cages"'),
        (f"See example.org: https://example.org/play/x-sudoku/{EXAMPLE}", "Sudoku X"),
        (f"https://example.org/solve?p={EXAMPLE}&type=killer", '"killer"'),
        (f"id,puzzle\n1,www.example.org/windoku.php?bd={EXAMPLE}", '"windoku"'),
        (f":0800:2:+5{EXAMPLE[1:]}:213 415:214::", "removed candidates"),
    ],
    ids=lambda text: text.replace(EXAMPLE, "")[-30:],
)
def test_a_rule_is_refused_by_its_name(text, cause):
    assert outcomes(text, cause) == [None]


@pytest.mark.parametrize(
    "text",
    [
        record(name="Killer Queen", difficulty="killer", symmetry="diagonal", clues=30, x=1),
        record(diagonal=False, cages=[], thermometers=None, type="classic", rules="The usual."),
        record(regions=["EU"], layout="portrait", diagonal_symmetry=True, solution=SOLVED),
        record(empty=[[0, 2], [0, 3]], steps=[[[0, 2], [0, 3]]], techniques={"x": 2, "xv": 1}),
        json.dumps({"killer": EXAMPLE}),
        f"puzzle,diagonal,type,symmetry_type,source\n{EXAMPLE},0,easy,diagonal,killer.example",
        f"Killer: 12\nA diagonal design\n{EXAMPLE} # not a jigsaw",
        f"Killer: {EXAMPLE}",
        f"{grid(EXAMPLE)}\n\nr1c3 = 4\nNaked pair 12 in r1c3 r2c3\n30 clues, 2 s",
        f"https://killer.example/sudoku.xhtml?diagonal=0&bd={EXAMPLE}",
        f"{EXAMPLE} https://example.org/forum/killer-hard-puzzles",
        f"{EXAMPLE}:213:415",
        f":0000:x:{EXAMPLE}::213 415::",
    ],
    ids=lambda text: text.replace(EXAMPLE, "")[-30:],
)
def test_a_plain_puzzle_is_read_whatever_is_said_of_it(text):
    assert read(text) == [EXAMPLE]


def test_a_puzzle_from_a_pipe_does_not_wait_for_what_follows():
    out, into = os.pipe()
    with open(out, "rb") as source, open(into, "wb", buffering=0) as writer:
        puzzles = read_puzzles(source)
        writer.write(f"{GIVENS}\r\n".encode())
        assert next(puzzles) == Grid(GIVENS)
        writer.write(LAYOUTS[1].encode())
        writer.close()
        with pytest.raises(BoardError, match=r"line 2.*jigsaw layout"):
            next(puzzles)


@pytest.mark.parametrize(
    "first",
    ['{"q": null}', '{"q": ""}', '{"id": 0, "q": "n/a"}', "{}", f'{{"q": null, "a": "{SOLVED}"}}'],
)
def test_the_first_rows_of_json_lines_are_reported_as_later_ones_are(first):
    row = json.dumps({"q": EXAMPLE})
    *damaged, puzzle, later = read("\n".join(['{"title": "Set 1"}', first, first, row, first]))
    assert puzzle == EXAMPLE
    assert damaged == [later.replace("line 5", f"line {number}") for number in (2, 3)]


@pytest.mark.parametrize("first", ["1,", "1,n/a"])
def test_so_are_the_first_rows_of_a_table(first):
    damaged, puzzle, later = read("\n".join(["Set 1", "id,q", first, f"2,{EXAMPLE}", first]))
    assert (damaged, puzzle) == (later.replace("line 5", "line 3"), EXAMPLE)
