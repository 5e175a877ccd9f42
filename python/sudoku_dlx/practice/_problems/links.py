"""The problem "links": cover and uncover, checked against a plain model after every call."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations
from random import Random
from reprlib import repr as brief
from typing import Any, NamedTuple

from sudoku_dlx._core.values import whole_number
from sudoku_dlx._core.wording import listed, printable
from sudoku_dlx.practice import ladder
from sudoku_dlx.practice._judge.findings import Failure
from sudoku_dlx.practice._judge.problem import Attempt, Figure, watched_seconds
from sudoku_dlx.practice._judge.search import Search
from sudoku_dlx.practice._run.results import Defect, Evidence, Outcome, Rings, WrongStep
from sudoku_dlx.practice._run.routine_call import Played, RoutineCall

from . import matrices
from .matrices import Matrix
from .matrix_problem import MatrixProblem
from .ring_picture import rings_figure
from .rings import Nodes, changed_rings

METHODS = ("cover", "uncover", "options_of", "size")
# A method, and the item that it is called with.
_Call = tuple[str, int]
# No right method runs this many lines for each entry of the matrix.
_LINES_AN_ENTRY = 100
_STARTER = '''\
class Links:
    """Which options each item still has, while items are covered and uncovered.

    The items are 0 to items - 1. An option is a list of items, and is named by its index.
    """

    def __init__(self, items: int, options: list[list[int]]):
        raise NotImplementedError

    def cover(self, item: int) -> None:
        """Hide each option that holds this item from every other item."""
        raise NotImplementedError

    def uncover(self, item: int) -> None:
        """Undo cover(item). Items are uncovered in the reverse order of their covering."""
        raise NotImplementedError

    def options_of(self, item: int) -> list[int]:
        """Return the options that an uncovered item still has, in order."""
        raise NotImplementedError

    def size(self, item: int) -> int:
        """Return how many those are."""
        raise NotImplementedError
'''


class Walk(NamedTuple):
    matrix: Matrix
    calls: tuple[_Call, ...]

    def questions(self) -> Iterator[tuple[int, _Call, Any]]:
        """The model. Around every call: the calls made so far, a question and its answer."""
        covered: set[int] = set()
        for made in range(len(self.calls) + 1):
            covered ^= {self.calls[made - 1][1]} if made else set()
            left = [(at, it) for at, it in enumerate(self.matrix.options) if covered.isdisjoint(it)]
            for item in sorted({*range(self.matrix.items)} - covered):
                options = [at for at, option in left if item in option]
                yield made, ("options_of", item), options
                yield made, ("size", item), len(options)

    def most_lines(self) -> int:
        """A broken ring is walked for ever. Counting lines ends that soon enough to shrink it."""
        visits = (len(self.calls) + 1) * self.matrix.items * self.matrix.size()
        return 20_000 + _LINES_AN_ENTRY * visits


def _play(kind: Any, walk: Walk, log: list[Any]) -> None:
    """Log each call before it is made, and last the first wrong answer with the right one."""
    links, done = kind(*walk.matrix.fresh()), 0
    for made, (method, item), expected in walk.questions():
        for call in walk.calls[done:made]:
            log.append(call)
            getattr(links, call[0])(call[1])
        log.append((method, item))
        answer, done = _plain(getattr(links, method)(item)), made
        if answer != expected:
            log.append(_Wrong(made, answer, expected))
            return


def _follow_pointers(kind: Any, walk: Walk, log: list[Any]) -> None:
    """Log the rings that the first uncover did not restore, or else that a last cover changed."""
    links = kind(*walk.matrix.fresh())
    nodes, before = Nodes(links), {}
    for at, (method, item) in enumerate(walk.calls, start=1):
        if method == "cover":
            before[item] = nodes.pointers()
        getattr(links, method)(item)
        titles = f"Before cover({item})", f"After {method}({item})"
        if method == "uncover" or at == len(walk.calls):
            log += filter(None, [changed_rings(before[item], nodes.pointers(), titles)])


class _Wrong(NamedTuple):
    calls_made: int
    answer: Any
    expected: Any


def _plain(value: Any) -> Any:
    if isinstance(value, Iterable) and not isinstance(value, str | set | dict):
        return list(map(_plain, islice(value, 100)))
    return printable(brief(value)) if (number := whole_number(value)) is None else number


class Linking(MatrixProblem[Walk]):
    key, place_in_course, starter = "links", 2, (_STARTER, "Links")
    costly_tiers = ("long walks",)
    example = Walk(matrices.KNUTHS, (("cover", 0), ("cover", 3), ("uncover", 3), ("uncover", 0)))
    next_step = (
        'Next is the problem "exact-cover": cover the item with the fewest options, try each '
        "of those in turn, and uncover on the way back. ladder.exact_cover shows how."
    )

    @classmethod
    def find(cls, search: Search) -> "Linking | None":
        """A class with the four methods, which is named Links unless the problem was given."""
        covers = [
            it
            for it in search.functions
            if it.name == "cover" and it.constructor and len(it.constructor.required) == 2
        ]
        for cover in sorted(covers[::-1], key=lambda it: it.owner != "Links"):
            own = [it for it in search.loaded.functions if cover.owner in (it.owner, it.label)]
            is_whole, is_named = {*METHODS} <= {it.name for it in own}, cover.owner == "Links"
            if (is_whole and is_named) or (search.request.problem and (is_whole or is_named)):
                function = replace(cover, delegates=any(it.delegates for it in own))
                return cls(search.runner, function, search.request.timeout)
        if search.request.problem:
            search.wanted.append(f"class Links(items, options) with {listed(METHODS)}")
        return None

    @property
    def label(self) -> str:
        return self.function.owner or ""

    @staticmethod
    def tiers(seed: int) -> dict[str, list[Walk]]:
        random = Random(seed)
        small = [*matrices.tiny(), matrices.KNUTHS]
        larger = [matrices.scattered(random, 4 + at % 6, has_cover=True) for at in range(24)]
        singles = [
            (matrix, item) for matrix in (*small, *larger[:6]) for item in range(matrix.items)
        ]
        return {
            "as made": [Walk(matrix, ()) for matrix in (*small, *larger)],
            "one cover": [Walk(matrix, (("cover", item),)) for matrix, item in singles],
            "cover and uncover": [
                Walk(matrix, _there_and_back([item])) for matrix, item in singles
            ],
            "nested covers": [
                Walk(matrix, _there_and_back(pair))
                for matrix in (*small[::3], *larger[:3])
                for pair in permutations(range(matrix.items), 2)
            ],
            "long walks": [
                Walk(it, _wander(random, it.items)) for it in (matrices.KNUTHS, *larger)
            ],
        }

    @staticmethod
    def shown(case: Walk) -> tuple[int, list[list[int]]]:
        return case.matrix.fresh()

    @staticmethod
    def is_free(case: Walk) -> bool:
        """Whether it is passed by a cover that does nothing."""
        first = {call: answer for made, call, answer in case.questions() if not made}
        return all(first[call] == answer for _, call, answer in case.questions())

    def job(self, case: Walk, most_lines: int = 0) -> RoutineCall:
        return RoutineCall(self.label, _play, case, most_lines)

    def attempt(self, case: Walk, most_lines: int = 0) -> Attempt[Walk]:
        job = self.job(case, min(most_lines or case.most_lines(), case.most_lines()))
        return self.judged(case, self.runner.run(job, self.timeout))

    def judged(self, case: Walk, outcome: Outcome[Played]) -> Attempt[Walk]:
        attempt, log = super().judged(case, outcome), outcome.result.log if outcome.result else []
        if outcome.defect:
            remark = f"That was {_during(log)}." * bool(log)
            return replace(attempt, defect=replace(outcome.defect, remark=remark))
        if attempt.was_cut and attempt.lines >= case.most_lines():
            deed = f"did not finish {_during(log)}."
            endless = Defect("timeout", None, deed, is_runaway=True, progress="idle")
            return replace(attempt, defect=endless, was_cut=False)
        return replace(attempt, answer="") if attempt.defect else attempt

    def judge(self, case: Walk, played: Played) -> Defect | None:
        if not played.log or not isinstance(wrong := played.log[-1], _Wrong):
            return None
        calls, question = case.calls[: wrong.calls_made], played.log[-2]
        is_undone = calls and calls[-1][0] == "uncover"
        truth = f"{'it was' if is_undone else 'should be'} {wrong.expected}"
        subject = f"After {listed(map(_spelt, calls))}," if calls else "Before any call,"
        deed = f"{_spelt(question)} is {wrong.answer}, but {truth}."
        step = WrongStep(f"{subject} {deed}", None, is_whole_story=True)
        defect = Defect("wrong-answer", None, deed, subject=subject, step=step)
        return replace(defect, got=wrong.answer, expected=wrong.expected, items=(question[1],))

    def answer_text(self, case: Walk, played: Played) -> str:
        return f"Every answer was right, around {listed(map(_spelt, case.calls))}."

    def with_step(self, case: Walk, defect: Defect) -> Defect:
        job = replace(self.job(case, case.most_lines()), is_close=True)
        if not defect.step and (played := self.runner.run(job, watched_seconds()).result):
            loop = played.route.loop_step()
            step = loop or played.route.unfinished_step()
            defect = replace(defect, step=step, progress="stuck" if loop else defect.progress)
        job = replace(self.job(case, case.most_lines()), routine=_follow_pointers)
        played = self.runner.run(job, watched_seconds()).result
        if not defect.step or not played or not played.log:
            return defect
        rings: Rings = played.log[0]
        name, node, old, new = next(it for it in rings.links if it[2] != it[3])
        call = rings.titles[1].removeprefix("After ")
        pointer = f"the pointer {name} of node {node}"
        lapse = f"{call} did not put back {pointer}: it was {old}, and is {new}."
        test = Evidence(lapse, (), ()) if call.startswith("uncover") else None
        return replace(defect, step=defect.step._replace(rings=rings, test=test))

    @staticmethod
    def check_stored(failure: Failure) -> None:
        MatrixProblem.check_stored(failure)
        if failure._rings:
            rings_figure(failure._rings)

    @classmethod
    def pictures(cls, failure: Failure) -> list[Figure]:
        return [*super().pictures(failure), *map(rings_figure, filter(None, [failure._rings]))]

    def reference_call(self, case: Walk) -> Callable[[], object]:
        return lambda: _play(ladder.Links, case, [])

    def size(self, case: Walk) -> int:
        return 100 * len(case.calls) + case.matrix.size()

    def shrink(self, case: Walk, still_fails: Callable[[Walk], bool]) -> None:
        while smaller := next(filter(still_fails, _smaller(case)), None):
            case = smaller


def _during(log: Sequence[_Call]) -> str:
    if not log:
        return "in __init__"
    earlier = [_spelt(call) for call in log[:-1] if call[0] in METHODS[:2]]
    return f"in {_spelt(log[-1])}" + (f", after {listed(earlier)}" if earlier else "")


def _spelt(call: _Call) -> str:
    return f"{call[0]}({call[1]})"


def _there_and_back(items: Sequence[int]) -> tuple[_Call, ...]:
    return (*(("cover", it) for it in items), *(("uncover", it) for it in reversed(items)))


def _wander(random: Random, items: int) -> tuple[_Call, ...]:
    covered: list[int] = []
    calls: list[_Call] = []
    for _ in range(24):
        if len(covered) == items or (covered and random.random() < 0.45):
            calls.append(("uncover", covered.pop()))
        else:
            covered.append(random.choice([it for it in range(items) if it not in covered]))
            calls.append(("cover", covered[-1]))
    return tuple(calls)


def _smaller(walk: Walk) -> Iterator[Walk]:
    """Fewer calls first. A cover goes with its uncover, so that the order stays legal."""
    matrix, calls = walk
    yield from (Walk(matrix, calls[:count]) for count in range(len(calls)))
    for at, (method, item) in enumerate(calls):
        if method == "cover":
            rest = list(calls[at + 1 :])
            if ("uncover", item) in rest:
                rest.remove(("uncover", item))
            yield Walk(matrix, (*calls[:at], *rest))
    for smaller, gone in matrix.smaller():
        kept = [(method, item) for method, item in calls if item not in gone]
        renumbered = ((method, item - len(gone) * (item >= gone.stop)) for method, item in kept)
        yield Walk(smaller, tuple(renumbered))
