"""Text that never ends is refused by name, and its escape codes reach no terminal."""

import json
from io import StringIO
from itertools import chain, repeat
from types import SimpleNamespace

import pytest

from boards import EXAMPLE, read, rows
from command import run
from sudoku_dlx import BoardError, Variant, read_puzzles

WIDE = "x" * 9999


@pytest.mark.parametrize(
    ("start", "line", "message"),
    [
        ("<table>\n<tr><td>", f"{WIDE}\n", "line 2, column 9: this table row"),
        ("<table>\n<tr>", "<td></td>" * 999 + "\n", "line 2, column 5: this table row"),
        ("<all>\n<p>", f"{WIDE}<!--\n-->", "line 2, column 4: this element's text"),
    ],
    ids=["cell", "cells", "text"],
)
def test_endless_markup(start, line, message):
    pieces = chain([start], repeat(line))
    with pytest.raises(BoardError, match=f"{message} is longer than the limit of 4 MiB"):
        next(read_puzzles(SimpleNamespace(read=lambda _: next(pieces))))


def test_a_long_table_is_no_long_row():
    table = "<table><tr><th>puzzle<th>note" + f"<tr><td>{EXAMPLE}<td>{WIDE}\n" * 500
    assert read(table) == [EXAMPLE] * 500


def test_an_overlong_variant():
    text = '{"regions": [\n' + f'"{WIDE}",\n' * 500
    with pytest.raises(BoardError, match="variant's text is longer than the limit of 4 MiB"):
        Variant.from_text(text)
    status, words, complaint = run("check", "--variants", stdin="{}\n" + text)
    assert (status, words) == (2, ["multiple"])
    assert "line 2, column 1: this variant's text is longer" in complaint


@pytest.mark.parametrize("code", ["\x1b[31m", "\x9b2J", "\x07", "\u202e"], ids=ascii)
def test_messages_escape_what_they_quote(code):
    escaped = json.dumps(code)[1:-1]
    plain = [
        f"{EXAMPLE}\n{code[0]}nonsense",
        EXAMPLE[:40] + code[0] + EXAMPLE[41:],
        f"a{code[0]},b\n{EXAMPLE},{EXAMPLE[::-1]}",
        f"puzzle,type\n{EXAMPLE},killer {code}",
        json.dumps({"puzzle": EXAMPLE, f"cages{code[0]}": [1]}),
        json.dumps({"puzzle": f"word{code}"}),
    ]
    variants = [
        f'{{"{escaped}": 1}}',
        f'{{"rules": ["{escaped}"]}}',
        f'{{"rules": {code}}}',
        f'{{"rules": "\\{code}"}}',
        f'{{"givens": "{escaped}{EXAMPLE}"}}',
        f'{{"regions": ["{escaped}"{", 1" * 80}]}}',
        f"3x3:{code}",
        "3x3::k:" + f"{code}:" * 81,
        code[0] + "." * 728,
        "\n".join(" ".join(row) for row in rows([code[0], *"1" * 80])),
    ]
    messages = []
    for text in plain:
        with pytest.raises(BoardError) as caught:
            list(read_puzzles(StringIO(text)))
        messages.append(str(caught.value))
    for text in variants:
        with pytest.raises(BoardError) as caught:
            Variant.from_text(text)
        messages.append(str(caught.value))
    assert [message for message in messages if not message.isprintable()] == []
