"""read_variants: each way to write a variant, in each container, among titles and plain puzzles."""

import csv
import gzip
import io
import json
import os
import re
from html import escape
from itertools import chain, islice, repeat
from pathlib import Path
from types import SimpleNamespace

import pytest

from boards import EXAMPLE, HARD, SOLVED, int_board, read, rows
from boards import read_all_variants as variants
from command import run
from sudoku_dlx import BoardError, Grid, Variant, read_puzzles, read_variants, solutions

TESTS = Path(__file__).parents[1]
SAMPLES = TESTS / "misread"
SOLUTIONS = dict(
    line.split("\t") for line in (SAMPLES / "variants.tsv").read_text().splitlines()[1:]
)
GIVENS, LETTERS = (SAMPLES / "jigsaw_line_and_layout.txt").read_text().split()
DIGITS, FROM_ZERO = (
    LETTERS.translate(str.maketrans("ABCDEFGHI", it)) for it in ("123456789", "012345678")
)
JIGSAW = Variant(GIVENS, regions=LETTERS)
PLAIN, OTHER = Variant(EXAMPLE), Variant(HARD)
DIAGONAL = Variant(EXAMPLE, rules=["diagonal"])
_WORDS = (SAMPLES / "killer_letter_grid.txt").read_text().split()
MAP = "".join(_WORDS[:9])
TOTALS = {word[0]: int(word[2:]) for word in _WORDS[9:]}
CAGES = [
    (total, [divmod(at, 9) for at in range(81) if MAP[at] == label])
    for label, total in TOTALS.items()
]
KILLER = Variant(cages=CAGES)
KILLER_GIVENS = "".join(
    digit if at % 4 == 0 else "." for at, digit in enumerate(SOLUTIONS["killer_letter_grid.txt"])
)
KILLER_LINE = "3x3::k:" + "".join(f"{TOTALS[it] * 256 + list(TOTALS).index(it)}:" for it in MAP)


def grid(cells, between="", size=9):
    return "\n".join(between.join(cells[at : at + size]) for at in range(0, size * size, size))


