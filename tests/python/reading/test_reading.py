import csv
import gzip
import io
import json
import sys
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from boards import EXAMPLE, HARD, SOLVED, board, int_board, read, rows, run_python
from sudoku_dlx import BoardError, Grid, read_puzzles, solve

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").iterdir())
ZEROS = EXAMPLE.replace(".", "0")
SHEET = "\n".join(",".join(row) for row in rows(EXAMPLE)).replace(".", "")
PASTE = json.dumps(board(EXAMPLE))


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.name)
def test_fixtures_however_they_are_saved(path):
    expected = [EXAMPLE, HARD] if path.name.startswith("two") else [EXAMPLE]
    assert [grid.to_line() for grid in read_puzzles(path)] == expected
    text = "Révisé\n\n" + path.read_text()
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        for ending in ("\r\n", "\r"):
            content = text.replace("\n", ending).encode(encoding)
            assert read(content) == read(gzip.compress(content)) == expected


def drawn(cell_bar, blank):
    lines = ["| " + cell_bar(row.replace(".", blank)) + " |" for row in rows(EXAMPLE)]
    return "\n+---+---+\n".join(["", *lines, ""])


PASTES = {
    "python": f"board: List[List[str]] = {board(EXAMPLE)}  # easy\nSolution().solveSudoku(board)",
    "curly quotes": PASTE.replace('["', "[“").replace(' "', " “").replace('"', "”"),
    "java": "char[][] board = new char[9][9]" + PASTE.translate(str.maketrans('[]"', "{}'")) + ";",
    "rust": "let b = " + PASTE.replace("[", "vec![").replace("], ", "],\n"),
    "kotlin": PASTE.replace("[", "arrayOf(").replace("]", ")"),
    "pretty json": json.dumps({"board": board(EXAMPLE), "solution": board(SOLVED)}, indent=2),
    "empty strings": PASTE.replace(".", ""),
    "none": str(int_board(EXAMPLE)).replace("0", "None"),
    "full width": "\n".join(rows(EXAMPLE)).translate({c: c + 0xFEE0 for c in range(46, 58)}),
    "numpy str": str(np.array(int_board(EXAMPLE))),
    "numpy floats": repr(np.array(int_board(EXAMPLE), "f4")),
    "numpy flat": repr(np.ravel(int_board(EXAMPLE)).astype("u1")),
    "numpy strings": repr(np.array(board(EXAMPLE))),
    "savetxt": "\n".join(" ".join(f"{c:.18e}" for c in row) for row in int_board(EXAMPLE)),
    "row strings": str(rows(EXAMPLE)),
    "assignment": f'puzzle = "{EXAMPLE}"',
    "with answer": f"Puzzle: {EXAMPLE}\nSolution: {SOLVED}",
    "groups": " ".join(rows(ZEROS)),
    "commas": ",".join(ZEROS),
    "dashes": "\n".join(rows(EXAMPLE)).replace(".", "-"),
    "double spaced": "\n\n".join(rows(EXAMPLE)),
    "barred cells": drawn(" | ".join, " "),
    "barred boxes": drawn(lambda row: " | ".join(" ".join(row[n : n + 3]) for n in (0, 3, 6)), " "),
    "dated": "2009-09-16\nNo. 12\n" + "\n".join(rows(EXAMPLE)),
    "sheet": f"My puzzle,,,,,,,,\n,,,,,,,,\n{SHEET}\n,,,,,,,,",
    "padded sheet": SHEET.replace("\n", ",\n") + ",",
    "sheet with tabs": SHEET.replace(",", "\t"),
    "sheet with letters": f"A,B,C,D,E,F,G,H,I\n{SHEET}",
    "pandas sheet": pd.DataFrame(int_board(EXAMPLE)).to_csv(index=False),
    "titled table": f'Sudoku export;;\n;;\nAnswer;QUIZ;n\n\'{SOLVED};"{ZEROS}";1\n;;\n\nThe end',
    "board in a field": pd.DataFrame({"id": [1], "board": [PASTE]}).to_csv(index=False),
    "counted": f"1\n{EXAMPLE}",
}


