"""A sentence for each form of argument that the core's steps make."""

import re
from collections.abc import Callable, Iterable, Sequence

from .._types import Candidate, RawStep

_LONGEST_CHAIN = 12


def sentence(step: RawStep) -> str:
    name = re.sub(r"^[v-z]+(?=-)", lambda letters: letters[0].upper(), step["technique"])
    reason = _REASONS[step["argument"]](step)
    return f"{name[0].upper()}{name[1:]}: {reason}, so {_conclusion(step)}."


def _conclusion(step: RawStep) -> str:
    if step["placements"]:
        return _listed(map(_assignment, step["placements"]))
    by_digits: dict[str, list[Candidate]] = {}
    for removed in step["eliminations"]:
        in_cell = [other for other in step["eliminations"] if other[:2] == removed[:2]]
        by_digits.setdefault(_digits(in_cell, "or"), []).append(removed)
    return _listed(f"{_cells(cells)} cannot be {digits}" for digits, cells in by_digits.items())


def _listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = dict.fromkeys(words)
    return f"{', '.join(others)} {last} {final}" if others else final


def _cells(candidates: Iterable[Candidate], last: str = "and") -> str:
    return _listed((f"r{row + 1}c{col + 1}" for row, col, _ in sorted(candidates)), last)


def _digits(candidates: Iterable[Candidate], last: str = "and") -> str:
    return _listed(sorted(str(digit) for *_, digit in candidates), last)


def _units(units: Iterable[int]) -> str:
    return _listed(f"{('row', 'column', 'box')[unit // 9]} {unit % 9 + 1}" for unit in units)


def _assignment(candidate: Candidate) -> str:
    return f"{_cells([candidate])} is {candidate[2]}"


def _chain(candidates: Sequence[Candidate]) -> str:
    links = [_assignment(candidate) for candidate in candidates]
    if len(links) > _LONGEST_CHAIN:
        links[_LONGEST_CHAIN - 3 : -2] = [f"{len(links) - _LONGEST_CHAIN + 1} more cells follow"]
    return ", then ".join(links)


def _last_cell(step: RawStep) -> str:
    return f"{_units(step['units'])} has one blank left and lacks {_digits(step['placements'])}"


def _hidden_single(step: RawStep) -> str:
    return f"{_digits(step['placements'])} fits in only one cell of {_units(step['units'])}"


def _naked_single(step: RawStep) -> str:
    return f"every other digit has been ruled out of {_cells(step['placements'])}"


def _naked_set(step: RawStep) -> str:
    (inside,) = step["pattern"]
    unit = _units(step["units"])
    return f"{_cells(inside)} can hold only {_digits(inside)}, which uses up those digits in {unit}"


def _hidden_set(step: RawStep) -> str:
    (inside,) = step["pattern"]
    return (
        f"in {_units(step['units'])}, the digits {_digits(inside)} fit only in {_cells(inside)}, "
        "which fills those cells"
    )


def _direct_set(step: RawStep) -> str:
    return f"{_hidden_set(step)} and leaves one place for {_digits(step['placements'])}"


def _confined(step: RawStep, bases: Sequence[int], covers: Sequence[int]) -> str:
    (inside,) = step["pattern"]
    return (
        f"in {_units(bases)}, the digit {_digits(inside)} fits only in {_cells(inside)}, "
        f"which uses it up in {_units(covers)}"
    )


def _intersection(step: RawStep) -> str:
    return _confined(step, step["units"][:1], step["units"][1:2])


def _direct_intersection(step: RawStep) -> str:
    return f"{_intersection(step)} and leaves it one place in {_units(step['units'][2:])}"


def _fish(step: RawStep) -> str:
    half = len(step["units"]) // 2
    return _confined(step, step["units"][:half], step["units"][half:])


