"""read_variants: whole files, streams, damaged variants and the commands that read them."""

import gzip
import io
import json
import os
import random
import re
from itertools import chain, islice, repeat
from types import SimpleNamespace

import pytest
from variant_samples import (
    CAGE_OBJECTS,
    CAGES,
    DIGITS,
    GIVENS,
    JIGSAW,
    JIGSAW_TEXTS,
    KILLER,
    KILLER_LINE,
    LETTERS,
    MAP,
    OTHER,
    SAMPLES,
    SOLUTIONS,
    TESTS,
    cage_lines,
    grid,
    letter_totals,
)

from boards import EXAMPLE, HARD, SOLVED, read, rows
from boards import read_all_variants as variants
from command import call
from sudoku_dlx import BoardError, Grid, Variant, read_puzzles, read_variants, solutions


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
    status, page, _ = call("sheet", "--variants", SAMPLES / "killer_lines_with_titles.txt")
    assert (status, "".join(page).count('class="cages"')) == (0, 2)
    assert 'class="diagonals"' in "".join(call("sheet", "--rules", "diagonal", EXAMPLE)[1])
    link = SAMPLES / "link_to_sudoku_x.txt"
    givens = Grid(link.read_text().split("=")[1]).to_line()
    traced = call("trace", "--variants", link)
    assert traced == call("trace", "--rules", "diagonal", givens) != call("trace", givens)
    assert traced[0] == 0
    for command in ("sheet", "trace"):
        assert call(command, "--variants", "--box", "2x2", link)[0] == 2
        assert "--variants" in call(command, link)[2]


@pytest.mark.parametrize("between", ["", " "])
@pytest.mark.parametrize("share", [0.05, 0.3, 0.6, 0.9])
def test_a_map_may_leave_any_cells_out_of_its_cages(share, between):
    thirds = [[(row, col + at) for at in range(3)] for row in range(9) for col in (0, 3, 6)]
    for seed in range(20):
        kept = random.Random(seed).sample(range(27), round(27 * share))
        labels, cages, totals = ["."] * 81, [], []
        for label, third in zip("ABCDEFGHIJKLMNOPQRSTUVWYZ", sorted(kept), strict=False):
            labels[3 * third : 3 * third + 3] = label * 3
            cages.append((sum(map(int, SOLVED[3 * third : 3 * third + 3])), thirds[third]))
            totals.append(f"{label}={cages[-1][0]}")
        text = f"{grid(labels, between)}\n{' '.join(totals)}"
        assert variants(f"{text}\n\n{text}") == [Variant(cages=cages)] * 2, text
        assert Variant.from_text(text) == Variant(cages=cages)


def test_digits_that_repeat_among_dots_are_a_board_and_no_map():
    assert Grid(grid("55" + "." * 79)).to_line() == "55" + "." * 79
