"""A rule beside a puzzle stays with it, however deep in the record it stands."""

import csv
import json
import plistlib
from io import StringIO
from itertools import chain, islice, repeat
from pprint import pformat
from textwrap import indent
from types import SimpleNamespace

import pytest
from variant_samples import LETTERS

from boards import EXAMPLE, HARD, SOLVED, read, rows
from boards import read_all_variants as variants
from sudoku_dlx import BoardError, Variant, read_puzzles

CAGES = [[8, [[0, 0], [0, 1]]]]
THERMOMETER = [["thermometer", [[0, 1], [0, 0]]]]
LINK = (
    "https://f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZYHv3lwC6yQ"
    "v3GCRYwTL5SBC8UJEg2ACxgYAtgHstMNpvygyEZjDD48IAEo0AwgCYQqO/YDMIZcK5A=="
)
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


# Each format's document, record and field for a puzzle. The lines of a field are indented alike.
FORMATS = {
    "xml": ("<all>\n{}</all>", "<item>\n  {}\n</item>\n", "<grid>{}</grid>"),
    "yaml": ("{}", "- {}\n", "grid: {}"),
    "yaml under a key": ("puzzles:\n{}", "- {}\n", "grid: {}"),
    "yaml documents": ("{}", "{}\n---\n", "grid: {}"),
    "yaml documents with starts": ("{}", "--- # A puzzle\n{}\n", "grid: {}"),
    "toml": ("{}", "[[puzzles]]\n  {}\n\n", 'grid = "{}"'),
}
BOTH = {"rules": ["diagonal", "anti-king"]}
FIELDS = [
    ("xml", "<name>Sudoku X</name>", {"rules": ["diagonal"]}),
    ("xml", "<about>A hard windoku</about>", {"rules": ["windoku"]}),
    ("xml", "<rule>diagonal</rule><rule>anti-king</rule>", BOTH),
    ("xml", "<rules><item>diagonal</item><item>anti-king</item></rules>", BOTH),
    ("xml", '<options>{"antiKnight": true}</options>', {"rules": ["anti-knight"]}),
    ("xml", f"<options>{json.dumps({'cages': CAGES})}</options>", {"cages": CAGES}),
    ("xml", "<cages><cage>8: r1c1 r1c2</cage></cages>", {"cages": CAGES}),
    ("xml", "<cages><cage><sum>8</sum><at>r1c1</at><at>r1c2</at></cage></cages>", '"cage'),
    ("xml", "<thermometers>[[0, 1], [0, 0]]</thermometers>", '"thermometers"'),
    ("yaml", "name: Sudoku X", {"rules": ["diagonal"]}),
    ("yaml", "about: A hard windoku", {"rules": ["windoku"]}),
    ("yaml", "type: windoku", {"rules": ["windoku"]}),
    ("yaml", "rules:\n- diagonal\n- anti-king", BOTH),
    ("yaml", "options:\n  rules: [diagonal, anti-king]", BOTH),
    ("yaml", "rules:\n- classic", {}),
    ("yaml", "tags:\n- arrow", {}),
    ("yaml", "arrow:\n- - 0\n  - 1\n- - 0\n  - 0", '"arrow"'),
    (
        "yaml",
        "clues:\n- - thermometer\n  - - - 0\n      - 1\n    - - 0\n      - 0",
        {"clues": THERMOMETER},
    ),
    ("toml", 'name = "Sudoku X"', {"rules": ["diagonal"]}),
    ("toml", 'rules = [\n  "diagonal",\n  "anti-king",\n]', BOTH),
    ("toml", 'cages = [{ sum = 8, cells = ["r1c1", "r1c2"] }]', {"cages": CAGES}),
]


def between_classics(form, fields):
    document, record, grid = FORMATS[form]
    classic = record.format(grid.format(HARD))
    line_break = "\n" if "documents" in form else "\n  "
    own = record.format("\n".join(fields).replace("\n", line_break))
    return document.format(classic + own + classic)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("kind", "field", "stated"), FIELDS)
