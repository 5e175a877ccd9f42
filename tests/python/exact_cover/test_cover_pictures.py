import pickle

import pytest

from pictures import pictures
from sudoku_dlx._display.labels import labels_of
from sudoku_dlx.exact_cover import Colored, ExactCover


@pytest.mark.parametrize("longest", [9, 24])
def test_cut_labels_stay_different(longest):
    parts = ["morning", "midday", "evening"]
    values = [f"{'Monday ' * 5}{a}{' shift' * 5} {b}" for a in parts for b in parts]
    for some in values, values[::3], ["Monday " * 5, "Monday " * 6, "Mon"]:
        labels = labels_of(some, longest)
        assert len(set(labels)) == len(some)
        assert max(map(len, labels)) <= longest
    assert labels_of([f"Monday {it}" for it in parts], 9) == ["Mon…morn…", "Mon…midd…", "Monday e…"]


def test_times_and_colours_are_shown():
    options = [["a", "b", "c", "d", Colored("room", name)] for name in ("<red>", "<red>", "blue")]
    times = {"a": 2, "b": (0, 3), "c": (1, 99)}
    problem = ExactCover(options, secondary=["room"], times=times)
    for value in problem, pickle.loads(pickle.dumps(problem)), problem.trace():
        for label in "a \xd72", "b \xd70-3", "c \xd71+", "d":
            assert f">{label}</text>" in pictures(value)[0]
        assert "1 is &lt;red&gt; and 2 is blue" in value._repr_html_()