def table(*lines, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(lines)
    return file.getvalue()


def named(row, col):
    return f"r{row + 1}c{col + 1}"


def cage_lines(template="{total}: {cells}", cell=named, between=" ", cages=CAGES):
    return "\n".join(
        template.format(n=n, total=total, cells=between.join(cell(*it) for it in cells))
        for n, (total, cells) in enumerate(cages, 1)
    )


@pytest.mark.parametrize("name", SOLUTIONS)
def test_samples_have_their_solutions_however_they_are_saved(name):
    found = list(read_variants(SAMPLES / name))
    lines = [it.to_line() for variant in found for it in islice(solutions(variant), 2)]
    assert lines == SOLUTIONS[name].split()
    text = (SAMPLES / name).read_text()
    for saved in (text.replace("\n", "\r\n").encode("utf-16"), gzip.compress(text.encode())):
        assert variants(saved) == found
    assert variants(f"Set 1\n\n{text}\n\n# more\nSet 2\n{text}") == found * 2
    if len(found) == 1:
        assert [Variant.from_text(text)] == found
    else:
        with pytest.raises(BoardError, match="found several puzzles"):
            Variant.from_text(text)
    assert any("read_variants" in message for message in read(text))


def beside(left, right, between):
    return "\n".join(map(between.join, zip(left.split("\n"), right.split("\n"), strict=True)))


def drawn(cells):
    lines = ["| " + " | ".join(map(" ".join, re.findall("...", row))) + " |" for row in rows(cells)]
    rule = "+-------+-------+-------+"
    return "\n".join([rule, *lines[:3], rule, *lines[3:6], rule, *lines[6:], rule])


JIGSAW_TEXTS = {
    "beside": lambda p, m: f"{p} {m}",
    "joined": lambda p, m: p + m,
    "before": lambda p, m: f"7;{m};{p};{SOLVED}",
    "beside in rows": lambda p, m: f"{p} {' '.join(rows(m))}",
    "under": lambda p, m: f"{p}\n{m}",
    "over": lambda p, m: f"{m}\n{p}",
    "captions": lambda p, m: f"Givens: {p}\nRegions: {m}",
    "rows under a line": lambda p, m: f"{p}\nLayout\n{grid(m)}",
    "rows under rows": lambda p, m: f"{grid(p)}\n{grid(m)}",
    "rows over rows": lambda p, m: f"Regions:\n{grid(m, ' ')}\n\nGivens:\n{grid(p, ' ')}\n",
    "nine-letter title": lambda p, m: f"WEDNESDAY\n{grid(m)}\n{grid(p)}",
    "odd heading": lambda p, m: f"Jigsaw Sudoku\n{grid(p)}\n\nHow it is cut\n{grid(m)}",
    "comments": lambda p, m: f"# givens\n{grid(p)}\n# regions\n{grid(m)}",
    "sheets": lambda p, m: f"{grid(p, ',').replace('.', '')}\n\n{grid(m, ',')}\n",
    "drawn": lambda p, m: f"{drawn(p)}\n\n{drawn(m)}",
    "side by side": lambda p, m: beside(grid(p), grid(m), "   "),
    "side by side, spaced": lambda p, m: beside(grid(m, " "), grid(p, " "), " | "),
    "code": lambda p, m: f"givens = {int_board(p)}\nareas = {[*map(list, rows(m))]}",
    "fenced": lambda p, m: f"```text\n{grid(p)}\n```\n\n```\n{grid(m)}\n```",
    "record": lambda p, m: json.dumps({"id": 1, "puzzle": p, "shape": m, "solution": SOLVED}),
    "record of rows": lambda p, m: json.dumps({"grid": int_board(p), "areas": rows(m)}),
    "record of cells": lambda p, m: json.dumps({"map": [*map(list, rows(m))], "q": p}, indent=1),
    "row": lambda p, m: json.dumps([3, p, m]),
}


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
    assert variants(f"{LETTERS}\n{GIVENS}\n{GIVENS}\n{HARD}") == [JIGSAW, JIGSAW, OTHER]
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


def letter_totals(template, between):
    return between.join(template.format(*it) for it in TOTALS.items())


NUMBERS = {label: str(number) for number, label in enumerate(TOTALS, 1)}
CAGE_OBJECTS = [{"sum": total, "cells": cells} for total, cells in CAGES]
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


def cells_of(line):
    return "".join(f"<td>{escape(field)}</td>" for field in line)


CONTAINERS = {
    "csv": lambda *lines: table(*lines),
    "titled": lambda *lines: "My puzzles\n\n" + table(*lines, delimiter=";", quoting=csv.QUOTE_ALL),
    "tsv": lambda *lines: table(*lines, delimiter="\t"),
    "markdown": lambda head, *lines: "\n".join(
        f"| {' | '.join(line)} |" for line in [head, ["---"] * len(head), *lines]
    ),
    "jsonl": lambda head, *lines: "\n".join(
        json.dumps(dict(zip(head, line, strict=True))) for line in lines
    ),
    "columns": lambda head, *lines: json.dumps(
        {name: dict(enumerate(line[at] for line in lines)) for at, name in enumerate(head)}
    ),
    "split": lambda head, *lines: json.dumps({"columns": head, "index": [0, 1], "data": lines}),
    "html": lambda head, *lines: (
        f"<table><tr><th>{'<th>'.join(head)}</tr>\n"
        + "".join(f"<tr>{cells_of(line)}</tr>\n" for line in lines)
    ),
    "attributes": lambda head, *lines: "\n".join(
        "<game " + " ".join(f'{k}="{escape(v)}"' for k, v in zip(head, line, strict=True)) + "/>"
        for line in lines
    ),
}


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"puzzle": GIVENS, "layout": LETTERS, "solution": SOLVED}, JIGSAW),
        ({"regions": DIGITS, "givens": GIVENS}, JIGSAW),
        ({"puzzle": KILLER_LINE, "source": "https://sudokupad.app/abc"}, KILLER),
        ({"puzzle": KILLER.to_json()}, KILLER),
        (
            {"puzzle": KILLER_GIVENS, "cages": cage_lines().replace("\n", "; ")},
            KILLER.replace(givens=KILLER_GIVENS),
        ),
        ({"puzzle": EXAMPLE, "type": "Sudoku X"}, DIAGONAL),
        ({"puzzle": EXAMPLE, "name": "Sudoku X no. 4"}, DIAGONAL),
        ({"puzzle": EXAMPLE, "rules": "diagonal"}, DIAGONAL),
        ({"puzzle": EXAMPLE, "is_diagonal": "yes", "antiKnight": "0"}, DIAGONAL),
        ({"puzzle": EXAMPLE, "type": "classic", "layout": "", "name": "Killer B2"}, PLAIN),
    ],
    ids=lambda it: " ".join(it) if isinstance(it, dict) else "",
)
def test_records_in_each_container(container, fields, expected):
    lines = [[str(number), *fields.values()] for number in (1, 2)]
    text = CONTAINERS[container](["id", *fields], *lines)
    assert variants(text) == [expected] * 2
    column = "puzzle" if "puzzle" in fields else "givens"
    assert variants(text, column=column.upper()) == [expected] * 2


