"""A Variant's arguments, its texts and its pictures."""

import copy
import json
import pickle
import re
from itertools import repeat
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from boards import EXAMPLE, SOLVED, board, read, rows
from pictures import pictures
from sudoku_dlx import BoardError, Grid, Variant, candidates, sheet, solve, trace

JIGSAW = "aaabacbbccdbcddd"
PAIR = [(0, 0), (0, 1)]
MARKS = [
    given.strip(".") or "".join(map(str, sorted(digits)))
    for given, digits in zip(
        EXAMPLE, [it for row in candidates(EXAMPLE) for it in row], strict=True
    )
]
PADDED = "".join(digit if digit in cell else "." for cell in MARKS for digit in "123456789")
MARK_ROWS = [" ".join(row) for row in rows(MARKS)]
# A cage of 3, two cells that differ, and 77 cells that are in no cage.
KILLER_LINE = "3x3:d:k:768:768:1:1:" + "".join(f"{number}:" for number in range(2, 79))


def boxed(top, middle, bar):
    lines = [
        bar + "".join(" ".join(row[at : at + 3]) + bar for at in (0, 3, 6)) for row in rows(MARKS)
    ]
    return "\n".join([top, *lines[:3], middle, *lines[3:6], middle, *lines[6:], top])


@pytest.mark.parametrize(
    "regions",
    [
        list(JIGSAW),
        "aaab acbb ccdb cddd",
        "a a a b\na c b b\nc c d b\nc d d d\n",
        ["aaab", "acbb", "ccdb", "cddd"],
        [[ord(label) for label in JIGSAW[at : at + 4]] for at in range(0, 16, 4)],
        np.array(list(JIGSAW)).reshape(4, 4),
        pd.DataFrame(np.array(list(JIGSAW)).reshape(4, 4)),
        [f"region-{label}" for label in JIGSAW],
        [(label, 1) for label in JIGSAW],
    ],
)
def test_forms_of_regions(regions):
    assert Variant(regions=regions) == Variant(regions=JIGSAW, box=(2, 2))


@pytest.mark.parametrize(
    "marks",
    [
        rows(MARKS),
        MARK_ROWS,
        [{int(digit) for digit in cell} for cell in MARKS],
        [list(cell) for cell in MARKS],
        [int(cell) if len(cell) == 1 else ", ".join(cell) for cell in MARKS],
        [PADDED[at : at + 9] for at in range(0, 729, 9)],
        np.array(MARKS).reshape(9, 9),
    ],
)
def test_forms_of_candidates(marks):
    assert Variant(candidates=marks) == Variant(candidates=MARKS)


def test_any_argument_may_give_the_size():
    for variant, box in [
        (Variant(), (3, 3)),
        (Variant([[0] * 6] * 6), (2, 3)),
        (Variant(Grid("." * 36, box=(3, 2))), (3, 2)),
        (Variant("1" + "." * 15, regions=JIGSAW), (2, 2)),
        (Variant(regions=[[row] * 7 for row in range(7)]), (1, 7)),
        (Variant(regions=[[row] * 10 for row in range(10)]), (2, 5)),
        (Variant(candidates=[{1, 2}] * 16), (2, 2)),
        (Variant(candidates=[["1G", "10 16"] * 8] * 16), (4, 4)),
    ]:
        assert variant.givens.box == box
        assert Variant.from_text(variant.to_json()) == variant
    assert candidates(variant)[0][:2] == [{1, 16}, {10, 16}]