@pytest.mark.parametrize("name", PASTES)
def test_pastes(name):
    assert Grid(PASTES[name]).to_line() == EXAMPLE


def test_a_sheets_empty_rows():
    sparse = "." * 9 + EXAMPLE[9:72] + "." * 9
    sheet = "\n".join(",".join(row) for row in rows(sparse)).replace(".", "")
    assert read(sheet) == [sparse]
    assert read(f"{SHEET}\n,,,,,,,,\n{SHEET}") == [EXAMPLE] * 2
    assert "an empty row here could belong to a puzzle" in read(f"{sheet}\n,,,,,,,,")[0]


@pytest.mark.parametrize(
    ("damaged", "message"),
    [
        (EXAMPLE[:79], "column 1: found 79 cells, expected 81"),
        (EXAMPLE[:12], "column 1: found 12 cells, expected 81"),
        (EXAMPLE[:78] + " 1.2", "found 78 cells"),
        (EXAMPLE[:40] + "x" + EXAMPLE[41:], 'column 41: found "x"'),
        (EXAMPLE[:40] + "é" + EXAMPLE[41:], 'column 41: found "é"'),
        ("5.3E+80", "spreadsheet seems to have turned this puzzle into the number 5.3E+80"),
        (ZEROS[4:], "stripped its leading zeros"),
        ("123456789" * 81, "pencil-mark"),
        ("hello there", "expected a puzzle"),
    ],
)
def test_a_damaged_line_is_reported_in_its_place(damaged, message):
    first, error, last = read(f"{HARD}\n{damaged}\n{HARD}")
    assert (first, last) == (HARD, HARD)
    assert error.startswith("line 2, ")
    assert message in error
    with pytest.raises(BoardError, match="line 2"):
        list(read_puzzles(io.StringIO(f"{HARD}\n{damaged}")))


@pytest.mark.parametrize("header", ["", "puzzle,solution\n", "a,b\n"])
@pytest.mark.parametrize(
    "damaged", ["5.3E+80", "#NUM!", "#N/A", ZEROS[4:], "", ZEROS[:15] + "0" * 66]
)
def test_a_solution_never_stands_in_for_a_damaged_puzzle(header, damaged):
    first, error = read(f"{header}{EXAMPLE},{SOLVED}\n{damaged},{SOLVED}")
    assert first == EXAMPLE
    assert error.startswith(f"line {2 + bool(header)}, ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found no puzzle"),
        ("# only\nwords here", "found no puzzle"),
        ("\n".join(rows(EXAMPLE)[:8]), "line 1, column 1: found 8 rows"),
        (PASTE.replace('"1", "9", ', '"1", '), "found 8 cells in this row"),
        ("\n".join(["5 3 124 26 7 2468 1489 1249 248"] * 9), "line 1, column 5: .*pencil-mark"),
        ("\n".join([" ".join(["1.3..6..9"] * 9)] * 9), "pencil-mark"),
        (SHEET.replace("5,3,", "5,,3,"), "found 10 cells in this row"),
        (f",{SOLVED}", "puzzle is missing"),
        (f"{EXAMPLE}\n{HARD}", "several puzzles"),
        ("[" * 10**6, "nested deeper than the limit of 32"),
        ("1" * 5_000_000, "longer than the limit of 4 MiB"),
    ],
    ids=lambda value: value[:20],
)
def test_text_that_is_not_one_puzzle(text, message):
    with pytest.raises(BoardError, match=message):
        Grid(text)


def test_a_missing_row_does_not_shift_the_next_grid():
    short, whole = "\n".join(rows(HARD)[1:]), "\n".join(rows(EXAMPLE))
    assert read(f"{short}\n\n{whole}")[1:] == [EXAMPLE]
    assert read(f"{short}\n{whole}") == [
        "line 1, column 1: found 17 rows from here, expected 9 for each puzzle"
    ]


