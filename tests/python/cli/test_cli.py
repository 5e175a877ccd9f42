import errno
import gzip
import os
import re
import signal
import subprocess
import sys
import threading

import pytest

from boards import CLASHING, EXAMPLE, SOLVED, TWO_SOLUTIONS, UNSOLVABLE, needs_processes, rows
from command import COMMAND, call, run, start_interruptible
from sudoku_dlx import Grid, Variant, generate_many, generate_variant, hint, sheet

MIXED = "\n".join([EXAMPLE, EXAMPLE[:79], TWO_SOLUTIONS, UNSOLVABLE, CLASHING])
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


@pytest.fixture(autouse=True)
def _buffering(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def test_arguments_files_and_standard_input(tmp_path):
    (tmp_path / "a.csv").write_text(f"a,b\n{CLASHING},{EXAMPLE}\n")
    assert run("solve", EXAMPLE) == (0, [SOLVED], "")
    assert run("solve", "--column", "b", tmp_path / "a.csv") == (0, [SOLVED], "")
    assert run("solve", EXAMPLE, "-", stdin=str(Grid(EXAMPLE))) == (0, [SOLVED] * 2, "")
    assert run("solve", stdin=f"{EXAMPLE}\n" * 70_000) == (0, [SOLVED] * 70_000, "")


def test_rows_stay_aligned():
    words = ["malformed", "multiple", "unsolvable", "conflict"]
    complaint = "sudoku-dlx: standard input: line 2, column 1: found 79 cells, expected 81\n"
    assert run("check", stdin=MIXED) == (1, ["unique", *words], complaint)
    assert run("solve", "--unique", stdin=MIXED) == (1, [SOLVED, *words], complaint)
    assert run("solve", TWO_SOLUTIONS)[0] == 0


def test_other_sizes():
    assert call("solve", "--box", "2x2", stdin="12343412214343..") == (0, ["1234341221434321"], "")
    assert call("check", "--box", "2x2", stdin="." * 16)[:2] == (1, ["multiple"])
    assert "pass --box 2x2" in call("solve", stdin="12343412214343..")[2]


def test_wrong_calls_and_unreadable_files(tmp_path):
    for arguments in ([], ["solve", "--threads", "0"], ["solve"], ["solve", tmp_path]):
        assert run(*arguments)[:2] == (2, [])
    status, lines, complaint = run("solve", "missing.txt", EXAMPLE)
    assert (status, lines) == (2, [SOLVED])
    assert "missing.txt: No such file" in complaint
    assert run("solve", stdin=EXAMPLE + "\n" + "[" * 99)[:2] == (2, [SOLVED])


@posix_only
@pytest.mark.parametrize("ending", ["closed pipe", "ctrl-c"])
def test_no_traceback_when_cut_short(ending, tmp_path):
    (tmp_path / "many.txt").write_text(f"{EXAMPLE}\n" * 100_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with start_interruptible("solve", tmp_path / "many.txt", **pipes) as process:
        assert process.stdout.readline().decode().strip() == SOLVED
        if ending == "ctrl-c":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (130 if ending == "ctrl-c" else 141)


@needs_processes
@posix_only
def test_a_single_puzzle_is_a_grid_on_a_terminal():
    screen, terminal = os.openpty()
    subprocess.run([*COMMAND, "solve", EXAMPLE], stdout=terminal, check=True)
    shown = b""
    while shown.count(b"\n") < 13:
        shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert shown.decode().splitlines() == str(Grid(SOLVED)).splitlines()


def test_rate_and_explain():
    words = ["malformed", "multiple", "unsolvable", "conflict"]
    assert call("rate", stdin=MIXED)[:2] == (1, ["1.2\teasy\thidden single", *words])
    status, (steps, *rest), _ = call("explain", stdin=MIXED)
    assert (status, steps.count(", so "), rest) == (1, EXAMPLE.count("."), words)


def test_hint():
    first = hint(EXAMPLE)[-1]
    assert call("hint", EXAMPLE) == (0, [str(first)], "")
    filled = SOLVED[:40] + EXAMPLE[40:]
    assert call("hint", EXAMPLE, "--filled", filled)[1] == [str(hint(EXAMPLE, filled)[-1])]
    status, rows, complaint = call("hint", EXAMPLE, "--filled", "531" + EXAMPLE[3:])
    assert (status, rows, "r1c3" in complaint) == (1, ["mistake"], True)
    status, _, complaint = call("hint", EXAMPLE, "--filled", "board.txt")
    assert (status, "not a file" in complaint) == (2, True)


def test_sheet():
    page = sheet([EXAMPLE, EXAMPLE], solutions=True, title="Week 1").to_html()
    flags = ["--solutions", "--title", "Week 1"]
    assert call("sheet", *flags, EXAMPLE, EXAMPLE) == (0, (page + "\n").splitlines(), "")
    status, rows, complaint = call("sheet", "--solutions", "." * 81)
    assert (status, rows, "puzzle 1 of the sheet" in complaint) == (1, [], True)


def test_generate():
    expected = generate_many(3, seed=4, symmetry="mirror", difficulty="hard")
    flags = ["--seed", 4, "--symmetry", "mirror", "--difficulty", "hard"]
    assert call("generate", "--count", 3, *flags) == (0, [grid.to_line() for grid in expected], "")
    assert call("generate", *flags)[1] == [expected[0].to_line()]
    assert call("generate", "--size", 7)[0] == 2
    wanted = generate_many(1, seed=4, clues=(26, 30), score=(2, 3), technique="pointing")
    flags = ["--seed", 4, "--clues", "26-30", "--score", "2-3.0", "--technique", "pointing"]
    assert call("generate", *flags)[1] == [wanted[0].to_line()]
    assert call("generate", "--clues", 16)[0] == 2
    assert call("generate", "--size", 16, "--timeout", 0)[0] == 1


def test_generate_variants():
    template = Variant(rules=["diagonal", "anti-king"])
    code, lines, errors = call(
        "generate", "--rules", "diagonal,anti-king", "--seed", 4, "--count", 3
    )
    assert (code, lines[0], errors) == (0, generate_variant(template, seed=4).to_json(), "")
    assert len(set(lines)) == 3
    assert call("check", "--variants", stdin="\n".join(lines)) == (0, ["unique"] * 3, "")
    killer = generate_variant(Variant(box=(2, 3)), seed=4, cages=True)
    assert call("generate", "--killer", "--size", 6, "--seed", 4, "--progress")[1] == [
        killer.to_json()
    ]
    for flags, message in [
        (["--killer", "--difficulty", "hard"], "--difficulty cannot go with"),
        (["--killer", "--size", 7], "not prime"),
        (["--rules", "anti-king", "--size", 4], "no 4x4 grid obeys anti-king"),
    ]:
        code, lines, errors = call("generate", *flags)
        assert (code, lines, message in errors) == (2, [], True)


def run_in_shell(redirection, *arguments, stdin=""):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *arguments]
    result = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=120)
    return result.returncode, result.stdout.splitlines(), result.stderr


