"""A rule beside a puzzle stays with it, however deep in the record it stands."""

import csv
import json
from io import StringIO

import pytest

from boards import EXAMPLE, HARD, read
from boards import read_all_variants as variants
from sudoku_dlx import BoardError, Variant

CAGES = [[8, [[0, 0], [0, 1]]]]
THERMOMETER = [["thermometer", [[0, 1], [0, 0]]]]
RULES = [
    ({"rules": ["diagonal"]}, {"rules": ["diagonal"]}),
    ({"antiKnight": True}, {"rules": ["anti-knight"]}),
    ({"type": "windoku"}, {"rules": ["windoku"]}),
    ({"name": "Sudoku X"}, {"rules": ["diagonal"]}),
    ({"cages": CAGES}, {"cages": CAGES}),
    ({"clues": THERMOMETER}, {"clues": THERMOMETER}),
]


def as_table(record):
    text = StringIO()
    row = [it if isinstance(it, str) else json.dumps(it) for it in record.values()]
    csv.writer(text).writerows([record, row])
    return text.getvalue()


WRITERS = [json.dumps, repr, as_table, lambda it: json.dumps({"monday": it})]


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("holder", [None, "meta", "params"])
@pytest.mark.parametrize("key", ["puzzle", "q"])
def test_a_rule_is_kept_at_any_depth(key, holder, write):
    for stated, arguments in RULES:
        text = write({key: EXAMPLE, **({holder: stated} if holder else stated)})
        assert variants(text) == [Variant(EXAMPLE, **arguments)], text
        (refusal,) = read(text)
        assert "read_variants" in refusal, text


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("holder", ["symmetry", "author", "difficulty"])
def test_the_type_of_something_else_is_no_rule(holder, write):
    text = write({"puzzle": EXAMPLE, holder: {"type": "diagonal"}})
    assert (read(text), variants(text)) == ([EXAMPLE], [Variant(EXAMPLE)])


@pytest.mark.parametrize("odd", [{"antiknigt": True}, {"cagez": [1]}])
def test_an_unknown_key_beside_rules_alone_is_refused(odd):
    with pytest.raises(BoardError, match="there is no key"):
        Variant.from_text(json.dumps({"rules": ["diagonal"], **odd}))


def test_a_name_after_the_givens_is_their_own():
    first = f"<item><grid>{EXAMPLE}</grid><name>Sudoku X</name></item>"
    text = f"<all>{first}<item><grid>{HARD}</grid></item></all>"
    assert variants(text) == [Variant(EXAMPLE, rules=["diagonal"]), Variant(HARD)]


def test_a_classic_title_ends_a_variants_list():
    text = f"Sudoku X\n{EXAMPLE}\n{EXAMPLE}\nClassic\n{HARD}"
    assert variants(text) == [*[Variant(EXAMPLE, rules=["diagonal"])] * 2, Variant(HARD)]


def test_scattered_letters_beside_givens_are_not_passed_over():
    letters = "".join("abcdefghi"[(4 * row + 2 * col) % 9] for row in range(9) for col in range(9))
    ((plain,), (variant,)) = read(f"{EXAMPLE} {letters}"), variants(f"{EXAMPLE} {letters}")
    assert "jigsaw layout" in plain
    assert "do not touch" in variant


def test_pandas_missing_value_is_a_blank_in_a_sheet():
    cells = ["<NA>" if it == "." else it for it in EXAMPLE]
    assert read("\n".join(",".join(cells[at : at + 9]) for at in range(0, 81, 9))) == [EXAMPLE]
