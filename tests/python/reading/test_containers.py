"""Files as programs export them: nothing is lost, and nothing is invented."""

import bz2
import gzip
import io
import json
import pickle
import zipfile
from itertools import chain, islice, repeat
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from boards import EXAMPLE, HARD, SOLVED, board, int_board, read, rows
from sudoku_dlx import BoardError, Grid, generate_many, read_puzzles, solve

EXPORTS = Path(__file__).parents[1] / "exports"
EXPECTED = dict(
    line.split("\t") for line in (EXPORTS / "expected.tsv").read_text().splitlines()[1:]
)
PUZZLES = [puzzle.to_line() for puzzle in generate_many(81, seed=12)]
SOLUTIONS = [solve(puzzle).to_line() for puzzle in PUZZLES]
THREE, ANSWERS = PUZZLES[:3], SOLUTIONS[:3]
ORIENTS = ["columns", "index", "records", "split", "table", "values"]


def outcomes(content, **options):
    return ["!" if " " in found else found for found in read(content, **options)]


@pytest.mark.parametrize("name", EXPECTED)
def test_exports_however_they_are_saved(name):
    content = (EXPORTS / name).read_bytes()
    assert outcomes(content) == EXPECTED[name].split()
    text = content.decode()
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        saved = text.replace("\n", "\r\n").encode(encoding)
        assert outcomes(saved) == EXPECTED[name].split()


def exports(frame):
    for orient in ORIENTS:
        yield orient, frame.to_json(orient=orient)
        yield f"{orient}, indented", frame.to_json(orient=orient, indent=2)
    yield "lines", frame.to_json(orient="records", lines=True)
    for index in (True, False):
        yield f"html, {index=}", frame.to_html(index=index)
        yield f"csv, {index=}", frame.to_csv(index=index)
        yield f"excel's csv, {index=}", frame.to_csv(index=index, sep=";", quoting=1)


FRAMES = {
    "one column": {"puzzle": THREE},
    "with solutions": {"id": [7, 8, 9], "puzzle": THREE, "solution": ANSWERS, "level": "hard"},
    "solutions first": {"answer": ANSWERS, "quiz": THREE},
    "odd names": {"a": THREE, "b": ANSWERS},
    "numbered columns": {0: THREE, 1: ANSWERS},
    "with hashes": {"sha": ["0123456789" * 6 + "abcd"] * 3, "puzzle": THREE},
}


@pytest.mark.parametrize("name", FRAMES)
@pytest.mark.parametrize("index", [None, pd.Index(["x", "y", "z"], name="day")])
def test_every_export_of_a_frame(name, index):
    for form, text in exports(pd.DataFrame(FRAMES[name], index=index)):
        assert outcomes(text) == THREE, form


@pytest.mark.parametrize("count", [1, 9, 81])
def test_columns_of_digits_beside_the_puzzles_are_no_grid(count):
    stars = [1 + number % 9 for number in range(count)]
    frame = pd.DataFrame({"stars": stars, "puzzle": PUZZLES[:count], "solution": SOLUTIONS[:count]})
    for form, text in exports(frame):
        assert outcomes(text) == PUZZLES[:count], form
    for orient in ("index", "records", "split", "table"):
        assert outcomes(frame.puzzle.to_json(orient=orient)) == PUZZLES[:count], orient


@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize("damage", [None, "", EXAMPLE[:80], "oops"])
def test_a_damaged_row_is_reported_and_its_solution_is_no_puzzle(row, damage):
    frame = pd.DataFrame({"id": range(3), "puzzle": THREE, "solution": ANSWERS})
    frame.loc[row, "puzzle"] = damage
    expected = [*THREE[:row], "!", *THREE[row + 1 :]]
    for form, text in exports(frame):
        assert outcomes(text) == expected, form


@pytest.mark.parametrize("blank", [0, np.nan, -1])
@pytest.mark.parametrize("names", [range(81), [f"r{at // 9}c{at % 9}" for at in range(81)]])
def test_a_column_for_each_cell(blank, names):
    cells = np.array([int_board(line) for line in THREE]).reshape(3, 81)
    frame = pd.DataFrame(np.where(cells, cells, blank), columns=names)
    for form, text in exports(frame):
        assert outcomes(text) == THREE, form
    assert outcomes(frame.to_csv(header=False)) == THREE


def test_one_puzzle_as_a_frame():
    frame = pd.DataFrame(int_board(EXAMPLE))
    for text in (
        frame.to_html(),
        *(frame.to_json(orient=it) for it in ("values", "split", "records")),
    ):
        assert read(text) == [EXAMPLE]
    assert "could number the rows or the columns" in read(frame.to_json())[0]