def test_a_records_rule_is_its_own_puzzles_alone(kind, field, stated, order):
    for form in (it for it in FORMATS if it.startswith(kind)):
        text = between_classics(form, [FORMATS[form][2].format(EXAMPLE), field][::order])
        (before, variant, after), (first, plain, last) = variants(text), read(text)
        assert (before, after, first, last) == (Variant(HARD), Variant(HARD), HARD, HARD)
        assert (
            stated in variant if isinstance(stated, str) else variant == Variant(EXAMPLE, **stated)
        )
        assert plain.startswith("line ") if stated else plain == EXAMPLE


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("form", "title"), [field[:2] for field in FIELDS if "name" in field[1]])
def test_a_records_name_changes_no_link(form, title, order):
    text = between_classics(form, [FORMATS[form][2].format(LINK), title][::order])
    assert variants(text) == [Variant(HARD), Variant.from_text(LINK), Variant(HARD)]


def test_a_table_of_toml_belongs_to_the_one_that_it_is_named_after():
    cage = '[[puzzles.cages]]\nsum = 8\ncells = [\n  "r1c1",\n  "r1c2",\n]'
    text = between_classics("toml", [f'grid = "{EXAMPLE}"', cage])
    assert variants(text) == [Variant(HARD), Variant(EXAMPLE, cages=CAGES), Variant(HARD)]


DIAGONAL = Variant(EXAMPLE, rules=["diagonal"])
NAMING = pytest.mark.parametrize(("key", "value"), [("title", "Sudoku X"), ("type", "diagonal")])


@NAMING
@pytest.mark.parametrize(
    "form",
    [
        "grid: {0}\n{1}: {2}\n",
        'grid = "{0}"\n{1} = "{2}"\n',
        "<a><grid>{0}</grid><{1}>{2}</{1}></a>",
    ],
)
def test_a_file_may_be_one_record(form, key, value):
    text = form.format(EXAMPLE, key, value)
    [refusal] = read(text)
    assert (variants(text), refusal[:5]) == ([DIAGONAL], "line ")


@NAMING
@pytest.mark.parametrize("order", [1, -1])
def test_the_first_yaml_document_needs_no_start(key, value, order):
    first = "\n".join([f"grid: {EXAMPLE}", f"{key}: {value}"][::order])
    assert variants(f"{first}\n---\ngrid: {HARD}\n") == [DIAGONAL, Variant(HARD)]


@NAMING
@pytest.mark.parametrize(
    "form",
    [
        "{2}: {3}\n---\nid: 1\ngrid: {0}\n---\nid: 2\ngrid: {1}\n",
        "---\n{2}: {3}\n---\n\n{0}\n\n---\n\n{1}\n",
        "{2}: {3}\nPuzzle: {0}\nPuzzle: {1}\n",
        "Author: Ann\n# Sudoku X\n\nPuzzle: {0}\n\n---\n\nPuzzle: {1}\n",
    ],
    ids=["a document of its own", "front matter", "a plain list", "Markdown"],
)
def test_a_rule_above_a_list_is_for_all_of_it(form, key, value):
    text = form.format(EXAMPLE, HARD, key, value)
    assert variants(text) == [DIAGONAL, Variant(HARD, rules=["diagonal"])]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "fields",
    [
        [f"grid: {EXAMPLE[1:]}", "by: Ann", "type: diagonal"],
        [f"grid: {EXAMPLE}", "by: Ann", "cages:\n- '4: r1c1 r1c2'"],
    ],
)
def test_the_last_document_is_one_entry_though_its_parts_do_not_fit(fields, order):
    text = "\n".join(fields[::order]) + "\n"
    assert [entry[:5] for entry in read(text)] == ["line "]
    assert len(variants(text)) == 1


@NAMING
def test_a_pause_in_a_pipe_ends_no_document(key, value):
    lines = iter([f"{key}: {value}\n", f"Puzzle: {EXAMPLE}\n", f"Puzzle: {HARD}\n"])
    pipe, errors = SimpleNamespace(read=lambda _: next(lines, "")), []
    assert (list(read_puzzles(pipe, on_error=errors.append)), len(errors)) == ([], 2)


