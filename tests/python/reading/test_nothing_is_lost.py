"""Each record comes back once and in order, as itself or as an error, and no guess is made."""

import gzip
import json
import random
from io import StringIO

import pandas as pd
import pytest
from test_links import GIVEN, link, puzzle
from test_variant_records import CONTAINERS
from variant_samples import (
    DIAGONAL,
    GIVENS,
    JIGSAW,
    KILLER,
    KILLER_LINE,
    LETTERS,
    OTHER,
    PLAIN,
    SAMPLES,
    grid,
)

from boards import EXAMPLE, HARD, SOLVED, read
from boards import read_all_variants as variants
from command import run
from sudoku_dlx import (
    BoardError,
    Variant,
    canonical_many,
    generate_many,
    grade_many,
    read_puzzles,
    read_variants,
    solve,
)

PUZZLES = [it.to_line() for it in generate_many(40, seed=36)]


@pytest.mark.parametrize(
    ("name", "options", "words", "cause"),
    [
        ("keyed_record_dropped.json", [], "unique malformed unique", "8 cells in this row"),
        ("keyed_other_size_dropped.json", [], "unique malformed malformed", "--box 4x4"),
        ("unknown_blank.txt", [], "unique malformed", 'found "+"'),
        ("rating_after_81_columns.csv", [], "unique unique unique", ""),
        ("rounded_by_a_spreadsheet.csv", [], "malformed", "rounded"),
        ("rounded_by_a_spreadsheet.csv", ["--variants"], "malformed", "rounded"),
        ("rule_set_to_1.txt", [], "malformed", '"diagonal" states'),
        ("rule_set_to_1.txt", ["--variants"], "unique", ""),
        ("glued_comment.txt", [], "unique unique", ""),
        ("space_blanks.txt", [], "unique", ""),
        ("hex_0_to_F.txt", ["--box", "4x4"], "unique", ""),
        ("link_drawn_rule.txt", ["--variants"], "malformed", "3 drawn lines"),
        ("link_drawn_rule.txt", ["--variants", "--partial"], "multiple", ""),
        ("sudoku_maker.json", ["--variants"], "malformed", "Sudoku Maker"),
        ("sudoku_maker_link.txt", ["--variants"], "malformed", "Sudoku Maker"),
    ],
)
def test_samples_through_the_command(name, options, words, cause):
    _, printed, errors = run("check", *options, SAMPLES / name)
    assert printed == words.split()
    assert cause in errors


def test_samples_with_known_results():
    def variant(name):
        return Variant.from_text((SAMPLES / name).read_text())

    stored = json.loads((SAMPLES / "disjoint_jigsaw.json").read_text())["solution"]
    for name, solution in [
        ("small_killer_record.json", "564123123645416352235416351264642531"),
        ("small_jigsaw_numbers.txt", "1324545132245133245151324"),
        ("disjoint_jigsaw.json", "".join(map(str, stored))),
    ]:
        assert solve(variant(name)).to_line() == solution
    assert variant("metadata_antiknight.json").rules == ("anti-knight",)
    assert variant("negative_foglight.json") == Variant(box=(2, 2))
    for name in ("answer_then_check.json", "answer_keyed_rows.json"):
        sample = json.loads((SAMPLES / name).read_text())
        assert grade_many([sample["puzzle"]], [sample["answer"]])["verdict"] == ["correct"]
    assert all(
        canonical_many((SAMPLES / "canonical_other_size.txt").read_text().split())["canonical"]
    )
    marks = SAMPLES / "piped_pencil_marks.txt"
    assert run("hint", stdin=marks.read_text()) == run("hint", marks)
    assert run("hint", marks)[0] == 0