def test_a_column_or_key_can_be_chosen():
    frame = pd.DataFrame({"monday": THREE, "Tuesday": PUZZLES[3:6], "solution": ANSWERS})
    xml = "".join(
        f"<day><monday>{a}</monday><Tuesday>{b}</Tuesday></day>" for a, b, _ in frame.values
    )
    for form, text in [*exports(frame), ("xml", f"<days>{xml}</days>")]:
        if not form.startswith("values"):
            assert read(text, column="tuesday") == PUZZLES[3:6], form
            with pytest.raises(BoardError, match='no column "friday"'):
                read(text, column="friday")
    assert read(frame.to_json(orient="values"), column=1) == PUZZLES[3:6]
    assert read(frame.to_json(orient="records"), column="solution") == ANSWERS


def each(template):
    return "".join(template.format(*pair) for pair in zip(THREE, ANSWERS, strict=True))


TEXTS = {
    "hash header": "#,puzzle\n" + each("1,{}\n"),
    "hash numbers": each("#1 {}\n"),
    "markdown table": "| id | puzzle | solution |\n|---|---|---|\n" + each("| 1 | {} | {} |\n"),
    "timing": each("{}\n") + "3 puzzles generated in 0.012 seconds.\n",
    "timing after a table": "Puzzle,Solution,\n"
    + each("{},{},\n")
    + "3 puzzles generated in 1 seconds.",
    "two headings": "## Puzzles\n" + each("{0}\n") + "\n## Solutions\n" + each("{1}\n"),
    "solutions before": each("Solution: {1}\nPuzzle: {0}\n"),
    "ruled captions": each(
        "---------- Puzzle ----------\n{}\n---------- Solution ----------\n{}\n"
    ),
    "an element a line": "<?xml version='1.0'?>\n<all>\n"
    + each("<item>\n<id>12345</id>\n<puzzle>\n{}\n</puzzle>\n<solution>{}</solution>\n</item>\n")
    + "</all>",
    "attributes": "<all>" + each('<p id="1"\n   givens="{}" done="{}"/>') + "</all>",
    "a web page": "<!DOCTYPE html><html><style>p {margin: 0 0 0 0}</style><p>1 < 2 & so on<br>"
    + each("<p>Puzzle<pre>{}</pre><h2>Solution</h2><b>{}</b>"),
    "a title like a tag": "<Easy>\n" + each("{}\n"),
    "a tag that never ends": "<Easy>\n<a " + each("\n{}") + "\n>",
    "python dicts": each("{{'puzzle': '{}', 'sol': '{}'}}\n"),
    "trailing comma": "[\n" + each('{{"puzzle": "{}", "solution": "{}"}},\n') + "]",
    "curly title": each('{{"title": "“Easy”", "puzzle": "{}", "x": "{}", "n": NaN}}\n'),
    "nested boards": json.dumps(
        {
            "v": [1, 0, 0, 2],
            "all": [
                {"start": board(p), "end": board(s)} for p, s in zip(THREE, ANSWERS, strict=True)
            ],
        }
    ),
    "prompts": "\n".join(
        json.dumps(
            {
                "messages": [
                    {"role": "system", "content": "Be brief."},
                    {"role": "user", "content": f"Solve:\n{Grid(p)}"},
                ]
            }
        )
        for p in THREE
    ),
    "named puzzles": json.dumps(dict(zip(["easy", "medium", "hard"], THREE, strict=True))),
    "gzip members": b"".join(gzip.compress(f"{p}\n".encode()) for p in THREE),
}


@pytest.mark.parametrize("name", TEXTS)
def test_other_exports(name):
    assert read(TEXTS[name]) == THREE


def test_a_full_grid_is_a_solution_only_if_marked_and_completing():
    for text in (f"{EXAMPLE}\n{SOLVED}", json.dumps([EXAMPLE, SOLVED])):
        assert read(text) == [EXAMPLE, SOLVED]
    assert read(f"{HARD}\nSolution: {SOLVED}") == [HARD, SOLVED]
    assert read(json.dumps({"solution": SOLVED})) == [SOLVED]


def test_the_same_puzzle_twice_on_a_line_comes_back_twice():
    assert read(f"{EXAMPLE} {EXAMPLE}\n{HARD},{HARD}") == [EXAMPLE, EXAMPLE, HARD, HARD]


