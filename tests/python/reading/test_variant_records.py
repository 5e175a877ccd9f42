"""read_variants: variants in the fields of tables, JSON and markup."""

import csv
import io
import json
from html import escape

import pytest
from variant_samples import (
    DIAGONAL,
    DIGITS,
    GIVENS,
    JIGSAW,
    KILLER,
    KILLER_GIVENS,
    KILLER_LINE,
    LETTERS,
    PLAIN,
    cage_lines,
    grid,
)

from boards import EXAMPLE, SOLVED
from boards import read_all_variants as variants
from sudoku_dlx import BoardError, Variant, read_puzzles, read_variants


def table(*lines, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(lines)
    return file.getvalue()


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


def test_a_key_may_be_a_number_and_arguments_may_be_null(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(f'{{"id": 7, "0": {JIGSAW.to_json()}}}\n{{"0": {KILLER.to_json()}}}')
    for column in ("0", 0):
        assert list(read_variants(path, column=column)) == [JIGSAW, KILLER]
    assert Variant.from_text('{"givens": null, "box": null}') == Variant()
