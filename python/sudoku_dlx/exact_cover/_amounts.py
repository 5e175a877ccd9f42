"""Checking the numbers that go with a problem: how often items are held, and what options cost."""

import math
import operator
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from itertools import islice
from reprlib import repr as brief
from typing import Any

Times = Mapping[Any, int | tuple[int, int]]
Costs = Iterable[float] | Mapping[Any, float]

# Sums of costs, and of the prices made from them, must stay finite.
_MOST_COST = 10**200


def quotas_of(
    times: Times, primary: Sequence[Hashable], options: int
) -> list[tuple[int, int]] | None:
    """Return (low, high) for each primary item, or None if each is held once."""
    quotas = [_bounds(item, times[item]) if item in times else (1, 1) for item in primary]
    if all(quota == (1, 1) for quota in quotas):
        return None
    # No item can be held more often than there are options.
    return [(min(low, options + 1), min(high, options + 1)) for low, high in quotas]


def _bounds(item: Hashable, amount: Any) -> tuple[int, int]:
    pair = amount if isinstance(amount, tuple | list) and len(amount) == 2 else (amount, amount)
    fault = f"times for {brief(item)} must be a whole number or (low, high)"
    try:
        low, high = map(operator.index, pair)
    except TypeError:
        raise TypeError(f"{fault}, not {brief(amount)}") from None
    if not 0 <= low <= high:
        raise ValueError(f"{fault} with 0 <= low <= high, not {brief(amount)}")
    return low, high


def costs_of(costs: Costs, labels: Sequence[Any]) -> tuple[list[float], list[int] | None]:
    """Return a cost for each label, as floats and, if all are whole, exactly.

    A range stands for options that have only their places.
    """
    by_label: Any = costs
    # A pandas Series goes by its index only if the options have labels. Otherwise they were read
    # by place, whatever index they had.
    is_keyed = isinstance(costs, Mapping) or (hasattr(costs, "keys") and type(labels) is list)
    if not is_keyed:
        if isinstance(costs, str | bytes | Set) or not isinstance(costs, Iterable):
            raise TypeError(f"costs must be a sequence or a mapping, not {type(costs).__name__}")
        listed = list(islice(costs, len(labels) + 1))
        if len(listed) > len(labels):
            raise ValueError(f"there are more costs than the {len(labels):,} options")
        by_label = dict(zip(labels, listed, strict=False))
    checked = [_cost(label, by_label) for label in labels]
    whole = list(map(int, checked))
    if whole != checked:
        return list(map(float, checked)), None
    # Totals then differ by 1 or more, which lets the search drop ties however large the costs.
    unit = math.gcd(*whole) or 1
    exact = [cost // unit for cost in whole]
    return list(map(float, exact)), exact


def _cost(label: Hashable, costs: Any) -> Any:
    try:
        cost = costs[label]
    except KeyError:
        cost = None
    if cost is None:
        raise ValueError(f"option {brief(label)} has no cost")
    try:
        # Unlike float(), this refuses text.
        is_sound = math.isfinite(cost) and 0 <= cost <= _MOST_COST
    except OverflowError:
        is_sound = False
    except TypeError:
        raise TypeError(f"option {brief(label)} costs {brief(cost)}, not a number") from None
    if not is_sound:
        raise ValueError(f"option {brief(label)} costs {brief(cost)}; expected 0 to {_MOST_COST:g}")
    return cost