@pytest.mark.parametrize("broken", ['{"id": 1, "puz', '{"id": 1,', '{"id": 1}', "{'puzzle': None}"])
@pytest.mark.parametrize("row", [1, 3])
def test_a_broken_record_spares_its_neighbours(broken, row):
    lines = [json.dumps({"id": 0, "puzzle": puzzle}) for puzzle in THREE]
    lines.insert(row, broken)
    assert outcomes("\n".join(lines)) == [*THREE[:row], "!", *THREE[row:]]


def test_damage_in_json_and_xml_is_placed():
    damaged = EXAMPLE[:40] + "q" + EXAMPLE[41:]
    assert read(f'[\n  "{damaged}"\n]')[0].startswith('line 2, column 44: found "q"')
    assert read(f'<a>\n<game data="{damaged}"/></a>')[0].startswith('line 2, column 53: found "q"')


@pytest.mark.parametrize(
    ("version", "cell"),
    [
        (1, "{}|1,2,|{}|"),
        (2, "{}|0||{}|"),
        (3, "{}|0|{}|"),
        (4, "{}|5|0|{}|"),
        (5, "{}|5|0|-1|{}|"),
    ],
)
def test_a_saved_game_gives_its_givens(version, cell):
    cells = "".join(
        cell.format(digit, int(given == ".")) for given, digit in zip(EXAMPLE, SOLVED, strict=True)
    )
    game = f'<opensudoku><game data="version: {version}&#10;{cells}"/></opensudoku>'
    assert read(game) == read(game.replace("&#10;", "\n")) == [EXAMPLE]
    assert "saved game is damaged" in read(game.replace(cells, cells[:-2]))[0]


@pytest.mark.parametrize("blank", ["NaN", "nan", "<NA>", "-1", "-1.0", "x"])
def test_an_odd_blank_must_be_the_only_kind(blank):
    text = "\n".join(" ".join(row) for row in rows(EXAMPLE))
    assert read(text.replace(".", blank)) == [EXAMPLE]
    assert read(text.replace(".", blank, 1).replace(" .", " 0").replace("\n.", "\n0"))[
        0
    ].startswith("line 1, column ")
    assert read(text.replace(".", "0", 1).replace(".", blank))[0].startswith(
        'line 1, column 5: found "0"'
    )


def test_zero_among_letters_is_a_digit_only_beside_another_kind_of_blank():
    text = "\n".join(["0123456789ABCDEF", *["-" * 8 + "1-------"] * 15])
    assert read(text, box=(4, 4)) == ["123456789ABCDEFG" + "........2......." * 15]
    assert "hexadecimal" in read(text.replace("-", "."), box=(4, 4))[0]
    assert "pass box=(4, 4)" in read(text)[0]


def saved(write):
    write(file := io.BytesIO())
    return file.getvalue()


def zipped(name):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, EXAMPLE)
    return file.getvalue()


def test_binary_files_are_refused_by_name():
    frame = pd.DataFrame({"puzzle": THREE})
    for content, advice in [
        (saved(frame.to_parquet), "Parquet.*pandas.read_parquet"),
        (saved(frame.to_feather), "Feather.*pandas.read_feather"),
        (saved(lambda file: np.save(file, THREE)), r"NumPy.*numpy.load"),
        (saved(lambda file: np.savez(file, THREE)), r"npz.*numpy.load"),
        (zipped("xl/workbook.xml"), "Excel.*pandas.read_excel"),
        (zipped("puzzles.txt"), "zip archive"),
        (gzip.compress(pickle.dumps(THREE)), "pickle"),
        (bz2.compress(EXAMPLE.encode()), r"bz2\.open"),
    ]:
        with pytest.raises(BoardError, match=advice):
            read(content)


@pytest.mark.parametrize(
    ("start", "item"),
    [
        ('{"columns": ["id", "puzzle"], "data": [\n', f'[1, "{EXAMPLE}"],\n'),
        ("[\n", json.dumps({"puzzle": EXAMPLE, "b": SOLVED}, indent=1) + ",\n"),
        ("", json.dumps({"puzzle": EXAMPLE}) + "\n"),
        ("<all>\n", f"<puzzle>{EXAMPLE}</puzzle>\n"),
        ("<table><tr><th>puzzle\n", f"<tr><td>{EXAMPLE}\n"),
        ("id,puzzle\n", f'1,"{EXAMPLE}"\n'),
    ],
    ids=range(6),
)
def test_every_container_streams(start, item):
    pieces = chain([start], repeat(item * 50))
    endless = SimpleNamespace(read=lambda _: next(pieces))
    assert set(islice(read_puzzles(endless), 30_000)) == {Grid(EXAMPLE)}
