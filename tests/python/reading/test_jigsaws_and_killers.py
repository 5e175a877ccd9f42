"""read_variants: each way to write a jigsaw's layout and a killer's cages."""

import json

import pytest
from variant_samples import (
    CAGE_OBJECTS,
    CAGES,
    DIGITS,
    FROM_ZERO,
    GIVENS,
    JIGSAW,
    JIGSAW_TEXTS,
    KILLER,
    KILLER_GIVENS,
    KILLER_LINE,
    LETTERS,
    MAP,
    OTHER,
    PLAIN,
    TOTALS,
    beside,
    cage_lines,
    grid,
    letter_totals,
    named,
)

from boards import EXAMPLE, HARD, read, rows
from boards import read_all_variants as variants
from sudoku_dlx import Variant


@pytest.mark.parametrize("layout", [LETTERS, DIGITS, FROM_ZERO], ids=lambda layout: layout[0])
@pytest.mark.parametrize("form", JIGSAW_TEXTS)
def test_a_jigsaw_is_read_wherever_its_layout_stands(form, layout):
    text = JIGSAW_TEXTS[form](GIVENS, layout)
    assert Variant.from_text(text) == JIGSAW
    assert variants(f"{text}\n\n" * 3) == [JIGSAW] * 3
    assert variants(f"{EXAMPLE}\n\n{text}\n\nClassic\n{HARD}") == [PLAIN, JIGSAW, OTHER]


def test_a_row_of_givens_beside_its_labels_is_no_cage_in_numbers():
    givens = ".3456...." + "." * 72
    assert variants(beside(grid(LETTERS, " "), grid(givens, " "), " | ")) == [
        JIGSAW.replace(givens=givens)
    ]


def test_layouts_alone_and_over_a_list():
    assert variants(f"{LETTERS}\n{DIGITS}") == [Variant(regions=LETTERS)] * 2
    assert variants(f"{LETTERS}\n{GIVENS}\n{GIVENS}\n\nPlain\n{HARD}") == [JIGSAW, JIGSAW, OTHER]
    assert variants(json.dumps({"layout": LETTERS, "puzzles": [GIVENS] * 2})) == [JIGSAW] * 2