def random_record(rng):
    """A record's fields, and its variant or else None."""
    line = rng.choice(PUZZLES)
    at = rng.randrange(81)
    fields, expected = rng.choice(
        [
            ({}, Variant(line)),
            ({}, Variant(line)),
            ({"variant": "diagonal"}, Variant(line, rules=["diagonal"])),
            ({"puzzle": GIVENS, "layout": LETTERS, "solution": ""}, JIGSAW),
            ({"puzzle": KILLER_LINE, "solution": ""}, KILLER),
            ({"variant": "thermo"}, None),
            ({"puzzle": rng.choice(["", "n/a", "5.3E+80", line[1:], line[:30]])}, None),
            ({"puzzle": line[:at] + "q" + line[at + 1 :]}, None),
        ]
    )
    plain = {"puzzle": line, "solution": solve(line).to_line(), "variant": "", "layout": ""}
    return plain | fields, expected


def keyed(head, *lines):
    return json.dumps({f"day {it[0]}": dict(zip(head, it, strict=True)) for it in lines}, indent=1)


def elements(head, *lines):
    pairs = (zip(head, line, strict=True) for line in lines)
    items = ("".join(f"<{k}>{v}</{k}>" for k, v in it if v or k == "puzzle") for it in pairs)
    return "<all>" + "".join(f"<item>{item}</item>\n" for item in items) + "</all>"


@pytest.mark.parametrize(
    "write", [*CONTAINERS.values(), keyed, elements], ids=[*CONTAINERS, "keyed", "elements"]
)
def test_random_records_in_every_container(write):
    rng = random.Random(36)
    for _ in range(60):
        records = [random_record(rng) for _ in range(rng.randint(1, 6))]
        lines = [[str(at), *fields.values()] for at, (fields, _) in enumerate(records)]
        text = write(["id", *records[0][0]], *lines)
        expected = [variant for _, variant in records]
        assert [None if isinstance(it, str) else it for it in variants(text)] == expected, text
        plain = [
            it.givens.to_line() if it and it == Variant(it.givens) else None for it in expected
        ]
        assert [None if " " in it else it for it in read(text)] == plain, text


@pytest.mark.parametrize("count", [3, 20_000])
@pytest.mark.parametrize("orient", ["columns", "index", "records", "split"])
def test_an_indented_frame_of_any_length_keeps_its_columns(orient, count):
    kinds = ["classic"] * (count - 1) + ["diagonal"]
    frame = pd.DataFrame({"puzzle": EXAMPLE, "solution": SOLVED, "variant": kinds})
    *plain, last = read(frame.to_json(orient=orient, indent=1))
    assert plain == [EXAMPLE] * (count - 1)
    assert '"diagonal" names a variant' in last


@pytest.mark.parametrize("count", [3, 70_000])
@pytest.mark.parametrize(
    ("start", "empty", "good", "column"),
    [
        ("id,q\n", "1,\n", f"2,{EXAMPLE}", None),
        ("", '{"id": 1, "q": null}\n', json.dumps({"id": 2, "q": EXAMPLE}), None),
        ("", '{"id": 1}\n', json.dumps({"q": EXAMPLE}), "q"),
    ],
    ids=["table", "lines", "column"],
)
def test_every_row_before_the_first_puzzle_is_reported(start, empty, good, column, count):
    *errors, last = variants(start + empty * count + good, column=column)
    first = 1 + bool(start)
    assert [it.split(",")[0] for it in errors] == [f"line {first + n}" for n in range(count)]
    assert last == PLAIN


def long_record(mebibytes, after=""):
    items = f' "{EXAMPLE}"{" " * 940},\n' * 1024 * mebibytes
    return f'{{"puzzles": [\n{items} "{EXAMPLE}"]{after}}}'