def test_it_is_a_value():
    cages = [(3, PAIR), (9, [(5, 5)])]
    variant = Variant(EXAMPLE, rules=["diagonal", "anti-king"], cages=cages)
    same = Variant(
        board(EXAMPLE),
        rules=iter(["anti-king", "diagonal", "anti-king"]),
        cages=[(np.int8(9), np.array([[5, 5]])), [3.0, set(PAIR)]],
        candidates=[None] * 81,
    )
    assert len({variant, same, copy.deepcopy(variant), pickle.loads(pickle.dumps(variant))}) == 1
    assert variant != Variant(EXAMPLE, rules=["diagonal"], cages=cages)
    assert Variant(EXAMPLE) != variant.givens == Grid(EXAMPLE)
    cages.clear()
    assert repr(variant) == "<Variant, 9x9: diagonal, anti-king, 30 givens, 2 cages>"
    for name in ("givens", "_description", "other"):
        with pytest.raises(AttributeError):
            setattr(variant, name, None)
    unpickle, (version, text) = variant.__reduce__()
    with pytest.raises(ValueError, match="newer sudoku-dlx"):
        unpickle(version + 1, text)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": ["diagonals"]}, "no rule 'diagonals'; the rules are 'diagonal', "),
        ({"rules": [["diagonal"]]}, "there is no rule"),
        ({"rules": "windoku", "box": (1, 5)}, "needs boxes, and a 5x5 grid has none"),
        ({"givens": EXAMPLE[1:]}, "cannot read the givens: .*80 cells"),
        (
            {"regions": "b" + JIGSAW[1:]},
            "region 'b', from r1c1, has 5 cells; region 'a', from r1c2",
        ),
        ({"regions": "1" * 80}, "regions has 80 items, expected 81"),
        ({"regions": ["123456789"] * 8}, "regions has 8 rows, expected 9"),
        ({"regions": ["123456789"] * 8 + ["1"]}, r"regions\[8\] has 1 cell, expected 9"),
        ({"regions": [[]] * 81}, r"regions\[0\], for r1c1, is \[\]"),
        ({"cages": [(3, PAIR), (3, [(0, 0), (0, 9)])]}, r"cages\[1\] has the cell \(0, 9\), .*off"),
        ({"cages": [(3, [(0, 0), (-1, 0)])]}, "off the board"),
        ({"cages": [(3, [(1, 2), (1, 2)])]}, r"cages\[0\] has the cell \(1, 2\), r2c3, twice"),
        ({"cages": [(18, PAIR)]}, r"cages\[0\], from r1c1, has the total 18, .* only 3 to 17"),
        ({"cages": [(2, PAIR)]}, "only 3 to 17"),
        ({"cages": [(10**40, PAIR)]}, "only 3 to 17"),
        *(({"cages": [(it, PAIR)]}, "in extra_regions") for it in (0, None)),
        *(({"cages": [(it, PAIR)]}, "whole number above 0$") for it in (3.5, "3", True, np.nan)),
        ({"cages": [(3, PAIR)] * 5001}, "the limit is 5,000"),
        ({"cages": [(PAIR, 3)]}, r"cages\[0\] has the total \[\(0, 0\)"),
        ({"cages": [(3, [])]}, r"cages\[0\] has \[\] for its cells"),
        ({"cages": (3, PAIR)}, r"cages\[0\] is 3, expected \(total, cells\)"),
        *(({"cages": [(3, [it])]}, r"expected \(row, col\)") for it in (5, "00", {0, 1}, (0, 1.0))),
        ({"extra_regions": PAIR}, r"extra_regions\[0\] has the cell 0, expected \(row, col\)"),
        (
            {"extra_regions": [[divmod(it, 9) for it in range(10)]]},
            "10 cells, but there are only 9",
        ),
        *(
            ({"candidates": ["1", it] * 8}, r"candidates\[1\], for r1c2")
            for it in ("15", {0}, 12, "x", [1, 1, 1, 1])
        ),
        ({"candidates": [["1"] * 9] * 8 + [["1"] * 8 + [2.5]]}, r"candidates\[8\]\[8\], for r9c9"),
    ],
)
def test_a_wrong_description_names_the_place(arguments, message):
    with pytest.raises(BoardError, match=message):
        Variant(**arguments)


