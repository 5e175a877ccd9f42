"""Finding the rings in a learner's Links, whether its nodes are numbers or objects."""

from itertools import combinations
from typing import Any

from sudoku_dlx._core.wording import printable
from sudoku_dlx.practice._run.results import Rings

# For each kind of link, such as "down", where each node's points.
Pointers = dict[str, dict[int, int]]
_MOST_NODES, _LONGEST_RING, _MOST_RINGS = 300, 8, 3


class Nodes:
    """Reads the pointers of one Links, as often as is wanted. Objects are numbered as found."""

    def __init__(self, links: object) -> None:
        self._links, self._objects = links, list[Any]()
        self._numbers: dict[int, int] = {}
        waiting = list(_members(links).values())
        for value in waiting:
            if isinstance(value, list | tuple | dict):
                waiting += value.values() if isinstance(value, dict) else value
            elif _members(value) and not callable(value) and id(value) not in self._numbers:
                self._numbers[id(value)] = len(self._objects)
                self._objects.append(value)
                waiting += _members(value).values()
            if len(waiting) > 10 * _MOST_NODES:
                break

    def pointers(self) -> Pointers:
        found: Pointers = {}
        for name, table in _members(self._links).items():
            if isinstance(table, list | dict):
                entries = table.items() if isinstance(table, dict) else enumerate(table)
                found[name] = {at: to for at, to in entries if type(at) is type(to) is int}
        for number, node in enumerate(self._objects):
            for name, value in _members(node).items():
                if id(value) in self._numbers:
                    found.setdefault(name, {})[number] = self._numbers[id(value)]
        return found


def _members(value: object) -> dict[str, Any]:
    slots = {it: getattr(value, it, None) for it in getattr(type(value), "__slots__", ())}
    return slots | dict(getattr(value, "__dict__", {}))


def changed_rings(before: Pointers, after: Pointers, titles: tuple[str, str]) -> Rings | None:
    """The rings in which a pointer has changed. Two links that undo each other make rings."""
    for names in combinations(before, 2):
        forward, back = before[names[0]], before[names[1]]
        if len(forward) != len(back) or any(back.get(to) != at for at, to in forward.items()):
            continue
        changed = [
            at for it in names for at, to in before[it].items() if after.get(it, {}).get(at) != to
        ]
        if not changed:
            continue
        around = dict.fromkeys(_ring(forward, at) for at in changed)
        rings = [it for it in around if len(it) <= _LONGEST_RING][:_MOST_RINGS]
        links = tuple(
            (printable(name), at, before[name][at], after.get(name, {}).get(at, -1))
            for name in names
            for ring in rings
            for at in ring
        )
        if rings:
            return Rings(titles, tuple(rings), links)
    return None


def _ring(links: dict[int, int], node: int) -> tuple[int, ...]:
    """From its first node, and toward the next that was made."""
    nodes = [node]
    while links[nodes[-1]] != node:
        nodes.append(links[nodes[-1]])
    first = nodes.index(min(nodes))
    head, *rest = nodes[first:] + nodes[:first]
    return (head, *min(rest, rest[::-1]))