@NAMING
@pytest.mark.parametrize(
    "form",
    [
        "puzzles:\n- {0}\n- {0}\n{1}: {2}\n",
        "puzzles:\n- grid: {0}\n- grid: {0}\n{1}: {2}\n",
        'puzzles = [\n  "{0}",\n  "{0}",\n]\n{1} = "{2}"\n',
        "<a><list><grid>{0}</grid><grid>{0}</grid></list><{1}>{2}</{1}></a>",
    ],
)
def test_a_rule_after_a_list_is_for_all_of_it(form, key, value):
    text = form.format(EXAMPLE, key, value)
    assert variants(text) == [DIAGONAL] * 2
    assert [it[:5] for it in read(text)] == ["line "] * 2
    if form.startswith("puzzles:"):
        assert variants(f"{text}---\ngrid: {HARD}\n") == [DIAGONAL, DIAGONAL, Variant(HARD)]


def test_a_rule_after_a_plain_list_is_reported():
    first, refusal = variants(f"{HARD}\n{EXAMPLE}\ntype: diagonal")
    assert (first, "this rule follows a list of puzzles" in refusal) == (Variant(HARD), True)


def test_whole_variants_in_one_element_stay_apart():
    both = [Variant(cages=CAGES), Variant(HARD)]
    listed = json.dumps([{"cages": CAGES}, {"givens": HARD}])
    assert variants(f"<all><item><json>{listed}</json></item></all>") == both


def test_a_groups_rule_is_that_of_all_its_puzzles():
    items = "".join(f"<item><name>Easy</name><grid>{it}</grid></item>" for it in (EXAMPLE, HARD))
    text = f"<all><group><name>Sudoku X</name>{items}</group><group>{items}</group></all>"
    assert [it.rules for it in variants(text)] == [("diagonal",), ("diagonal",), (), ()]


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


def as_xml(value, name="all"):
    if isinstance(value, dict):
        value = "\n".join(as_xml(member, key) for key, member in value.items())
    elif isinstance(value, list):
        value = "".join(as_xml(item, "item") for item in value)
    return f"<{name}>{'' if value is None else value}</{name}>"


def as_yaml(value):
    if isinstance(value, dict):
        pairs = [(f"{key}:", member) for key, member in value.items()]
    elif isinstance(value, list):
        pairs = [("-", item) for item in value]
    else:
        return json.dumps(value)
    return "\n".join(
        f"{start}\n{indent(as_yaml(it), '  ')}"
        if isinstance(it, dict | list)
        else f"{start} {as_yaml(it)}"
        for start, it in pairs
    )


def as_toml(value):
    tables = (
        "[[puzzles]]\n"
        + "".join(f"{key} = {json.dumps(it or '')}\n" for key, it in record.items()).replace(
            '": ', '" = '
        )
        for record in value["puzzles"]
    )
    return "\n".join(tables)


BESIDE = [
    {"id": 7, "date": "2024-01-05", "hash": "0123456789" * 6 + "abcd"},
    {"done": SOLVED},
    {"steps": ["r1c3=4", "r1c4=6"]},
    {"box": [3, 3]},
    {"type": "X"},
    {"Name": "Sudoku X"},
    {"rules": ["hyper"]},
    {"options": {"rules": "Sudoku X"}},
    {"cages": [{"sum": 8, "cells": ["r1c1", "r1c2"]}]},
    {"dots": [{"cells": [10, 11]}]},
    {"regions": rows(LETTERS)},
]
LACKING = [None, "n/a", 12345, EXAMPLE[:12], EXAMPLE[:80], "5.3E+80"]


def outcomes(text):
    return [
        [None if isinstance(it, str) and " " in it else it for it in reader(text)]
        for reader in (read, variants)
    ]