def record_of_kind(container, key, value):
    return CONTAINERS[container](["id", "puzzle", key], *[[it, EXAMPLE, value] for it in "12"])


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("value", ["diagnoal", "Jigsw Sudoku", "anti-knigt", "Diagonale"])
def test_a_misspelt_kind_is_refused_by_both_readers(container, value):
    text = record_of_kind(container, "type", value)
    for reader in (read_puzzles, read_variants):
        with pytest.raises(BoardError, match=f'"{value}" names a variant'):
            list(reader(io.StringIO(text)))


@pytest.mark.parametrize("container", CONTAINERS)
def test_an_unknown_variant_is_refused_but_other_kinds_are_not(container):
    with pytest.raises(BoardError, match='"Miracle" names a variant'):
        list(read_variants(io.StringIO(record_of_kind(container, "variant", "Miracle"))))
    for key, values in [
        ("type", ["training", "filler", "regular", "case"]),
        ("variant", ["Vanilla", "sudoku", "9x9", "none", "easy", "2"]),
    ]:
        for value in values:
            assert variants(record_of_kind(container, key, value)) == [PLAIN] * 2, value


@pytest.mark.parametrize("title", ["", "Wednesdays\n"])
@pytest.mark.parametrize("entry", ["rules: hyper", "variant: windoku"])
def test_a_key_as_long_as_its_value_is_no_row_of_a_grid(entry, title):
    assert variants(f"{title}{entry}\n{EXAMPLE}") == [Variant(EXAMPLE, rules=["windoku"])]


def test_fields_of_several_lines_and_elements():
    text = table(["id", "puzzle", "areas"], *[[1, grid(GIVENS), grid(LETTERS)]] * 2)
    item = f"<item><id>1</id><puzzle>{GIVENS}</puzzle><areas>{DIGITS}</areas></item>"
    assert variants(text) == variants(f"<all>{item * 2}</all>") == [JIGSAW] * 2
    page = f"<html><h1>Killer</h1><pre>\n{cage_lines()}\n</pre><h1>Sudoku X</h1><p>{EXAMPLE}"
    assert variants(page) == [KILLER, DIAGONAL]