def run_after(setup, *arguments):
    """Run the command in an interpreter whose streams `setup` has replaced."""
    code = f"import errno, io, sys\nfrom sudoku_dlx._cli import main\n{setup}\nsys.exit(main())"
    command = [sys.executable, "-c", code, *arguments]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    return result.returncode, result.stdout.splitlines(), result.stderr


RATED = "1.2\teasy\thidden single"
needs_full_device = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /dev/full")


@posix_only
def test_closed_input_and_output():
    complaint = "sudoku-dlx: standard {}: it is closed\n".format
    assert run_in_shell("<&-", "rate", "-", EXAMPLE) == (2, [RATED], complaint("input"))
    assert run_in_shell("<&-", "solve", EXAMPLE) == (0, [SOLVED], "")
    assert run_in_shell(">&-", "solve", EXAMPLE) == (2, [], complaint("output"))
    assert run_in_shell("<&- >&- 2>&-", "solve") == (2, [], "")


@posix_only
@pytest.mark.parametrize("broken", ["2>&-", pytest.param("2>/dev/full", marks=needs_full_device)])
def test_results_do_not_depend_on_standard_error(broken):
    assert run_in_shell(broken, "rate", stdin=MIXED) == (1, run("rate", stdin=MIXED)[1], "")
    status, lines, _ = run_in_shell(broken, "generate", "--count", "3", "--progress")
    assert (status, len(lines)) == (0, 3)
    assert run_in_shell(broken, "no-such-command") == (2, [], "")