@pytest.mark.parametrize(
    "write",
    [as_xml, as_yaml, as_toml, lambda it: f"data = {pformat(it)}", lambda it: f"{it}"[:-1] + ",}"],
    ids=["xml", "yaml", "toml", "assigned", "spare comma"],
)
@pytest.mark.parametrize("key", ["puzzle", "q"])
def test_a_record_means_what_it_does_in_json(key, write):
    plain = {key: HARD}
    records = [{key: form(EXAMPLE), **it} for it in BESIDE for form in (str, rows)]
    records += [{key: it, "solution": SOLVED} for it in LACKING]
    for record in records:
        for listed in ([record, plain], [plain, record, plain]):
            expected = outcomes(json.dumps({"puzzles": listed}))
            assert [len(it) for it in expected] == [len(listed)] * 2
            assert SOLVED not in expected[0]
            assert outcomes(write({"puzzles": listed})) == expected, record


def test_elements_with_no_record_round_them():
    text = f"<all><grid>{EXAMPLE}</grid><grid>{HARD}</grid><type>diagonal</type></all>"
    assert variants(text) == [DIAGONAL, Variant(HARD, rules=["diagonal"])]
    lines = "".join(f'<row n="{at}">{row}</row>' for at, row in enumerate(rows(EXAMPLE)))
    assert read(f"<a>{lines}</a>") == read(f"<a>{'<br/>'.join(rows(EXAMPLE))}</a>") == [EXAMPLE]
    assert read("<Easy>\n" + f"{EXAMPLE}\n" * 60_000) == [EXAMPLE] * 60_000
    first, cut = read(f'<a><r q="{EXAMPLE}"/><r q="{HARD[:50]}')
    assert (first, "found 50 cells" in cut) == (EXAMPLE, True)


def test_placed_digits_in_a_record_are_givens_as_they_are_in_text():
    text = json.dumps({"puzzle": EXAMPLE, "placed": ["r1c3=4", "r1c4=6"]})
    assert (read(text), variants(text)) == ([EXAMPLE], [Variant("5346" + EXAMPLE[4:])])


def test_a_variant_may_state_the_usual_box():
    assert Variant.from_text(json.dumps({"givens": EXAMPLE, "box": [3, 3]})) == Variant(EXAMPLE)


def test_columns_of_lists_may_have_rules_for_each_row():
    text = json.dumps({"q": [EXAMPLE, HARD], "rules": [["diagonal"], []]})
    assert variants(text) == [DIAGONAL, Variant(HARD)]


@pytest.mark.parametrize(
    "form", ["puzzle: {}", "<grid>{}</grid>", 'board = "{}"', "# {{easy}}\npuzzle: {}"]
)
def test_a_plain_record_is_no_variants_text(form):
    with pytest.raises(BoardError, match="plain puzzle"):
        Variant.from_text(form.format(EXAMPLE))