def test_choosing_a_column():
    text = table(["a", "b"], [KILLER_LINE, EXAMPLE], [KILLER_LINE, ""])
    assert variants(text, column="a") == variants(text, column=0) == [KILLER] * 2
    first, second = variants(text, column=1)
    assert (first, second.split(": ")[-1]) == (PLAIN, "the puzzle is missing here")
    assert variants(f"1,{KILLER_LINE}\n2,{KILLER_LINE}", column=1) == [KILLER] * 2
    for records in (text, json.dumps({"a": KILLER_LINE, "b": 1})):
        with pytest.raises(BoardError, match='no column "c"; the columns are "a", "b"'):
            variants(records, column="c")
    with pytest.raises(BoardError, match="not a table"):
        variants("Nothing", column="c")


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("Sudoku X", ["diagonal"]),
        ("X-Sudoku #12 (hard)", ["diagonal"]),
        ("## Today's diagonal sudoku, by Ann", ["diagonal"]),
        ("[SudokuX]", ["diagonal"]),
        ("Sudoku (X)", ["diagonal"]),
        ("Non-consecutive", ["nonconsecutive"]),
        ("Sudoku X\nNormal rules", ["diagonal"]),
        ("Sudoku X,,,,,,,,", ["diagonal"]),
        ("Windoku\nby Ann", ["windoku"]),
        ("Anti-Knight + Anti-King", ["anti-knight", "anti-king"]),
        (f"A Sudoku X {'that goes on and on ' * 5}", ["diagonal"]),
        ("Hyper Sudoku", ["windoku"]),
        ("Hyper + Diagonal", ["windoku", "diagonal"]),
        ("Sudoku X 12", ["diagonal"]),
        ("Sudoku 9x9", []),
        ("# Algorithm X Sudoku solver tests", []),
        ("# Sudoku (x = blank)", []),
        ("# non-consecutive ids", []),
        ("Sudoku X-treme", []),
        ("Sudoku - Skyscraper", []),
        ("Colour Sudoku for kids", []),
        ("Classic Sudoku (also try our Jigsaw Sudoku)", []),
        ("Sudoku X\nClassic Sudoku, easy", []),
        ("Sudoku X1", []),
        ("100 x Sudoku", []),
        ("Puzzle XV", []),
        ("Hyper hard", []),
        ("Skyscraper 1", []),
        ("Argyle", []),
        ("Arrow keys move", []),
        ("Killer puzzles from the newspaper", []),
        ("# diagonal symmetry", []),
        ("Sudoku: diagonal pattern", []),
        ("# Generated by SudokuX 1.2", []),
        ("# Saved at windoku.com", []),
        ("Sudoku X-Wing practice", []),
        ("Not a Sudoku X", []),
        ("A diagonal design", []),
        ("Killer Sudoku", []),
        ("From https://example.org/windoku/list", []),
    ],
)
@pytest.mark.parametrize("body", [EXAMPLE, grid(EXAMPLE), f"id,puzzle\n1,{EXAMPLE}"], ids=len)
def test_a_title_may_state_rules(title, rules, body):
    assert variants(f"{title}\n{body}") == [Variant(EXAMPLE, rules=rules)]
    (found,) = read(f"{title}\n{body}")
    assert re.match("line 1.*the title .* names a variant.*read_var" if rules else EXAMPLE, found)


@pytest.mark.parametrize(
    ("lines", "kinds"),
    [
        ("Sudoku X|@|@||@", "xxx"),
        ("@||Sudoku X|@||Monday|@", "-x-"),
        ("Sudoku X|@|Monday|@", "x-"),
        ("Sudoku X|Saturday|@|Sunday|@|Classic|@", "xx-"),
        ("Sudoku X|@|# a hard one|@", "xx"),
        ("Sudoku X|@|by Ann||@", "xx"),
        ("# Sudoku X|@|# Monday|@", "x-"),
        (f"Sudoku X|@|Solution|{SOLVED}|@", "xx"),
        ("Sudoku X: @|@|@ Sudoku X", "x-x"),
    ],
)
@pytest.mark.parametrize("written", [str, grid])
def test_how_far_a_title_reaches(lines, kinds, written):
    text = lines.replace("|", "\n").replace("@", EXAMPLE if ":" in lines else written(EXAMPLE))
    assert variants(text) == [DIAGONAL if kind == "x" else PLAIN for kind in kinds]
    assert "".join("-" if it == EXAMPLE else "x" for it in read(text)) == kinds


