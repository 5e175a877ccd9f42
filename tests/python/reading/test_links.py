"""f-puzzles links: how they are pasted, what each key means, and what is refused."""

import json
import re
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import quote

import pytest

from boards import EXAMPLE, read, read_all_variants
from command import run
from sudoku_dlx import BoardError, Variant, solutions

BASE_64 = ascii_uppercase + ascii_lowercase + digits + "+/"


def packed(text):
    """lz-string's compressToBase64, for text in Latin-1."""
    numbers, unsent, bits, word = {}, set(), [], ""

    def write(value, count):
        bits.extend(value >> at & 1 for at in range(count))

    def send(word, width):
        write(0 if word in unsent else numbers[word], width)
        if word in unsent:
            unsent.remove(word)
            write(ord(word), 8)

    known = 2
    for character in [*text, None]:
        if character and character not in numbers:
            numbers[character] = len(numbers) + 3
            unsent.add(character)
        if character and word + character in numbers:
            word += character
            continue
        grown = 1 + (word in unsent)
        send(word, known.bit_length())
        known += grown
        if character:
            numbers[word + character], word = len(numbers) + 3, character
    write(2, known.bit_length())
    bits += [0] * (6 - len(bits) % 6)
    sixes = re.findall(".{6}", "".join(map(str, bits)))
    return "".join(BASE_64[int(it, 2)] for it in sixes) + "=" * (-len(sixes) % 4)


def puzzle(size=9, cells=None, **keys):
    grid = [[(cells or {}).get((row, col), {}) for col in range(size)] for row in range(size)]
    return {"size": size, "grid": grid, **keys}


def link(value):
    return "https://www.f-puzzles.com/?load=" + packed(json.dumps(value, ensure_ascii=False))


GIVEN = {
    divmod(at, 9): {"value": int(it), "given": True} for at, it in enumerate(EXAMPLE) if it != "."
}
LINK = link(puzzle(cells=GIVEN, title="Été", antiking=True))
CODE = LINK.split("=", 1)[1]
EXPECTED = Variant(EXAMPLE, rules=["anti-king"])
PASTED = [
    LINK,
    CODE,
    CODE.rstrip("="),
    f"f-puzzles.com/?load={CODE}",
    LINK.replace("+", " "),
    f"https://f-puzzles.com/?load={quote(CODE, safe='')}",
    f"https://example.org/out?to={quote(LINK, safe='')}",
    f"https://sudokupad.app/fpuzzles{CODE}?setting-nogrid=1",
    f"https://sudokupad.app/fpuz{quote(CODE)}",
    f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{quote(CODE, safe='')}",
    f"Try {LINK.rstrip('=')} and tell me",
    f'"{LINK}"',
    f"<{LINK}>",
    f"`{CODE}`",
    f"```\n{CODE}\n```",
    f"1. [Sudoku X]({LINK}), by Ann",
    f"[{LINK}]({LINK})",
    f"[{LINK[:50]}...]({LINK})",
    f'<p><a href="{LINK}">Play</a></p>',
    json.dumps({"id": 1, "link": LINK}).replace("/", "\\/"),
    f"name,url\nMonday,{LINK}",
]


def test_the_code_has_the_characters_that_links_change():
    assert {"+", "/"} <= set(CODE)


@pytest.mark.parametrize("text", PASTED, ids=lambda text: text[:30])
def test_a_link_is_read_however_it_is_pasted(text):
    assert Variant.from_text(text) == EXPECTED
    assert read_all_variants(f"{text}\n\nTuesday\n{text}") == [EXPECTED] * 2
    (message,) = read(text)
    assert re.search("f-puzzles link.*read_variants", message)


@pytest.mark.parametrize("width", range(60, 80))
def test_a_link_may_be_wrapped_as_in_a_mail(width):
    text = "\n".join(LINK[at : at + width] for at in range(0, len(LINK), width))
    assert Variant.from_text(text) == EXPECTED
    found = read_all_variants(f"{text}\n{text}\nWindoku\n{EXAMPLE}")
    assert found == [EXPECTED, EXPECTED, Variant(EXAMPLE, rules=["windoku"])]