@pytest.mark.parametrize(
    ("givens", "layout"),
    [
        ("1234" + "." * 12, "aaabacbbccdbcddd"),
        ("1.3.5" + "." * 19 + "4", "1112211322433324435544555"),
        ("12..56" + "." * 29 + "1", "AAABBBAACCBBADCCCBDDDCEEDDFEEEFFFFFE"),
    ],
)
def test_a_layout_shows_another_size(givens, layout):
    size, expected = round(len(layout) ** 0.5), Variant(givens, regions=layout)
    two_grids = f"{grid(givens, ' ', size)}\n\n{grid(layout, '', size)}"
    for text in (f"{givens} {layout}", f"{layout}\n{givens}", two_grids):
        assert variants(f"{text}\n\n{text}") == [expected] * 2
    assert variants(f"puzzle,layout\n{givens.replace('.', '0')},{layout}") == [expected]
    assert variants(json.dumps({"puzzle": givens, "regions": layout})) == [expected]
    solved = grid([str((at + at // size) % size + 1) for at in range(size * size)], " ", size)
    assert variants(f"{two_grids}\nSolution\n{solved}") == [expected]
    (message,) = variants(givens)
    assert f"these givens are {size}x{size}, but no layout" in message


NUMBERS = {label: str(number) for number, label in enumerate(TOTALS, 1)}
KILLER_TEXTS = [
    cage_lines(),
    cage_lines("{cells}={total}", lambda *cell: named(*cell).upper(), "+"),
    cage_lines("Cage {n} (sum {total}): {cells}", between=""),
    cage_lines("{n}. {cells} = {total}  # note", between=", "),
    cage_lines("{total}={cells};", between=",").replace("\n", " "),
    cage_lines().replace("\n", "\n\n"),
    cage_lines("{total} {cells}", lambda row, col: f"{'ABCDEFGHI'[row]}{col + 1}"),
    cage_lines("{total}:{cells}", lambda row, col: f"{'abcdefghj'[row]}{col + 1}", ""),
    cage_lines("{total} {cells}", lambda row, col: f"({row},{col})"),
    cage_lines("{total} {cells}", lambda row, col: f"({row + 1}, {col + 1})"),
    cage_lines("({total}, [{cells}]),", lambda row, col: f"({row}, {col})", ", "),
    "cages = [\n" + cage_lines("    ({total}, [{cells}]),", lambda *it: str(it), ", ") + "\n]",
    "sum,cells\n" + cage_lines('{total},"{cells}"'),
    "Cages:\n" + cage_lines("- {total}: {cells}"),
    f"{grid(MAP)}\n\n{letter_totals('{}={}', chr(10))}",
    f"{grid(MAP, ' ')}\nTotals\n{letter_totals('{} {}', chr(10))}",
    f"{grid(MAP, ',')}\n\n{letter_totals('{},{}', chr(10))}",
    f"{MAP}\n{letter_totals('{}: {}', ', ')}",
    f"{letter_totals('{}={}', ' ')}\n{grid(MAP)}",
    grid([NUMBERS[it] for it in MAP], " ")
    + "".join(f"\n{NUMBERS[label]}: {total}" for label, total in TOTALS.items()),
]


@pytest.mark.parametrize("text", KILLER_TEXTS, ids=lambda text: f"{text[:12]}{text[-9:]}")
def test_a_killer_is_read_however_its_cages_are_written(text):
    assert Variant.from_text(text) == KILLER
    assert variants(f"{text}\n\n{text}\nSunday\n{text}") == [KILLER] * 3
    killer = KILLER.replace(givens=KILLER_GIVENS)
    for both in (f"{grid(KILLER_GIVENS)}\n{text}", f"{text}\n\n{KILLER_GIVENS}"):
        assert variants(f"One\n{both}\n\nTwo\n{both}\n\nThree\n{HARD}") == [killer, killer, OTHER]
    assert variants(f"{EXAMPLE}\n\nNext\n{text}") == [PLAIN, KILLER]


@pytest.mark.parametrize(
    "value",
    [
        {"cages": CAGE_OBJECTS},
        {"name": "Killer 7", "size": 9, "type": "killer", "cages": CAGES, "tags": ["hard"]},
        {"killer_cages": [{"cells": cells, "total": total} for total, cells in CAGES]},
        {"cages": [{"value": str(t), "cells": [named(*it) for it in c]} for t, c in CAGES]},
        {"cages": [{"sum": t, "cells": [{"row": r, "col": c} for r, c in it]} for t, it in CAGES]},
        {"cages": [[t, [named(*it) for it in c]] for t, c in CAGES]},
        {"cages": cage_lines().split("\n")},
        {"cages": rows(MAP), "sums": TOTALS},
        {"id": 3, "puzzle": {"cages": CAGE_OBJECTS}},
        {"puzzle": KILLER_LINE},
        CAGE_OBJECTS,
        CAGES,
    ],
    ids=lambda value: json.dumps(value)[:40],
)
def test_a_killer_in_json(value):
    line = json.dumps(value)
    assert Variant.from_text(line) == Variant.from_text(json.dumps(value, indent=2)) == KILLER
    for text in (
        f"{line}\n{line}",
        json.dumps([value] * 2, indent=1),
        json.dumps({"title": "Set 1", "puzzles": [value] * 2}),
        json.dumps({"monday": value, "tuesday": value}),
    ):
        assert variants(text) == [KILLER] * 2


def test_cages_that_follow_on_and_cages_of_other_sizes():
    assert variants(f"{cage_lines()}\n" * 3) == [KILLER] * 3
    more = [*CAGES, (10, [(0, 0), (1, 1), (2, 2)])]
    assert variants(cage_lines(cages=more)) == [Variant(cages=more)]
    assert variants("\n".join(map(json.dumps, CAGE_OBJECTS))) == [KILLER]
    cages = [(10, [(row, col) for col in range(4)]) for row in range(4)]
    assert variants(cage_lines(cages=cages)) == [Variant(cages=cages, box=(2, 2))]
    assert variants(f"0060b7dbc0b8 {EXAMPLE} 2.5") == [PLAIN]
    assert variants(cage_lines(cages=cages[:3])) == [Variant(cages=cages[:3])]
    assert variants(json.dumps({"size": 4, "cages": cages})) == [Variant(cages=cages, box=(2, 2))]
    both = f"{grid(LETTERS)}\n\n{GIVENS}\n\n11: r1c1 r1c2"
    assert variants(both) == [JIGSAW.replace(cages=[(11, [(0, 0), (0, 1)])])]


def test_placed_digits_are_no_cage():
    text = f"{EXAMPLE}\nr1c3=4 r1c4=6"
    assert read(f"{grid(EXAMPLE)}\nr1c3=4 r1c4=6") == [EXAMPLE]
    assert variants(text) == [Variant("5346" + EXAMPLE[4:])]


def test_comments_part_puzzles_that_do_not_fit_each_other():
    assert variants(f"# Monday\n{EXAMPLE}\n\n# Tuesday\n{cage_lines()}") == [PLAIN, KILLER]
    assert variants(f"# One\n{cage_lines()}\n\n# Two\n{EXAMPLE}") == [KILLER, PLAIN]
    both = f"{KILLER_GIVENS}\n\n# As printed\n{cage_lines()}"
    assert variants(both) == [KILLER.replace(givens=KILLER_GIVENS)]


@pytest.mark.parametrize("form", ["{}\n{}", "puzzle = '{}'\nregions = [\n{}\n]"])
def test_a_layout_of_letters_in_source_code(form):
    text = form.format(GIVENS, "\n".join(f"{list(row)}," for row in grid(LETTERS).split()))
    assert variants(text) == [JIGSAW]
    assert "jigsaw layout" in read(text)[0]