LONG_ROWS = {
    "note after": lambda line: [line, 'a note\n\n# with, "everything"; in it'],
    "note before": lambda line: ["made in\n2024\nby us", line],
    "nine rows": lambda line: [1, "\n".join(rows(line))],
    "numpy": lambda line: [1, np.array(int_board(line))],
    "flat numpy": lambda line: [1, np.ravel(int_board(line))],
    "drawn": lambda line: [Grid(line)],
    "drawn, with its solution": lambda line: [solve(line), Grid(line)],
    "spacious": lambda line: [1, line + "\n" + " " * 70_000],
}


@pytest.mark.parametrize("name", LONG_ROWS)
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("headers", [0, 1])
def test_quoted_fields_may_span_lines(name, delimiter, headers):
    table = [LONG_ROWS[name](line) for line in (EXAMPLE, HARD, EXAMPLE)]
    header = ["first\ncolumn", "second"][: len(table[0])]
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows([header] * headers + table)
    assert read(file.getvalue()) == [EXAMPLE, HARD, EXAMPLE]


def test_damage_in_a_long_row_is_one_error_in_its_own_place():
    damaged = "\n".join(rows(EXAMPLE[:40] + "é" + EXAMPLE[41:]))
    error, last = read(f'id,puzzle\n1,"{damaged}"\n2,{HARD}')
    assert error.startswith('line 6, column 5: found "é"')
    assert last == HARD


@pytest.mark.parametrize("copies", [1, 1000])
@pytest.mark.parametrize("ending", ["", '"'])
def test_a_stray_quote_hides_no_puzzle(copies, ending):
    middle = f"{HARD},fine\n" * copies
    table = f'puzzle,note\n{EXAMPLE},"open\n{middle}{EXAMPLE},last{ending}'
    assert read(table) == [EXAMPLE, *[HARD] * copies, EXAMPLE]


def test_a_grid_in_quoted_prose_is_found():
    prose, grid = "and so the story went on " * 9, "\n".join(rows(EXAMPLE))
    assert read(f'She said, "{prose}\n{grid}\n{prose}"') == [EXAMPLE]


def test_choosing_a_column():
    table = f"Title\nmonday,Tuesday\n{EXAMPLE},{HARD}\n"
    assert read(table, column="tuesday") == read(table, column=1) == [HARD]
    assert read(f"{EXAMPLE}\t{SOLVED}", column=1) == [SOLVED]
    assert read(f"puzzle\n{EXAMPLE}", column="puzzle") == [EXAMPLE]
    for text, column, message in [
        (table, None, 'columns "monday" and "Tuesday" each hold a puzzle'),
        (f"{EXAMPLE},{HARD}", None, "columns 0 and 1 each hold a puzzle"),
        (table, "friday", 'no column "friday"; the columns are "monday", "Tuesday"'),
        (table, 2, "no column 2"),
        (SHEET, 0, "not a table"),
    ]:
        with pytest.raises(BoardError, match=message):
            read(text, column=column)


def test_faults_of_the_file_itself(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_puzzles(tmp_path / "missing.txt")
    with pytest.raises(TypeError, match="a path or an open file"):
        read_puzzles([EXAMPLE])
    with pytest.raises(BoardError, match="gzip data is damaged or cut short"):
        read(gzip.compress(EXAMPLE.encode())[:-12])
    with pytest.raises(ZeroDivisionError):
        list(read_puzzles(SimpleNamespace(read=lambda _: 1 / 0)))


@pytest.mark.parametrize("text", [EXAMPLE, "\n".join(rows(EXAMPLE)), PASTE + ","])
def test_an_endless_file_streams(text):
    endless = SimpleNamespace(read=lambda _: text + "\n")
    assert list(islice(read_puzzles(endless), 2000)) == [Grid(EXAMPLE)] * 2000


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_stays_flat():
    code = f"""
from types import SimpleNamespace
from sudoku_dlx import read_puzzles
for number, _ in enumerate(read_puzzles(SimpleNamespace(read=lambda _: "{EXAMPLE}\\n" * 500))):
    if number in (10_000, 2_000_000):
        print(open("/proc/self/statm").read().split()[1])
        if number > 10_000: break
"""
    early, late = map(int, run_python(code).split())
    assert late - early < 100