def _strong_links(step: RawStep) -> str:
    """The pattern is the two ends of each link in turn."""
    ends = [_cells(end, "or") for end in step["pattern"]]
    digit = _digits(step["eliminations"])
    links = [
        f"{_units([unit])} has it in {far}"
        for unit, far in zip(step["units"], ends[1::2], strict=True)
    ]
    onward = "".join(
        f", which rules out {near}, and {link}"
        for near, link in zip(ends[2::2], links[1:], strict=True)
    )
    return (
        f"if {digit} is not in {ends[0]}, then {links[0]}{onward}; "
        f"either way {digit} is in {_cells(step['pattern'][0] + step['pattern'][-1], 'or')}"
    )


def _wing(step: RawStep) -> str:
    (tip, body), shared = step["pattern"], step["eliminations"][0][2]
    other = _digits(candidate for candidate in tip if candidate[2] != shared)
    rest = _digits(candidate for candidate in body if str(candidate[2]) != other)
    holders = _cells((candidate for candidate in tip + body if candidate[2] == shared), "or")
    return (
        f"{_cells(tip)} is {shared} or {other}, and if it is {other} then {_cells(body)} are left "
        f"with {rest}; either way {shared} is in {holders}"
    )


def _guardians(step: RawStep) -> str:
    deadly, guardians, *_ = step["pattern"]
    is_loop = len({digit for *_, digit in deadly}) == 2
    trap = (
        f"if {_cells(deadly)} held only {_digits(deadly)}, the two could swap"
        if is_loop
        else "if every blank kept just its two marked digits, each could take either"
    )
    ways_out = _listed(map(_assignment, guardians), "or")
    return f"{trap} and the solution would not be unique; therefore {ways_out}"


def _guardians_and_locked_digit(step: RawStep) -> str:
    locked = step["pattern"][2]
    where = f"{_cells(locked, 'or')} in {_units(step['units'])}"
    return f"{_guardians(step)}, while {_digits(locked)} must be in {where}"


def _guardians_and_set(step: RawStep) -> str:
    _, guardians, partners = step["pattern"]
    used = f"{_digits(guardians + partners)} in {_units(step['units'])}"
    return f"{_guardians(step)}, which together with {_cells(partners)} uses up {used}"


def _refutation(step: RawStep) -> str:
    """The pattern is the digits that the assumption places, then the candidate that clashes."""
    truths, (clash,) = step["pattern"]
    denial = [f"{_cells([placed])} is not {placed[2]}" for placed in step["placements"]]
    chain = ", then ".join([*denial, _chain(truths)])
    return f"suppose {chain}; but now {_cells([clash])} both must and cannot be {clash[2]}"


def _cases(step: RawStep) -> str:
    """Each part of the pattern is one case, and the digits that it places."""
    starts = [case[0] for case in step["pattern"]]
    choice = (
        f"in {_units(step['units'])}, the digit {_digits(starts)} is in {_cells(starts, 'or')}"
        if step["units"]
        else f"{_cells(starts)} must be {_digits(starts, 'or')}"
    )
    cases = "; ".join(f"suppose {_chain(case)}" for case in step["pattern"])
    return f"{choice}; {cases}; every case has the same outcome"


def _search(step: RawStep) -> str:
    (wrong,) = step["eliminations"]
    return f"no known pattern applies, but if {_assignment(wrong)}, every way to go on fails"


_REASONS: dict[str, Callable[[RawStep], str]] = {
    "last cell": _last_cell,
    "hidden single": _hidden_single,
    "naked single": _naked_single,
    "naked set": _naked_set,
    "hidden set": _hidden_set,
    "direct set": _direct_set,
    "intersection": _intersection,
    "direct intersection": _direct_intersection,
    "fish": _fish,
    "strong links": _strong_links,
    "wing": _wing,
    "guardians": _guardians,
    "guardians and locked digit": _guardians_and_locked_digit,
    "guardians and set": _guardians_and_set,
    "refutation": _refutation,
    "cases": _cases,
    "search": _search,
}