@pytest.mark.parametrize(
    "form",
    [
        "{name}\n{line}",
        "# {name}\n{rows}",
        "{line} {name}",
        "type: {name}\n{line}",
        "name,puzzle\n{name},{line}",
        "puzzle,{name}\n{line},yes",
        '{{"puzzle": "{line}", "variant": "{name}"}}',
        '<game title="{name}" puzzle="{line}"/>',
        "https://example.org/{name}?bd={line}",
    ],
)
def test_text_may_state_the_rules_that_the_command_adds(form, tmp_path):
    line = Grid((SAMPLES / "link_to_sudoku_x.txt").read_text().split("=")[1]).to_line()

    def solved(name, rules):
        (tmp_path / "a.txt").write_text(form.format(name=name, line=line, rows=grid(line)))
        return run("solve", "--rules", rules, tmp_path / "a.txt")[:2]

    assert solved("Sudoku-X", "diagonal") == (0, [SOLUTIONS["link_to_sudoku_x.txt"]])
    assert solved("Sudoku-X", "windoku")[1] == ["malformed"]
    assert solved("Diagonal-Windoku", "diagonal")[1] == ["malformed"]


@pytest.mark.parametrize(
    "text",
    [
        f"Diagonal\n{EXAMPLE}",
        f"{EXAMPLE} diagonal",
        json.dumps({"name": "diagonal", "puzzle": EXAMPLE}),
    ],
    ids=len,
)
def test_diagonal_alone_is_a_symmetry_among_plain_puzzles(text):
    assert (read(text), variants(text)) == ([EXAMPLE], [DIAGONAL])


def test_the_givens_of_a_variant_may_have_a_title():
    assert Variant(f"Sudoku X\n{EXAMPLE}", rules=["diagonal"]) == DIAGONAL
    assert Variant(f"type: diagnoal\n{EXAMPLE}", rules=["diagonal"]) == DIAGONAL
    assert Variant(f"Jigsaw Sudoku\n{GIVENS}", regions=LETTERS) == JIGSAW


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


