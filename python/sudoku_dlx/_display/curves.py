"""The shape of an arrow between two candidates."""

from typing import TypeAlias

Point: TypeAlias = tuple[float, float]

_CLEARANCE = 5.5
_HEAD = 4.5


def arrow_paths(start: Point, end: Point, middle: Point) -> tuple[str, str]:
    """Return SVG paths for the shaft and the head, which stop short of both points."""
    tail, tip = complex(*start), complex(*end)
    length = abs(tip - tail)
    # A bow keeps the shaft off the candidates in line with it. Neighbours need a deep one, as
    # there is no room between them.
    bow = 15 if length < 18 else min(8 + length / 12, 22)
    bends = [(tail + tip) / 2 + (tip - tail) / length * side * bow for side in (1j, -1j)]
    # Along an edge, a bow away from the board's middle would leave the picture.
    reach = [max(abs(bend.real - middle[0]), abs(bend.imag - middle[1])) for bend in bends]
    bend = bends[reach[0] > max(reach[1], 0.9 * min(middle))]
    outward, inward = _unit(bend - tail), _unit(tip - bend)
    tail, tip = tail + outward * _CLEARANCE, tip - inward * _CLEARANCE
    neck, barb = tip - inward * _HEAD, inward * 0.5j * _HEAD
    return (
        f"M{_xy(tail)}Q{_xy(bend)} {_xy(neck)}",
        f"M{_xy(tip)} {_xy(neck + barb)} {_xy(neck - barb)}z",
    )


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _xy(point: complex) -> str:
    return f"{round(point.real, 1):g} {round(point.imag, 1):g}"
