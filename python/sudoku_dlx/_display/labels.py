"""Short labels for a problem's items and options, which stay as different as those are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from sudoku_dlx._core.wording import printable


def labels_of(values: Iterable[object], longest: int = 24) -> list[str]:
    texts = [printable(value if isinstance(value, str) else repr(value)) for value in values]
    labels = [_cut(text, longest) for text in texts]
    for places in _look_alikes(labels, texts):
        # What they share gives way to what tells them apart.
        head = longest // 3
        columns = zip(*(texts[at] for at in places), strict=False)
        shared = sum(1 for _ in takewhile(lambda it: len(set(it)) == 1, columns))
        for at in places:
            start = min(max(shared - 1, head), len(texts[at]) - (longest - head - 1))
            labels[at] = f"{texts[at][:head]}…{_cut(texts[at][start:], longest - head - 1)}"
    for places in _look_alikes(labels, texts):
        for at in places:
            labels[at] = f"{_cut(labels[at], longest - len(str(at)) - 1)}#{at}"
    return labels


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _look_alikes(labels: Sequence[str], texts: Sequence[str]) -> Iterator[list[int]]:
    """The places of each label that stands for several texts."""
    places = defaultdict(list)
    for at, label in enumerate(labels):
        places[label].append(at)
    return (alike for alike in places.values() if len({texts[at] for at in alike}) > 1)