def test_a_key_may_be_a_number_and_arguments_may_be_null(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(f'{{"id": 7, "0": {JIGSAW.to_json()}}}\n{{"0": {KILLER.to_json()}}}')
    for column in ("0", 0):
        assert list(read_variants(path, column=column)) == [JIGSAW, KILLER]
    assert Variant.from_text('{"givens": null, "box": null}') == Variant()


def test_other_ways_to_name_a_rule():
    for record in [
        {"category": "Sudoku X", "puzzle": EXAMPLE},
        {"meta": {"title": "Sudoku X"}, "puzzle": EXAMPLE},
    ]:
        assert variants(json.dumps(record)) == [DIAGONAL]
    assert variants(json.dumps({"diagonal": [EXAMPLE], "classic": [HARD]})) == [DIAGONAL, OTHER]
    assert variants(f"Killer X\n{cage_lines()}") == [KILLER.replace(rules=["diagonal"])]
    assert variants(f"Saturday\n# Sudoku X\n{EXAMPLE}") == [DIAGONAL]
    assert variants(f"Anti-knight\n{KILLER_LINE}") == [KILLER.replace(rules=["anti-knight"])]
    assert variants(f"Sudoku X\n{JIGSAW.to_json()}") == [JIGSAW]
    assert variants(f"type: diagonal\n{EXAMPLE}\ntype: classic\n{HARD}") == [DIAGONAL, OTHER]
    assert variants(f"{HARD}\n\n{EXAMPLE}\nRules: diagonal\n\n{HARD}") == [OTHER, DIAGONAL, OTHER]
    assert variants(f"Variant: Sudoku X\n{EXAMPLE}\n{EXAMPLE}") == [DIAGONAL] * 2
    link = f"[Play](https://example.org/x-sudoku?bd={EXAMPLE}&antiking=1)"
    assert variants(link) == [Variant(EXAMPLE, rules=["diagonal", "anti-king"])]


def test_pencil_marks_in_a_file():
    cells = [it.strip(".") or "123456789" for it in EXAMPLE]
    places = "".join(digit if digit in cell else "." for cell in cells for digit in "123456789")
    board = "\n".join("|".join(re.findall("...", row)) for row in rows(EXAMPLE))
    texts = [places, "\n".join(re.findall(".{81}", places)), f"{board}\n\n{grid(cells, ' ')}"]
    assert variants("\n".join(texts)) == [Variant(candidates=cells)] * 3
    assert Variant.from_text(f"{places}\nHint: r1c1 and r1c2") == Variant(candidates=cells)


def test_a_hodoku_line_keeps_what_is_removed_and_what_is_placed():
    marks = [None] * 81
    marks[2], marks[3], marks[80] = "4", "3456789", "23456789"
    line = f":0800:2:53+4{EXAMPLE[3:]}:114 214 199:214::"
    assert variants(f"{line}\n:0000:x:{HARD}:::") == [Variant(EXAMPLE, candidates=marks), OTHER]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((SAMPLES / "killer_cages_bare_numbers.csv").read_text(), "bare numbers.*'12: r1c3 r1c4'"),
        (cage_lines("{total} {cells}", lambda r, c: f"{r + 1}{c + 1}"), "bare numbers"),
        (cage_lines("{total}: {cells}", lambda r, c: str(9 * r + c), ","), "bare numbers"),
        (f"{EXAMPLE}\n" + cage_lines("{cells},{total}", lambda r, c: f"{r},{c}", ","), "bare num"),
        (cage_lines().replace("23: ", ""), "line 4, column 1: found 'r1c3 .*expected a cage"),
        (cage_lines().replace("r1c4", "r1c4 oops"), "line 4, column 1: found '23: r1c3"),
        (
            cage_lines().replace("23: ", "53: "),
            r"from line 3: cages\[1\], from r1c3, has the total",
        ),
        (cage_lines().replace("r1c4", "r1c14"), "line 4, column 1: this cage .*off the board"),
        (cage_lines().replace("23: ", "2O: "), "line 4, column 1: found '2O: r1c3"),
        (cage_lines().replace("23: ", "2.3: "), "line 4, column 1: found '2.3: r1c3"),
        (cage_lines("Cage {n}: {cells} = {total}").replace(" = 23", ""), "found 'Cage 2: r1c3"),
        ("3: r1c1 r1c2\n7:\n4: r3c1 r3c2", "line 4, column 1: found '7:', expected a cage"),
        ("3: r2c1 r2c2\n17: r1c5-r1c8", "found '17: r1c5-r1c8', expected a cage"),
        ("3: B1 B2\n17: A5:A8", "found '17: A5:A8', expected a cage"),
        (f"puzzle,regions\n{GIVENS},see above", '"regions" states'),
        (
            f"{grid(MAP)}\n{letter_totals('{}={}', chr(10))[5:]}",
            "cage 'A' of this map has no total",
        ),
        (f"{grid(MAP)}\n{letter_totals('{}={}', ' ')} z=3", "a total for 'z'"),
        (f"{grid(MAP)}\n{letter_totals('{}={}', ' ')} A=3", "'A' of this map has two totals"),
        (f"{grid(MAP)}\n{letter_totals('{1}', ' ')}", "cage 'A' of this map has no total.*'A=10'"),
        (f"{GIVENS} {LETTERS[1:]}", "column 83: this layout has 80 labels here, expected 81"),
        (f"{GIVENS}\n{DIGITS[1:]}", "this layout has 80 labels"),
        (f"{GIVENS}\n{grid(LETTERS)[:-10]}", "line 4, column 1: this layout has 8 rows"),
        (f"{GIVENS}\n{grid(LETTERS).replace('DDD', 'DD')}", "line 8, .* has 8 labels here"),
        (f"{GIVENS}\n{grid('BBB' + LETTERS[3:])}", "region 'B', from r1c1, has 12 cells"),
        (f"{GIVENS}\n{grid(['ABCDEFGHI'[int(it) - 1] for it in SOLVED])}", "do not touch"),
        ("1,1,1,2,1,3,2,1,16\n1,4,1,5,2,3,2,4,21\n1,6,1,7,2,5,2,6,20", "bare numbers"),
        (f"{GIVENS[1:]} {LETTERS}", "found 80 cells"),
        (f"{grid(GIVENS)[1:]}\n{grid(LETTERS)}", "found 8 cells in this row"),
        (f"{EXAMPLE}\nthermo r1c3 r1c4\nthermo r3c1 r4c1", '"thermo" states a variant\'s rule'),
        (f"Thermo Sudoku\n{EXAMPLE}", 'the title "Thermo Sudoku" names a variant, but'),
        (f"Jigsaw\n{EXAMPLE}", '"Jigsaw" names a variant, but'),
        (f"Anti-diagonal Sudoku\n{EXAMPLE}", "names a variant, but"),
        (f"type: killer\n{EXAMPLE}", '"killer" names a variant, but'),
        (f"type: diagnoal\n{EXAMPLE}", '"diagnoal" names a variant, but'),
        (f"variant: miracle\n{EXAMPLE}", '"miracle" names a variant, but'),
        (f"{EXAMPLE}\nRules: digits on the diagonal are odd", "names a variant, but"),
        (f"{EXAMPLE}\nr1c1=4", "r1c1=4 is off the board, no digit, or at odds"),
        (f":0000:x:{EXAMPLE}:213 410::", "found '410', expected a removed candidate"),
        ((SAMPLES / "link_to_jigsaw_shape.txt").read_text(), "layout it does not hold"),
        ((SAMPLES / "record_with_thermometers.json").read_text(), "thermometers"),
        (json.dumps({"cages": CAGE_OBJECTS}).replace("23", "null"), "this cage is malformed"),
        ("\n".join(map(json.dumps, CAGE_OBJECTS)).replace("23", '"?"'), "this cage is malformed"),
        *(
            (json.dumps({"puzzle": GIVENS, "layout": it}), '"layout" states')
            for it in ("n/a", "#NUM!", f"{int(DIGITS):,}".replace(",", "."), SOLVED)
        ),
        (json.dumps({"givens": EXAMPLE, "diagonl": True}), "no key 'diagonl'"),
        (json.dumps({"puzzle": EXAMPLE, "diagonal+": True}), r'"diagonal\+" states'),
        (json.dumps({"puzzle": EXAMPLE, "arrows": CAGE_OBJECTS}), '"arrows" states'),
        (json.dumps({"puzzle": EXAMPLE, "blobs": [{"cells": CAGES[0][1]}]}), '"blobs" states'),
        (json.dumps({"cages": [{**CAGE_OBJECTS[0], "op": "*"}]}), "this cage is malformed"),
    ],
    ids=lambda text: text[-25:],
)
def test_a_wrong_variant_gives_one_message_and_spares_its_neighbours(text, message):
    first, *found, last = variants(f"{KILLER_LINE}\n\n{text}\n\nLast one\n{HARD}")
    assert (first, found[1:], last) == (KILLER, [], OTHER)
    assert re.search(message, found[0])
    with pytest.raises(BoardError, match=message.split(": ")[-1].removeprefix("line 8, ")):
        Variant.from_text(text)