@needs_full_device
@pytest.mark.parametrize("arguments", [["solve", EXAMPLE, EXAMPLE], ["rate", EXAMPLE], ["--help"]])
def test_a_full_disk_is_reported_once(arguments):
    complaint = f"sudoku-dlx: standard output: {os.strerror(errno.ENOSPC)}\n"
    assert run_in_shell(">/dev/full", *arguments) == (2, [], complaint)


FAILING_INPUT = f"""
class Failing(io.RawIOBase):
    data = io.BytesIO(b"{EXAMPLE}\\n" * 50)
    def readable(self): return True
    def readinto(self, room):
        if count := self.data.readinto(room): return count
        raise {{}}
sys.stdin = io.TextIOWrapper(io.BufferedReader(Failing()))
"""


@pytest.mark.parametrize(("command", "row"), [("rate", RATED), ("solve", SOLVED)])
def test_finished_rows_outlive_a_failing_input(command, row):
    setup = FAILING_INPUT.format("OSError(errno.EINVAL, 'it broke')")
    complaint = "sudoku-dlx: standard input: it broke\n"
    assert run_after(setup, command, "-", EXAMPLE) == (2, [row] * 51, complaint)
    assert run_after(FAILING_INPUT.format("KeyboardInterrupt"), command) == (130, [row] * 50, "")


@pytest.mark.parametrize("command", ["rate", "solve"])
@pytest.mark.parametrize(
    ("platform", "status", "complaint"),
    [("win32", 141, ""), ("linux", 2, "sudoku-dlx: standard output: invalid\n")],
)
def test_einval_is_a_closed_pipe_only_on_windows(command, platform, status, complaint):
    setup = f"""
class Refusing(io.FileIO):
    failures = [OSError(errno.EINVAL, "invalid")]
    def write(self, data):
        if self.failures:
            sys.platform = {platform!r}
            raise self.failures.pop()
        return super().write(data)
sys.stdout = io.TextIOWrapper(io.BufferedWriter(Refusing(1, "w", closefd=False)))
"""
    assert run_after(setup, command, EXAMPLE) == (status, [], complaint)


def test_an_unbuffered_output_that_takes_a_little_at_a_time():
    setup = """
class Narrow(io.FileIO):
    def write(self, data): return super().write(data[:10])
sys.stdout = io.TextIOWrapper(Narrow(1, "w", closefd=False))
"""
    assert run_after(setup, "solve", EXAMPLE) == (0, [SOLVED], "")