def test_a_link_to_the_source_does_not_stop_the_reader_of_plain_puzzles():
    assert read(f"Source: {LINK}\n{EXAMPLE}") == [EXAMPLE]


def test_the_command_takes_a_link_and_the_json_needs_none():
    text = link(puzzle(cells=GIVEN))
    assert run("check", "--variants", text, text.split("=", 1)[1]) == (0, ["unique"] * 2, "")
    assert "--variants" in run("check", text)[2]
    assert "holds no puzzle" in run("check", "--variants", "https://sudokupad.app/abc")[2]
    assert Variant.from_text(json.dumps(puzzle(cells=GIVEN, antiking=True), indent=1)) == EXPECTED
    assert read(json.dumps({"puzzle": EXAMPLE, "source": LINK})) == [EXAMPLE]


A, B, C, D = (0, 0), (0, 1), (0, 2), (1, 1)
AB, ABC = ["R1C1", "R1C2"], ["R1C1", "R1C2", "R1C3"]
LINES = {
    "thermometer": "thermometer",
    "palindrome": "palindrome",
    "betweenline": "between",
    "whispers": "whisper",
    "renban": "renban",
    "regionsumline": "region-sum",
    "entropicline": "entropic",
    "zipperline": "zipper",
}
COLUMN = [(row, 1) for row in range(9)]


def marks(*cells):
    return [*cells, *[None] * (81 - len(cells))]