def test_the_plain_reader_names_what_it_refuses():
    for text, cause in [
        (JIGSAW_TEXTS["side by side"](GIVENS, LETTERS), "jigsaw layout"),
        (JIGSAW_TEXTS["side by side, spaced"](GIVENS, DIGITS), "jigsaw layout"),
        (JIGSAW.to_json(), "jigsaw layout"),
        (f"Jigsaw Sudoku\n{grid(GIVENS)}\n\n{grid(LETTERS)}", "Jigsaw"),
        (json.dumps({"puzzle": EXAMPLE, "blobs": [{"cells": CAGES[0][1]}]}), '"blobs"'),
        (json.dumps({"puzzle": EXAMPLE, "blob": {"cells": ["r1c1"]}}), '"blob"'),
        (json.dumps({"puzzle": EXAMPLE, "title": "Windoku 3"}), '"Windoku 3"'),
    ]:
        (message,) = read(text)
        assert cause in message
    assert read(f"puzzle,windoku\n{EXAMPLE},0") == [EXAMPLE]


@pytest.mark.parametrize(
    "path",
    [
        *sorted((TESTS / "fixtures").iterdir()),
        TESTS / "exports/saved_games.opensudoku",
        TESTS / "exports/empty_header.md",
    ],
    ids=lambda it: it.name,
)
def test_plain_files_give_variants_with_no_rules(path):
    assert list(read_variants(path)) == list(map(Variant, read_puzzles(path)))