@pytest.mark.parametrize(
    ("within", "past", "message"),
    [
        (
            lambda: json.dumps(
                {"puzzle": EXAMPLE, **dict.fromkeys(range(15), " " * 10**6)}, indent=1
            ),
            lambda: json.dumps(
                {"puzzle": EXAMPLE, **dict.fromkeys(range(17), " " * 10**6)}, indent=1
            ),
            "JSON document is longer than the limit of 16 MiB",
        ),
        (
            lambda: long_record(17, ', "count": 5'),
            lambda: long_record(17, ', "type": "diagonal"'),
            "JSON document is longer than the limit of 16 MiB",
        ),
        (
            lambda: f'puzzle,note\n{EXAMPLE},"' + "word\n" * 13_000 + '"',
            lambda: f'puzzle,note\n{EXAMPLE},"' + "word\n" * 13_200 + '"',
            "quoted field is longer than the limit of 65536",
        ),
        (
            lambda: f"{EXAMPLE}\n" + f"{HARD}\n" * 4095 + f"Solution: {SOLVED}",
            lambda: f"{EXAMPLE}\n" + f"{HARD}\n" * 4096 + f"Solution: {SOLVED}",
            "further from its puzzle than the limit of 4096",
        ),
    ],
    ids=["document", "late rule", "quoted field", "solution"],
)
def test_both_sides_of_a_limit(within, past, message):
    assert set(read(within())) - {HARD} == {EXAMPLE}
    with pytest.raises(BoardError, match=message):
        list(read_puzzles(StringIO(past())))


def test_a_long_file_of_titled_grids():
    text = "".join(f"Grid {1000 + n}\n{grid(PUZZLES[n % 40])}\n" for n in range(600))
    assert read(text) == PUZZLES * 15


def test_a_spare_column_is_placed_by_evidence_or_refused():
    cells = ",".join(PUZZLES[0].replace(".", "0"))
    for row in (f"{cells},3", f"3,{cells}", f"{cells},easy", f"12,{cells}"):
        assert read(row) == PUZZLES[:1]
    assert "either end could be the extra one" in read("0," * 81 + "1")[0]


def test_nan_is_a_word_only_outside_strings():
    record = f'{{"NaN": "{EXAMPLE}", "null": "{HARD}", "rating": NaN}}'
    assert read(record, column="nan") == [EXAMPLE]
    assert 'column 23: found "NaNs"' in read('{"a": NaN, "puzzle": "NaNs"}', column="puzzle")[0]


def test_a_cut_list_gives_its_whole_records_and_an_error():
    *whole, error = read(json.dumps([{"puzzle": it} for it in PUZZLES[:3]], indent=1)[:-20])
    assert (whole, "not JSON" in error) == (PUZZLES[:2], True)
    assert "cut short" in read(f'{{"puzzle": "{EXAMPLE}", "vari')[0]


def test_cells_that_could_count_from_0_or_from_1():
    assert "could count from 0 or from 1" in variants("10 (1,3) (1,4)")[0]
    assert "could count from 0 or from 1" in variants(f"{HARD}\n10 (2,7) (2,8)")[0]
    for total, cells in [(10, [(1, 4), (1, 5)]), (14, [(1, 4), (1, 5)])]:
        first = 1 if total == 10 else 0
        expected = [(total, [(row - first, col - first) for row, col in cells])]
        text = f"{SOLVED[:3]}46{SOLVED[5:18]}{'.' * 63}\n{total} (1,4) (1,5)"
        assert variants(text) == [Variant(text[:81], cages=expected)]


def test_givens_must_fit_the_layout_that_heads_their_list():
    jigsaw, refusal = variants(f"{LETTERS}\n{GIVENS}\n{HARD}")
    assert jigsaw == JIGSAW
    assert refusal.startswith("line 3, column 1: these givens do not fit the layout on line 1")


def test_a_rule_that_fits_two_puzzles_equally_refuses_both():
    text = f"{EXAMPLE}\ntype: diagonal\n{HARD}"
    assert ["above it or to the one below" in it for it in variants(text)] == [True, True]
    assert ["names a variant" in it for it in read(text)] == [True, True]
    assert variants(text.replace("l\n", "l\n\n")) == [DIAGONAL, OTHER]
    assert variants(f"{text}\ntype: classic") == [DIAGONAL, OTHER]


