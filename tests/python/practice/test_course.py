"""From problem 37 to dancing links: two more problems, starters, and one's own tests."""

import inspect
import pickle
import subprocess
import sys
from itertools import combinations
from random import Random

import pytest

from attempts import AMPLE
from boards import line_of, solves
from command import call
from pictures import pictures
from sudoku_dlx import is_valid_sudoku, practice
from sudoku_dlx.exact_cover import ExactCover
from sudoku_dlx.practice import ladder
from sudoku_dlx.practice._problems import matrices

pytestmark = pytest.mark.usefixtures("no_edits")
SOURCE = "class Links:" + inspect.getsource(ladder).partition("class Links:")[2]
PROBLEMS = [36, 37, "links", "exact-cover"]


def judged(tmp_path, problem, old="", new="", source=SOURCE, **options):
    assert old in source
    (path := tmp_path / "a.py").write_text(source.replace(old, new))
    return practice.check(path, problem=problem, **{"timeout": AMPLE} | options)


def covers(items, options):
    """By brute force."""
    subsets = (
        it for count in range(len(options) + 1) for it in combinations(range(len(options)), count)
    )
    return [
        it for it in subsets if sorted(item for at in it for item in options[at]) == [*range(items)]
    ]


def test_the_ladder_answers_both_and_is_found_by_name(tmp_path):
    report = judged(tmp_path, None)
    assert (report.failures, report.judged) == ([], ("Links", "exact_cover"))
    assert {"long walks", "no solution", "Langford pairs", "pentominoes", "Sudoku"} <= {
        tier.name for tier in report.tiers
    }
    assert "exact-cover" in practice.check(ladder.Links, up_to="one cover", timeout=AMPLE).advice
    assert practice.check(ladder.exact_cover, up_to="example", timeout=AMPLE)


def test_links_made_of_sets_are_right_too():
    class Plain:
        def __init__(self, items, options):
            self.options, self.covered = options, set()

        def cover(self, item):
            self.covered.add(item)

        def uncover(self, item):
            self.covered.remove(item)

        def options_of(self, item):
            return (
                at for at, it in enumerate(self.options) if item in it and not self.covered & {*it}
            )

        def size(self, item):
            return len([*self.options_of(item)])

    assert practice.check(Plain, problem="links", timeout=AMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "self.sizes[self.item_of[node]] += 1",
            "pass",
            "After cover(0) and uncover(0), size(1) is 0, but it was 1.",
        ),
        (
            "self.sizes[self.item_of[node]] -= 1",
            "pass",
            "After cover(0), size(1) is 1, but should be 0.",
        ),
        ("self.sizes[item] += 1", "pass", "Before any call, size(0) is 0, but should be 1."),
        (
            "down[up[node]] = up[down[node]] = node",
            "up[down[node]] = node",
            "After cover(0) and uncover(0), options_of(1) is [], but it was [0].",
        ),
    ],
)
def test_a_slip_in_the_links_shrinks_to_one_option(old, new, message, tmp_path):
    report = judged(tmp_path, "links", old, new)
    failure = report.failures[0]
    assert failure.message == failure.step == message
    assert failure.board == ((1, [[0]]) if "Before" in message else (2, [[0, 1]]))
    assert failure.line is None
    assert pictures(report)[0].count('class="fault"') == 1
    assert not report.correct
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_ring_that_is_walked_for_ever(tmp_path):
    report = judged(tmp_path, "links", "node = self.down[node]", "pass")
    assert (report.correct, report.failures[0].board) == (False, (1, [[0]]))
    assert "did not finish in options_of(0)" in report.failures[0].message
    assert SOURCE.splitlines()[report.failures[0].line - 1].strip() == "while node != item:"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[option, *rest]", "rest", "is missed"),
        ("[option, *rest]", "[option, option, *rest]", "is covered twice"),
        ("[option, *rest]", "[option + 1, *rest]", "there is no option"),
        ("[option, *rest]", "[options[option], *rest]", "expected a list of the options' indexes"),
        ("if rest is not None", "if rest", "returned None, but [0] is an exact cover"),
        ("links.uncover(item)", "pass", "returned None, but"),
    ],
)
def test_a_slip_in_algorithm_x(old, new, words, tmp_path):
    report = judged(tmp_path, "exact-cover", old, new, up_to="no solution")
    failure = report.failures[0]
    assert words in failure.message
    assert failure.step.startswith(f"Line {failure.line} returned")
    assert len(failure.board[1]) <= 6
    assert failure.kind == "wrong-type" or tuple(sorted(failure.expected)) in covers(*failure.board)
    assert pictures(report)[0].count('class="fault"') == words.startswith("is ")


def test_the_matrices_are_what_they_claim():
    assert [ExactCover(matrices.langford(n).options).count() for n in (3, 4, 5, 7)] == [2, 2, 0, 52]
    assert len(set(matrices.pentominoes(Random(0), 12).options)) == 1936
    for matrix in matrices.tiny():
        assert bool(covers(*matrix)) == (matrix.solve() is not None)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_an_untouched_starter_says_so(problem, tmp_path):
    text = practice.starter(problem)
    assert call("practice", "--new", problem)[:2] == (0, text.splitlines())
    report = judged(tmp_path, None, source=text)
    assert str(report).startswith("Nothing is written yet")
    assert (report.correct, report.tiers[0].problem) == (False, problem)
    ran = subprocess.run([sys.executable, tmp_path / "a.py"], capture_output=True, text=True)
    assert ran.stdout.startswith("Nothing is written yet")


def test_wrong_calls():
    with pytest.raises(ValueError, match="problem must be one of 36, 37, 'links'"):
        practice.starter(38)
    with pytest.raises(ValueError, match="36 or 37"):
        practice.cases("links")
    with pytest.raises(ValueError, match="up_to must be"):
        practice.cases(36, up_to="one blank")
    with pytest.raises(TypeError, match="found no class Links"):
        practice.check(ladder.sets, problem="links")


def test_cases_feed_pytest(tmp_path):
    for case in practice.cases(36, up_to="empty and full"):
        assert case.expected is is_valid_sudoku(case.board)
    cases = practice.cases(37, seed=1)
    assert len({case.id for case in cases}) == len(cases) == 285
    assert all(solves(line_of(case.expected), line_of(case.board)) for case in cases)
    cases[0].board.clear()
    assert len(cases[0].board) == 9
    assert pickle.loads(pickle.dumps(cases)) == cases != practice.cases(37)
    (tmp_path / "test_mine.py").write_text(
        "import pytest\nfrom sudoku_dlx import practice\n"
        "@pytest.mark.parametrize('case', practice.cases(36, up_to='examples'))\n"
        "def test_it(case): assert case.expected"
    )
    command = [sys.executable, "-m", "pytest", "-q", "test_mine.py"]
    shown = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "FAILED test_mine.py::test_it[examples-1]" in shown