def test_the_published_files(data):
    for name in ("killers", "everyday"):
        path = data / f"variants/{name}.jsonl"
        records = map(json.loads, path.read_text("utf-8").splitlines())
        expected = [Variant(**record["puzzle"]) for record in records]
        assert list(read_variants(path)) == list(read_variants(path, column="puzzle")) == expected
    path = data / "variants/jigsaw_layouts.txt"
    assert list(read_variants(path)) == [Variant(regions=it) for it in path.read_text().split()]


def test_sources_and_errors_are_as_for_read_puzzles(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_variants(tmp_path / "none.txt")
    with pytest.raises(TypeError, match="a path or an open file"):
        read_variants(5)
    with pytest.raises(BoardError, match="found no variant"):
        variants("Only words\n")
    with pytest.raises(BoardError, match="Parquet"):
        variants(b"PAR1\x15\x04" + bytes(99))
    found = read_variants(io.StringIO(f"{KILLER_LINE}\n{KILLER_LINE[:99]}\n{KILLER_LINE}"))
    assert next(found) == KILLER
    with pytest.raises(BoardError, match=r"^line 2: this killer line has"):
        next(found)


@pytest.mark.parametrize("start", ["[", '{"type": "classic", "puzzles": ['])
def test_a_list_may_be_longer_than_any_variant(start):
    item = json.dumps({"note": "x" * 50_000, "cages": CAGES}) + ",\n"
    pieces = chain([start + "\n"], repeat(item))
    found = read_variants(SimpleNamespace(read=lambda _: next(pieces)))
    assert list(islice(found, 120)) == [KILLER] * 120


def test_endless_cages_are_refused():
    with pytest.raises(BoardError, match="more cages, totals or rules than the limit of 20000"):
        next(read_variants(SimpleNamespace(read=lambda _: "3: r1c1 r1c2\n" * 99)))


def test_a_pipe_gets_a_whole_variant_at_once_and_givens_wait_for_their_layout():
    out, into = os.pipe()
    with open(out, "rb") as source, open(into, "wb", buffering=0) as writer:
        found = read_variants(source)
        writer.write(f"{KILLER_LINE}\n{GIVENS}\n".encode())
        assert next(found) == KILLER
        writer.write(LETTERS.encode())
        writer.close()
        assert list(found) == [JIGSAW]


def test_sheet_and_trace_take_variants_and_rules():
    status, page, _ = run("sheet", "--variants", SAMPLES / "killer_lines_with_titles.txt")
    assert (status, "".join(page).count('class="cages"')) == (0, 2)
    assert 'class="diagonals"' in "".join(run("sheet", "--rules", "diagonal", EXAMPLE)[1])
    link = SAMPLES / "link_to_sudoku_x.txt"
    givens = Grid(link.read_text().split("=")[1]).to_line()
    traced = run("trace", "--variants", link)
    assert traced == run("trace", "--rules", "diagonal", givens) != run("trace", givens)
    assert traced[0] == 0
    for command in ("sheet", "trace"):
        assert run(command, "--variants", "--box", "2x2", link)[0] == 2
        assert "--variants" in run(command, link)[2]