DRAWN = {"line": [{"lines": [["R1C3", "R1C4"]]}]}


@pytest.mark.parametrize("extra", [DRAWN, {"ruleset": "Normal rules"}], ids=["drawn", "described"])
def test_a_link_with_more_than_it_states_must_be_a_whole_puzzle(extra):
    assert Variant.from_text(link(puzzle(cells=GIVEN, **extra))) == PLAIN
    assert variants(link(puzzle(cells=GIVEN, solution=[*map(int, SOLVED)], **extra))) == [PLAIN]
    for keys, rest in [
        ({}, "has several solutions"),
        ({"cells": GIVEN, "antiking": True}, "has no solution"),
        ({"cells": GIVEN, "solution": [*map(int, SOLVED[::-1])]}, "other than the link's own"),
    ]:
        text = link(puzzle(**keys, **extra))
        with pytest.raises(BoardError, match=f"(1 drawn line|a ruleset).*{rest}.*partial=True"):
            Variant.from_text(text)
        assert variants(text, partial=True) == [Variant.from_text(link(puzzle(**keys)))]


def test_a_drawing_of_a_constraint_needs_no_check_and_partial_passes_over_other_rules():
    expected = Variant(clues=[("renban", [(0, 2), (0, 3)])])
    assert Variant.from_text(link(puzzle(renban=DRAWN["line"], **DRAWN))) == expected
    text = link(puzzle(renban=DRAWN["line"], nabner=DRAWN["line"]))
    assert Variant.from_text(text, partial=True) == expected
    assert run("check", "--partial", text)[0] == 2


def test_bytes_that_are_not_utf_8_spoil_only_what_they_stand_in(tmp_path):
    table = f"énigme,année\n{EXAMPLE},été\n".encode("cp1252")
    assert read(table) == read(gzip.compress(table)) == [EXAMPLE]
    path = tmp_path / "a.txt"
    for content, column in [
        (table, "énigme"),
        (EXAMPLE.encode("utf-16-le"), None),
        (grid(EXAMPLE).encode("utf-16-be"), None),
        (f"{HARD}\n{EXAMPLE}".replace(".", "·").encode("cp1252"), None),
        (f"{HARD}\n\n".encode() + grid(EXAMPLE, "\xa0").encode("cp1252"), None),
    ]:
        path.write_bytes(content)
        for reader in (read_puzzles, read_variants):
            with pytest.raises(BoardError, match="save the file as UTF-8"):
                list(reader(path, column=column))
    assert "UTF-8" not in read(f"Été\n{EXAMPLE[1:]}".encode("cp1252"))[0]


A, B = PUZZLES[:2]
SOLVED_A, SOLVED_B = (solve(it).to_line() for it in (A, B))


