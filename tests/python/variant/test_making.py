import hashlib
import json

import pytest
from variant_oracle import SYMBOLS, oracle_solutions

from sudoku_dlx import (
    ConflictError,
    UnsolvableError,
    Variant,
    count_solutions,
    generate_variant,
    has_unique_solution,
    sheet,
)

THERMOMETER = ("thermometer", [(0, 0), (1, 1), (2, 2), (3, 3)])
TEMPLATES = {
    "diagonal": Variant(rules=["diagonal"]),
    "jigsaw": Variant(regions="AAABBBAACBBBACCCDDECCDDDEEEFFDEEFFFF"),
    "clues": Variant("." * 80 + "5", clues=[THERMOMETER], cages=[(4, [(8, 0), (8, 1)])]),
    "ban": Variant(box=(2, 3), rules=["nonconsecutive"]),
    "marks": Variant(candidates=[{2, 4}] + [None] * 15),
}


def arguments_of(variant):
    return json.loads(variant.to_json())


@pytest.mark.parametrize("cages", [False, True])
@pytest.mark.parametrize("name", TEMPLATES)
def test_it_has_one_solution_and_no_added_given_can_be_spared(name, cages):
    template = TEMPLATES[name]
    stated = arguments_of(template)
    for seed in range(3):
        variant = generate_variant(template, seed=seed, cages=cages)
        assert count_solutions(variant, limit=2, engine="dlx") == 1
        assert variant.replace(givens=template.givens, cages=stated.get("cages", ())) == template
        line = variant.givens.to_line()
        for cell, (given, kept) in enumerate(zip(line, template.givens.to_line(), strict=True)):
            assert kept in (".", given)
            if given != kept:
                assert not has_unique_solution(
                    variant.replace(givens=f"{line[:cell]}.{line[cell + 1 :]}")
                )
        assert "Solution 1" in sheet([variant], solutions=True).to_html()


@pytest.mark.parametrize("box", [(2, 2), (2, 3)])
def test_small_killers_have_one_solution_by_brute_force(box):
    for seed in range(8):
        variant = generate_variant(Variant(box=box), seed=seed, cages=True)
        cages = [
            (total, list(map(tuple, cells))) for total, cells in arguments_of(variant)["cages"]
        ]
        givens = list(map(SYMBOLS.index, variant.givens.to_line()))
        assert len(list(oracle_solutions({"box": box, "cages": cages, "givens": givens}))) == 1


def test_connected_cages_tile_the_board_and_most_need_no_givens():
    killers = [generate_variant(seed=seed, cages=True) for seed in range(8)]
    killers.append(generate_variant(TEMPLATES["clues"], seed=0, cages=True))
    for killer in killers:
        cages = [cells for _, cells in arguments_of(killer)["cages"]]
        assert sorted(cell for cells in cages for cell in cells) == [
            list(divmod(it, 9)) for it in range(81)
        ]
        assert "same letter" not in killer.to_svg()
    assert sum(not killer.givens.to_line().strip(".") for killer in killers) >= 6


def test_a_seed_gives_the_same_variant_in_every_release():
    made = [
        generate_variant(template, seed=seed, cages=cages).to_json()
        for template in (None, *TEMPLATES.values())
        for seed, cages in ((1, False), (2, True))
    ]
    assert hashlib.sha256("".join(made).encode()).hexdigest()[:16] == "80baeda011ad8601"


def test_other_seeds_and_no_seed_give_others():
    assert len({generate_variant(seed=seed) for seed in (1, 2, None, None)}) == 4


def test_a_template_that_is_unique_already_is_unchanged():
    variant = generate_variant(TEMPLATES["diagonal"], seed=1)
    assert generate_variant(variant, seed=2) == variant


def test_a_plain_puzzle_serves_as_a_template():
    assert generate_variant("7" + "." * 80, seed=1).givens[0, 0] == 7


def test_what_cannot_be_made_is_refused():
    with pytest.raises(UnsolvableError, match="no solution"):
        generate_variant(Variant(box=(2, 2), rules=["anti-king"]))
    with pytest.raises(ConflictError, match="r1c1 and r1c2"):
        generate_variant("11" + "." * 79, cages=True)
    with pytest.raises(TypeError, match="belong in the template"):
        generate_variant(cages=[(3, [(0, 0), (0, 1)])])
    with pytest.raises(TimeoutError):
        generate_variant(Variant(box=(5, 5)), timeout=0.05)