def test_rate_answers_a_pipe_that_stays_open():
    command = [sys.executable, "-u", "-m", "sudoku_dlx", "rate"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        print(EXAMPLE, file=process.stdin, flush=True)
        answer = process.stdout.readline()
        watchdog.cancel()
    assert answer == RATED + "\n"


def test_rules():
    assert call("check", "--rules", "diagonal,anti-king", EXAMPLE)[:2] == (1, ["unsolvable"])
    status, (line,), _ = call("solve", "--rules", "diagonal", "--box", "2x2", "1234" + "." * 12)
    assert (status, set(line[::5])) == (0, set("1234"))
    status, _, complaint = call("solve", "--rules", "knight", EXAMPLE)
    assert status == 2
    assert "there is no rule 'knight'" in complaint


@pytest.mark.parametrize(
    "save",
    [str.encode, lambda text: text.encode("utf-16"), lambda text: gzip.compress(text.encode())],
)
def test_variants(tmp_path, save):
    killer = Variant(EXAMPLE, cages=[(10, [(0, 2), (0, 3)])]).to_json()
    marks = ["+---+---+", *(" ".join(row) for row in rows(SOLVED)), "+---+---+"]
    indented = "  " + killer.replace(',"', ',\n   "')
    lines = [
        killer,
        killer[:-9],
        "",
        *marks,
        *marks[:5],
        "{}",
        indented,
        killer.replace("10", "11"),
    ]
    (path := tmp_path / "variants.txt").write_bytes(save("\n".join(lines)))
    status, words, complaint = run("check", "--variants", path)
    expected = ["unique", "malformed", "unique", "malformed", "multiple", "unique", "unsolvable"]
    assert (status, words) == (1, expected)
    assert re.findall(r"variants.txt: ([\w ]+)", complaint) == ["line 2", "line 16"]


def test_variants_as_arguments_and_with_other_options():
    text = Variant(EXAMPLE, cages=[(10, [(0, 2), (0, 3)])]).to_json()
    assert call("solve", "--variants", text, "-", stdin=text) == (0, [SOLVED] * 2, "")
    assert call("check", "--variants", '{"rules": ["windoku"]}')[:2] == (1, ["multiple"])
    assert call("check", "--variants", "--rules", "diagonal", text)[:2] == (1, ["unsolvable"])
    assert call("solve", "--variants", stdin="\n")[0] == 2
    assert call("solve", "--variants", "--box", "2x2", text)[0] == 2
    status, words, complaint = call("solve", text)
    assert (status, words) == (1, ["malformed"])
    assert "--variants" in complaint


def test_variants_that_are_wrapped_or_inside_records():
    line = "3x3::k:" + "".join(f"{int(digit) * 256 + cell}:" for cell, digit in enumerate(SOLVED))
    wrapped = "\n".join(line[at : at + 70] for at in range(0, len(line), 70))
    text = f"# Monday\n[code]{wrapped}[/code]\n{line[:-1]}\nnonsense\n{line}"
    assert call("solve", "--variants", stdin=text)[:2] == (1, [SOLVED, SOLVED, "malformed", SOLVED])
    records = f'{{"id": 1, "it": {{"givens": "{EXAMPLE}"}}}}\n{{"it": "{line}"}}\n{{"id": 3}}'
    status, words, complaint = call("solve", "--variants", "--column", "it", stdin=records)
    assert (status, words) == (1, [SOLVED, SOLVED, "malformed"])
    assert "line 3, column 1: the puzzle is missing here" in complaint


def test_wildcards_are_expanded_and_dots_are_a_board(tmp_path):
    for name, line in {"a[1].txt": EXAMPLE, "b.txt": CLASHING, "c.csv": EXAMPLE}.items():
        (tmp_path / name).write_text(line)
    assert run("solve", tmp_path / "*.txt")[1] == [SOLVED, "conflict"]
    assert run("solve", tmp_path / "a[1].tx?", EXAMPLE.replace(".", "*"))[1] == [SOLVED] * 2
    assert run("solve", tmp_path / "*.sdk")[0] == 2
    assert run("check", "." * 81)[1] == ["multiple"]


@pytest.mark.parametrize("command", ["solve", "rate", "canonical", "hint", "trace"])
def test_every_line_ends_with_a_line_feed_alone(command):
    shown = subprocess.run([*COMMAND, command], input=EXAMPLE.encode(), capture_output=True).stdout
    assert (shown[-1:], b"\r" in shown) == (b"\n", False)


def test_generated_killers_are_ready_for_a_sheet():
    lines = call("generate", "--killer", "--size", 6, "--count", 2)[1]
    code, page, _ = call("sheet", "--variants", "--solutions", stdin="\n".join(lines))
    assert (code, "".join(page).count('class="cages"')) == (0, 4)