@pytest.mark.parametrize(
    ("keys", "arguments"),
    [
        *(
            (
                {key: [{"lines": [ABC, ["R1C1", "R2C2", "R1C3"], ["R1C1"]]}]},
                {"clues": [(kind, [A, B, C]), (kind, [A, D, C])]},
            )
            for key, kind in LINES.items()
        ),
        ({"whispers": [{"lines": [AB], "value": "4"}]}, {"clues": [("whisper", [A, B], 4)]}),
        (
            {"whispers": [{"lines": [[*AB, "R2C2", "R2C1", "R1C1"]]}]},
            {"clues": [("whisper", [A, B, D, (1, 0), A])]},
        ),
        (
            {"regionsumline": [{"lines": [["R1C3", "R1C4", "R2C4", "R2C3", "R1C3"]]}]},
            {"clues": [("region-sum", [C, (0, 3), (1, 3), (1, 2), C])]},
        ),
        ({"renban": [{"lines": [[*AB, "R2C2", "R1C1"]]}]}, {"clues": [("renban", [A, B, D])]}),
        (
            {"antiknight": True, "disjointgroups": True, "nonconsecutive": True, "antiking": False},
            {"rules": ["anti-knight", "disjoint-groups", "nonconsecutive"]},
        ),
        ({"negative": ["ratio", "xv"]}, {"rules": ["no-other-ratio", "no-other-xv"]}),
        ({"diagonal+": True, "diagonal-": True}, {"rules": ["diagonal"]}),
        ({"diagonal+": True}, {"extra_regions": [[(it, 8 - it) for it in range(9)]]}),
        ({"diagonal-": True}, {"extra_regions": [[(it, it) for it in range(9)]]}),
        (
            {"killercage": [{"cells": AB, "value": "3"}, {"cells": ABC, "value": ""}]},
            {"cages": [(3, [A, B])], "extra_regions": [[A, B, C]]},
        ),
        ({"extraregion": [{"cells": AB}]}, {"extra_regions": [[A, B]]}),
        (
            {"difference": [{"cells": AB}], "ratio": [{"cells": AB, "value": "3"}]},
            {"clues": [("difference", [A, B]), ("ratio", [A, B], 3)]},
        ),
        (
            {"xv": [{"cells": AB, "value": "V"}, {"cells": ABC[1:], "value": "x"}, {"cells": AB}]},
            {"clues": [("sum", [A, B], 5), ("sum", [B, C], 10)]},
        ),
        (
            {
                "littlekillersum": [
                    {"cell": "R0C3", "direction": "DL", "cells": ["R1C2", "R2C1"], "value": "7"},
                    {"cell": "R10C7", "direction": "UR", "value": 8},
                    {"cell": "R0C4", "direction": "DL"},
                ]
            },
            {"clues": [("sum", [B, (1, 0)], 7), ("sum", [(8, 7), (7, 8)], 8)]},
        ),
        (
            {"arrow": [{"cells": AB[:1], "lines": [ABC, ["R1C1", "R2C2"]]}]},
            {"clues": [("arrow", [A, B, C]), ("arrow", [A, D])]},
        ),
        (
            {"arrow": [{"cells": AB[::-1], "lines": [["R1C2", "R1C3", "R2C2"]]}]},
            {"clues": [("arrow", [A, B, C, D], 2)]},
        ),
        (
            {"quadruple": [{"cells": [*AB, "R2C1", "R2C2"], "values": it} for it in ([1, 2], [])]},
            {"clues": [("quadruple", [A, B, (1, 0), D], [1, 2])]},
        ),
        (
            {"sandwichsum": [{"cell": "R0C2", "value": "0"}, {"cell": "R0C3"}]},
            {"clues": [("sandwich", COLUMN, 0)]},
        ),
        ({"xsum": [{"cell": "R10C2", "value": "9"}]}, {"clues": [("x-sum", COLUMN[::-1], 9)]}),
        (
            {"skyscraper": [{"cell": "R1C10", "value": "2"}]},
            {"clues": [("skyscraper", [(0, 8 - col) for col in range(9)], 2)]},
        ),
        (
            {"clone": [{"cells": AB, "cloneCells": ["R5C5", "R5C6"]}]},
            {"clues": [("palindrome", [A, (4, 4)]), ("palindrome", [B, (4, 5)])]},
        ),
        (
            {"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}]},
            {"clues": [("greater", [A, (1, 0)]), ("greater", [B, C, D])]},
        ),
        (
            {"minimum": [{"cell": "R1C1"}]},
            {"clues": [("greater", [B, A]), ("greater", [(1, 0), A])]},
        ),
        (
            {
                "cells": {A: {"givenPencilMarks": [1, 2, 3]}, C: {"parity": "Odd"}},
                "odd": [{"cell": "R1C1"}],
                "even": [{"cell": "R1C2"}],
            },
            {"candidates": marks("13", "2468", "13579")},
        ),
        (
            {
                "cells": {A: {"value": 5, "centerPencilMarks": [1], "c": "#FFA0A0"}},
                "cage": [{"cells": AB, "value": "3"}],
                "line": [{"lines": [AB]}],
                "ruleset": "Anti-knight",
                "disabledlogic": ["tuples"],
                "nabner": [],
            },
            {},
        ),
        ({"size": 6}, {"box": (2, 3)}),
        ({"size": 10}, {"box": (2, 5)}),
        (
            {"size": 16, "cells": {A: {"value": 16, "given": True}}},
            {"givens": "G" + "." * 255, "box": (4, 4)},
        ),
        (
            {"size": 4, "cells": {C: {"region": 0}, D: {"region": 1}}},
            {"regions": "aaab abbb ccdd ccdd"},
        ),
        (
            {"size": 4, "cells": {divmod(it, 4): {"region": None} for it in range(16)}},
            {"regions": "aaaa bbbb cccc dddd"},
        ),
    ],
    ids=lambda it: " ".join(it),
)
def test_what_each_key_means(keys, arguments):
    text = link(puzzle(**keys))
    assert Variant.from_text(text, partial="ruleset" in keys) == Variant(**arguments)


def test_a_given_that_its_cell_does_not_allow_has_no_solution():
    cell = {"value": 1, "given": True, "givenPencilMarks": [1]}
    text = link(puzzle(4, {A: cell}, even=[{"cell": "R1C1"}]))
    assert list(solutions(Variant.from_text(text))) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (link(puzzle(nabner=[{"lines": [ABC]}])), "the rule 'nabner', which is not supported"),
        (link(puzzle(toroidal=True)), "the rule 'toroidal'"),
        (link(puzzle(thermometer=[{"lines": [AB], "slow": True}])), "the rule 'thermometer.slow'"),
        (link(puzzle(killercage=[{"cells": AB, "unique": False}])), "'killercage.unique'"),
        (link(puzzle(cells={A: {"doubler": True}})), "the rule 'doubler'"),
        (link(puzzle(negative=["difference"])), "the rule 'negative difference'"),
        (
            link(puzzle(negative=["ratio"], ratio=[{"cells": AB, "value": "3"}])),
            "the rule 'negative ratio'",
        ),
        (link(puzzle(killercage=[{"cells": AB, "value": "<9"}])), r"'killercage\[0\]' of this"),
        (link(puzzle(killercage=[{"cells": ["R1C2-3"], "value": "3"}])), r"'killercage\[0\]' of"),
        (link(puzzle(odd=[{"cell": "R1C2 or so"}])), r"'odd\[0\]'"),
        (link(puzzle(killercage=[{"cells": AB, "value": "2"}])), "can hold only 3 to 17"),
        (link(puzzle(odd=[{"cell": "R1C1"}, {"cell": "R1C10"}])), r"'odd\[1\]'"),
        (link(puzzle(xsum=[{"cell": "R0C0", "value": "3"}])), r"'xsum\[0\]'"),
        (link(puzzle(xsum=[{"cell": "R2C2", "value": "3"}])), r"'xsum\[0\]'"),
        (link(puzzle(arrow=[{"cells": ["R5C5"], "lines": [ABC]}])), r"'arrow\[0\]'"),
        (link(puzzle(clone=[{"cells": AB, "cloneCells": ABC}])), r"'clone\[0\]'"),
        (link(puzzle(thermometer={"lines": [AB]})), "'thermometer' of this"),
        (link(puzzle(cells={B: {"value": 10, "given": True}})), r"'grid\[0\]\[1\]'"),
        (link(puzzle(cells={A: {"region": 1}})), "has 10 cells"),
        (link(puzzle(3)), "'size' from 4 to 25"),
        (link({**puzzle(6), "size": 9}), "a 'grid' of that size"),
        (LINK[:-20], "damaged or cut short"),
        ("https://f-puzzles.com/?load=abc", "damaged or cut short"),
        (packed('{"size": 9'), "damaged or cut short"),
        ("https://f-puzzles.com/?id=yfr5abcd", "short link holds no puzzle"),
        ("Play at https://sudokupad.app/TtTmqGMBDR today", "short link holds no puzzle"),
        ("https://tinyurl.com/abcd1234", "short link holds no puzzle"),
        (f"https://sudokupad.app/scl{CODE}", "SudokuPad's own format"),
        (link(puzzle(title="a" * 600_000)), "limit of 16384 characters, or 512 KiB"),
        (link(puzzle(title=" ".join(map(str, range(20_000))))), "limit of 16384 characters"),
    ],
    ids=lambda text: text[-25:],
)
def test_what_cannot_be_read_is_refused_by_name(text, message):
    with pytest.raises(BoardError, match=message):
        Variant.from_text(text)
    first, refusal, last = read_all_variants(f"{LINK}\n{text}\n{LINK}")
    assert first == last == EXPECTED
    assert re.match(f"line 2: .*{message}", refusal)


def test_published_links_have_their_one_solution(data):
    text = (data / "variants/links.tsv").read_text()
    rows = [line.split("\t") for line in text.splitlines()[1:]]
    for (address, result), variant in zip(rows, read_all_variants(text), strict=True):
        if result.startswith("refused"):
            assert result.split()[-1] in variant
        else:
            assert variant == Variant.from_text(address)
            assert [it.to_line() for it in islice(solutions(variant), 2)] == [result]