def outline(results):
    return [it if it in (A, B) else "error" if it.startswith("line") else it for it in results]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"name,puzzle\nfirst,{A}\n#2 hard,{B}\n# left out,{HARD}", [A, B]),
        (f'name,puzzle\n"Escargot,{A}\n"Nugget",{B}\n', [A, B]),
        (f'author,puzzle\n",{A}\n",{B}\n', [A, B]),
        (json.dumps([[A, ["easy"]], [B, ["hard"]]]), [A, B]),
        (json.dumps([[A, SOLVED_A], [B[:30], SOLVED_B]]), [A, "error"]),
        (json.dumps([{"q": A, "a": SOLVED_A}, {"q": B[:30], "a": SOLVED_B}]), [A, "error"]),
        (json.dumps({"mon": A, "tue": HARD[:60], "wed": B}), [A, "error", B]),
        (f'<a><r puzzle="{A}" solution="{SOLVED_A}"/><r solution="{SOLVED_B}"/></a>', [A, "error"]),
        (f'<a><r q="{A}"/><r q="{B[:-1]}"/></a>', [A, "error"]),
        (f"<p>{A}</p><![CDATA[type: windoku", ["error"]),
        (f'<pre>"--\nnote",{A}</pre>', [A]),
        (json.dumps([[A, "Sudoku X"]]), ["error"]),
        (json.dumps({"puzzle": A, "rules": ["knight"]}), ["error"]),
        (f"puzzle,rules\n{A},miracle", ["error"]),
        (f"puzzle\n{A}\noops\n{B}", [A, "error", B]),
        (f"0,{A}\n1,\n2,{B}", [A, "error", B]),
        (f"0,,{SOLVED_A}\n1,{B},{SOLVED_B}", ["error", B]),
        (f"q,a\nn/a,{SOLVED_A}\n{B},{SOLVED_B}", ["error", B]),
        (repr({"q": A, "rules": ["diagonal"]})[:-5], ["error"]),
        (f"{LETTERS[:-1]}\n{A}\n{B}", ["error", "error"]),
        (f"Monday\n{LETTERS[:-1]}\n{A}\n{B}", ["error", "error"]),
    ],
)
def test_odd_rows_are_read_or_reported(text, expected):
    assert outline(read(text)) == expected
    assert len(variants(text)) == len(expected)


def test_a_table_of_full_grids_reports_a_row_with_none():
    first, error, last = read(f"name,x\na,{SOLVED_A}\nb,oops\nc,{SOLVED_B}")
    assert (first, error[:7], last) == (SOLVED_A, "line 3,", SOLVED_B)


def test_a_rule_in_prose_is_not_passed_over():
    text = json.dumps({"givens": A, "rules": "Cells a move apart must differ."})
    with pytest.raises(BoardError, match="no rule"):
        Variant.from_text(text)
    assert outline(read(text)) == ["error"]


def test_two_rules_may_share_their_anti():
    assert set(Variant.from_text(f"Anti-Knight/King Sudoku\n{A}").rules) == {
        "anti-knight",
        "anti-king",
    }


def test_a_layout_stays_with_its_damaged_givens():
    error, second = variants(f"{GIVENS[:-1]}\n{LETTERS}\n\n{GIVENS}\n{LETTERS}")
    assert (error.startswith("line 1"), second) == (True, JIGSAW)


def test_a_number_chooses_a_tables_column_by_its_position():
    assert read(f",0,1\n0,{A},{SOLVED_A}\n1,{B},{SOLVED_B}", column=1) == [A, B]


def test_a_cut_is_reported_on_its_own_line():
    first, error = read(f'[{{"puzzle": "{A}"}},\n{{"puzzle": "{B}", "solution": "123')
    assert (first, error.startswith("line 2,")) == (A, True)


@pytest.mark.parametrize("seed", range(20))
def test_a_row_means_the_same_whatever_row_came_before(seed):
    rng = random.Random(seed)
    choices = {
        "id": ["1", "20331", "x7", "", "windoku", LETTERS],
        "puzzle": [A, B, A, B, SOLVED, A[:-1], A[:15].replace(".", "3") + "0" * 66, "." * 81],
        "solution": [SOLVED, "", HARD],
        "diagonal": ["0", "0", "1"],
        "name": ["a", "a", "windoku"],
    }
    keys = [*rng.sample(sorted(choices), 3), "puzzle"]
    records = [{key: rng.choice(choices[key]) for key in keys} for _ in range(60)]
    first = {key: choices[key][0] for key in keys}
    table = pd.DataFrame([first, *records]).to_csv(index=False).splitlines()
    for lines, top in (table, 2), ([json.dumps(it) for it in [first, *records]], 1):
        for reader in read, variants:
            # After blank lines each row is read afresh, and stands on the same line.
            alone = [
                reader("\n".join(lines[:top] + [""] * (at - top) + [lines[at]]))[1:]
                for at in range(top, len(lines))
            ]
            assert reader("\n".join(lines))[1:] == [it for each in alone for it in each]