@pytest.mark.parametrize("name", ["rules", "regions", "extra_regions", "cages", "candidates"])
def test_an_argument_of_the_wrong_kind(name):
    for value in (5, {3: PAIR}):
        with pytest.raises(TypeError, match=f"{name} must be"):
            Variant(**{name: value})
    with pytest.raises(ValueError, match="more than 100,000 items"):
        Variant(**{name: repeat(1)})


@pytest.mark.parametrize(
    "text",
    [
        PADDED,
        PADDED.replace(".", "0").encode(),
        "\n".join(PADDED[at : at + 81] for at in range(0, 729, 81)),
        "\n".join(" ".join(re.findall(".{9}", PADDED[at : at + 81])) for at in range(0, 729, 81)),
        "\ufeff" + "\r\n".join(MARK_ROWS) + "\r\n\r\n",
        " ".join(MARKS),
        PADDED + " ED=7.1/1.2/1.2",
        "Code: Select all\n```text\n" + "\n".join(MARK_ROWS) + "\n```",
        "\n".join([*("|".join(re.findall("...", row)) for row in rows(EXAMPLE)), "", *MARK_ROWS]),
        boxed("+-------+-------+-------+", "|-------+-------+-------|", " | "),
        boxed(".-------.-------.-------.", ":-------+-------+-------:", "|"),
        boxed(" *-----------*", "=====", " | "),
        boxed("┌───┬───┬───┐", "├───┼───┼───┤", "│"),
    ],
)
def test_pencil_marks(text):
    variant = Variant.from_text(text)
    assert variant == Variant(candidates=MARKS)
    assert solve(variant).to_line() == SOLVED


def test_replace():
    killer = Variant(box=(2, 3), rules=["diagonal"], cages=[(3, PAIR)])
    assert killer.replace(rules=[*killer.rules, "anti-king"], givens="1" + "." * 35) == Variant(
        "1" + "." * 35, box=(2, 3), rules=["anti-king", "diagonal"], cages=[(3, PAIR)]
    )
    with pytest.raises(TypeError, match="call its replace"):
        Variant(killer)
    with pytest.raises(TypeError, match="cage"):
        killer.replace(cage=[])


def test_killer_lines():
    parts = {"cages": [(3, PAIR)], "extra_regions": [[(0, 2), (0, 3)]]}
    assert Variant.from_text(KILLER_LINE) == Variant(rules=["diagonal"], **parts)
    for pasted in ("Puzzle 12\n{}", "[code]{}[/code]", '"{}"', "Try this: {} by Ann"):
        assert Variant.from_text(pasted.format(KILLER_LINE)) == Variant.from_text(KILLER_LINE)
    wrapped = KILLER_LINE.replace(":d:", "::").replace(":40:", ":40\n:")[:-1]
    assert Variant.from_text(f" {wrapped}\n") == Variant(**parts)


