"""A roster: each day needs some people, and each person works a few days, at least cost."""

from sudoku_dlx.exact_cover import ExactCover

NEEDED = {"Mon": 2, "Tue": 1, "Wed": 2, "Thu": 1, "Fri": 3}
# How much each person minds each day that they can work.
MINDS = {
    "Ann": {"Mon": 1, "Tue": 4, "Wed": 2, "Fri": 5},
    "Bo": {"Mon": 3, "Wed": 1, "Thu": 2, "Fri": 2},
    "Cy": {"Tue": 1, "Wed": 4, "Thu": 1, "Fri": 3},
    "Di": {"Mon": 2, "Tue": 2, "Thu": 5, "Fri": 1},
}

if __name__ == "__main__":
    costs = {(name, day): cost for name, days in MINDS.items() for day, cost in days.items()}
    times = {**NEEDED, **dict.fromkeys(MINDS, (2, 3))}
    problem = ExactCover({shift: shift for shift in costs}, times=times)
    roster = problem.cheapest(costs) or []
    for day in NEEDED:
        print(day, *(name for name, worked in roster if worked == day))
    print(f"The best of {problem.count()} rosters costs {sum(costs[shift] for shift in roster)}")