NINE_ROWS = "\n".join(rows(EXAMPLE))
INPUTS = "".join(
    "<tr>" + "".join(f'<td><input value="{it.strip(".")}"></td>' for it in row)
    for row in rows(EXAMPLE)
)
CELLS = "".join(f'<cell row="{at // 9}">{it}</cell>' for at, it in enumerate(EXAMPLE))
NUMBERED = "".join(f"<row{at}>{row}</row{at}>" for at, row in enumerate(rows(EXAMPLE)))


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("easy: @\nno solution: @\nmultiple solutions: @", "---"),
        ('{"solved": ["@"], "unsolved": ["@"]}', "--"),
        ("<output><puzzle>@</puzzle><puzzle>@</puzzle></output>", "--"),
        ("puzzle: @\n#2 @\n#3 @", "---"),
        ('a = "@"\n\n# Sudoku X\nb = "@"', "-x"),
        ('# Sudoku X\na = "@"\n\n# Classic\nb = "@"', "x-"),
        ("- grid: @\n- grid: @  # Sudoku X", "-x"),
        ("all = [\n {'name': 'No #1', 'q': '@'},\n {'name': 'No 2', 'q': '@'},\n]", "--"),
        ('[[p]]\nq = "@"\nmeta.by = "Ann"\noptions.diagonal = true\n[[p]]\nq = "@"', "x-"),
        ('- q: @\n  time (s): 3\n  odd line\n  "diagonal": true\n- q: @', "x-"),
        (f'[[p]]\nq = """\n{NINE_ROWS}\n"""\ndiagonal = true\n[[p]]\nq = "@"', "x-"),
        ('[diagonal]\nq = "@"\n[classic.one]\nq = "@"', "x-"),
        ('classic = ["@",\n  "@"]\ndiagonal = ["@"]', "--x"),
        ("1:\n  q: @\n2:\n  type: diagonal\n  q: @", "-x"),
        ("- q: @\n  options: {variant: diagonal}\n- q: @\n  thermo: ~", "x-"),
        ("[{q: @},\n {type: diagonal, q: @}]", "-x"),
        ("- q: @\n  rules: &a\n  - diagonal\n- q: @\n  options: *b\n- q: @\n  <<: *b", "x!!"),
        ('<all><item diagonal="1">@</item><item diagonal="0">@</item></all>', "x-"),
        ("<all><q>@</q><type>diagonal</type><q>@</q></all>", "!!"),
        ("<all><key>7</key><diagonal>true</diagonal><q>@</q></all>", "x"),
        (plistlib.dumps([{"q": "@", "diagonal": it} for it in (True, False)]).decode(), "x-"),
        (f"@\n\n<details><summary>Solution</summary>\n\n{SOLVED}\n\n</details>", "-"),
        (f'<p>@</p><div class="solution">{SOLVED}</div>', "-"),
        ('<html><script>\nlet b = "@";\n</script><p>Good luck</p>', "-"),
        (f"<table>{INPUTS}</table>", "-"),
        (f"<all><grid>{CELLS}</grid><grid>{NUMBERED}</grid></all>", "--"),
        (json.dumps({"easy": rows(EXAMPLE), "hard": rows(EXAMPLE)[1:]}), "-!"),
        ('day.q = "@"\nday.type = "diagonal"', "x"),
        ("class Game:\n  def start(self):\n    self.board = '@'\n    self.at = None", "-"),
        ("[Sudoku X]\na = @\n\n[Classic]\na = @", "x-"),
        ("- Sudoku X\n  - easy: @\n- Classic\n  - easy: @", "x-"),
        ("- puzzle: @\n- rules: diagonal", "x"),
        (f"- Puzzle: @\n- Difficulty: easy\n- Solution: {SOLVED}", "-"),
        (f"<dl><dt>Puzzle</dt><dd>@</dd><dt>Solution</dt><dd>{SOLVED}</dd></dl>", "-"),
        (f'<form><input name="q" value="@"><input name="solution" value="{SOLVED}"></form>', "-"),
        ('<row><field name="q">@</field><field name="type">diagonal</field></row>', "x"),
        ("N = 9\nboard = '@'\nprint(board)", "-"),
    ],
    ids=lambda it: it[:30],
)
def test_files_as_people_write_them(text, kinds):
    plain, found = outcomes(text.replace("@", EXAMPLE))
    assert found == [{"-": Variant(EXAMPLE), "x": DIAGONAL, "!": None}[it] for it in kinds]
    assert plain == [EXAMPLE if it == "-" else None for it in kinds]


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ("all = [\n", '"@",\n'),
        ("all:\n", "- q: @\n"),
        ("<all><set><q>@</q></set><set>", "<q>@</q><id>1</id>\n"),
    ],
    ids=["brackets", "dashes", "a second list"],
)
def test_long_lists_stream(start, line):
    pieces = chain([start], repeat(line.replace("\n", " " * 900 + "\n") * 50))
    endless = SimpleNamespace(read=lambda _: next(pieces).replace("@", EXAMPLE))
    assert {it.to_line() for it in islice(read_puzzles(endless), 40_000)} == {EXAMPLE}


def test_a_solution_may_follow_a_pause():
    lines = iter([f"puzzle: {EXAMPLE}\n", f"solution: {SOLVED}\n"])
    pipe = SimpleNamespace(read=lambda _: next(lines, ""))
    assert [it.to_line() for it in read_puzzles(pipe)] == [EXAMPLE]