def test_json_holds_the_constructors_arguments():
    variant = Variant(EXAMPLE, rules=["windoku"], cages=[(3, PAIR)], candidates=MARKS)
    arguments = json.loads(variant.to_json())
    assert arguments.keys() == {"givens", "rules", "cages", "candidates"}
    assert Variant(**arguments) == Variant.from_text(json.dumps(arguments, indent=2)) == variant


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"cage": []}', "no key 'cage'; the keys are 'givens', "),
        ('{"rules": [], "rules": ["diagonal"]}', "'rules' comes twice"),
        ('{"rules": [}', "column 12: this is not JSON"),
        ('{"cages": 5}', "cages must be"),
        ('{"box": [9, 9]}', "box must be"),
        ('{"cages": ' + "[" * 1_000_000, "nested too deep"),
        (KILLER_LINE + "5", "82 numbers, expected 81"),
        (KILLER_LINE.replace(":2:", ":x:"), "'x' for r1c5"),
        (KILLER_LINE.replace("768", "512"), "from r1c1, has the total 2"),
        (KILLER_LINE.replace("3x3", "2x3"), "expected '3x3::k:'"),
        ("2" + PADDED[1:], "character 1 of the pencil marks, for r1c1, is '2'"),
        (PADDED[1:], "found 728 characters"),
        ("\n".join(MARK_ROWS[:8]), "found 8 rows"),
        ("\n".join([*MARK_ROWS[:8], "1 2 3"]), "line 9 has 3 groups"),
        ("\n".join(["*" + MARK_ROWS[0], *MARK_ROWS[1:]]), r"'\*5' for r1c1"),
        (EXAMPLE, "plain puzzle"),
        (str(Grid(EXAMPLE)), "plain puzzle"),
        ("", "found 0 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_wrong_text_names_the_place(text, message):
    with pytest.raises(BoardError, match=message):
        Variant.from_text(text)


DIAGONAL_JSON = Variant(EXAMPLE, rules=["diagonal"]).to_json()


@pytest.mark.parametrize(
    "text",
    [
        KILLER_LINE,
        PADDED,
        "\n".join(MARK_ROWS),
        boxed("+-------+-------+-------+", "|-------+-------+-------|", " | "),
        DIAGONAL_JSON,
        f"[{DIAGONAL_JSON}]",
        f'{{"name": "X", "solution": "{SOLVED}", "puzzle": {DIAGONAL_JSON}}}',
        json.dumps(json.loads(DIAGONAL_JSON), indent=2),
        Variant(cages=[(3, PAIR)]).to_json(),
        Variant(EXAMPLE, regions=[row for row in range(9) for _ in range(9)]).to_json(),
        Variant(EXAMPLE, candidates=MARKS).to_json(),
        json.dumps({"name": "X", "givens": EXAMPLE, "rules": ["diagonal"]}),
        json.dumps({"puzzle": EXAMPLE, "rules": ["windoku"]}),
        json.dumps({"givens": EXAMPLE, "rules": "anti-king"}),
        json.dumps({"givens": EXAMPLE, "candidates": [[5]] + [None] * 80}),
        json.dumps({"name": "X", "puzzle": {"givens": EXAMPLE, "regions": SOLVED}}),
    ],
    ids=lambda text: text[:20],
)
def test_the_reader_refuses_a_variant_and_says_what_reads_it(text):
    found = read(text)
    assert found
    assert all("Variant.from_text" in message for message in found)


def test_the_reader_still_takes_records_that_only_look_alike():
    assert read(json.dumps({"givens": EXAMPLE, "rules": "The usual."})) == [EXAMPLE]
    assert read(json.dumps({"givens": EXAMPLE, "rules": ["classic"]})) == [EXAMPLE]
    assert read(json.dumps({"id": 1, "givens": EXAMPLE, "candidates": MARKS})) == [EXAMPLE]
    assert read(Variant(EXAMPLE).to_json()) == read(DIAGONAL_JSON, column="givens") == [EXAMPLE]


def parts(svg, name):
    return [it for it in ElementTree.fromstring(svg).iter() if it.get("class") == name]


def test_a_cage_is_one_dashed_loop_with_its_total():
    svg = Variant(cages=[(6, [(0, 0), (1, 0), (1, 1)])]).to_svg()
    (cage,) = parts(svg, "cages")
    assert cage.get("d") == "M32.5 3.5L32.5 39.5L68.5 39.5L68.5 68.5L3.5 68.5L3.5 3.5z"
    assert cage.get("stroke-dasharray")
    assert [it.text for it in parts(svg, "total")] == ["6"]
    assert parts(svg, "note")[0].text.startswith("Dashed cage")


def test_overlapping_and_scattered_cages_can_be_told_apart():
    svg = Variant(cages=[(3, PAIR), (4, PAIR), (5, [(4, 4), (5, 5)])]).to_svg()
    labels = parts(svg, "total")
    assert [it.text for it in labels] == ["3", "4", "5a", "a"]
    assert len({(it.get("x"), it.get("y")) for it in labels}) == 4
    assert len(set(parts(svg, "cages")[0].get("d").split("z")[:-1])) == 4
    assert "same letter" in svg


def test_regions_diagonals_marks_and_what_cannot_be_drawn():
    (borders,) = parts(Variant(regions=JIGSAW).to_svg(), "boxes")
    assert borders.get("d").startswith("M108 0L108 36L36 36L36 72L0 72L0 0z")
    svg = Variant(rules=["windoku", "diagonal", "anti-knight"], extra_regions=[PAIR]).to_svg()
    assert [it.get("d").count("z") for it in parts(svg, "shade")] == [36, 17]
    assert len(parts(svg, "diagonals")) == 1
    assert "(anti-knight)." in "".join(it.text for it in parts(svg, "note"))
    svg = Variant(candidates=["13", "7"] + [None] * 79).to_svg()
    assert ["".join(parts(svg, it)[0].itertext()) for it in ("candidates", "entered")] == [
        "13",
        "7",
    ]


def test_a_solution_draws_itself_by_its_variants_rules():
    jigsaw = Variant(
        "1" + "." * 48, regions=[(row + col) % 7 for row in range(7) for col in range(7)]
    )
    solution = solve(jigsaw)
    assert solution.to_svg() == jigsaw.to_svg(solution.to_line()) != jigsaw.to_svg()
    assert parts(solution.to_svg(), "fault") == []
    assert eval(repr(solution)) == Grid(str(solution), box=(1, 7)) == solution
    assert len(parts(Variant(rules="diagonal").to_svg("5" + "." * 79 + "5"), "fault")) == 2
    with pytest.raises(BoardError, match="has 2 at r1c1, where 1 is given"):
        jigsaw.to_svg("2" + "." * 48)


def test_sheets_and_traces_draw_the_rules():
    killer = Variant(EXAMPLE, cages=[(10, [(0, 2), (0, 3)])])
    assert sheet([killer], solutions=True).to_html().count('class="cages"') == 2
    for value in (killer, sheet([killer]), trace(killer)):
        assert parts(pictures(value)[0], "cages")


SAMPLES = Path(__file__).parents[1] / "misread"
UNCAGED = (SAMPLES / "killer_line_uncaged_cells.txt").read_text().strip()


def test_cells_marked_0_are_in_no_cage():
    solution = "762915834534786912891243756157698243386427591249351687925174368618532479473869125"
    assert solve(Variant.from_text(UNCAGED)).to_line() == solution
    assert "extra_regions" not in Variant.from_text(UNCAGED).to_json()


def killer_line(numbers):
    return "3x3::k:" + "".join(f"{number}:" for number in numbers)


SINGLES = [int(digit) * 256 + cell for cell, digit in enumerate(SOLVED)]


@pytest.mark.parametrize(
    "line",
    [
        UNCAGED,
        killer_line(SINGLES),
        killer_line(45 * 256 + cell % 9 for cell in range(81)),
        killer_line([*range(1, 80), 16 * 256 + 80, 16 * 256 + 80]),
    ],
    ids=["gaps", "single cells", "five digits", "one cage"],
)
def test_a_killer_line_needs_no_final_colon_but_all_of_its_last_number(line):
    assert Variant.from_text(line[:-1]) == Variant.from_text(line)
    for end in range(line.rindex(":", 0, -1) + 2, len(line) - 1):
        with pytest.raises(BoardError, match="number for r9c9 was cut short"):
            Variant.from_text(line[:end])


@pytest.mark.parametrize("last", [0, 80])
def test_a_last_cell_in_no_cage_is_not_taken_for_a_cut_one(last):
    line = killer_line([*SINGLES[:80], last])
    assert Variant.from_text(line[:-1]) == Variant.from_text(line)
