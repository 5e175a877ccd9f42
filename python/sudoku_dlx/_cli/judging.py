"""The practice command."""

from argparse import Namespace

from .console import Console, as_flags


def run(options: Namespace, console: Console) -> None:
    # The judge is slow to import, and no other command needs it.
    from ..practice import check

    try:
        report = check(
            options.file, problem=options.problem, seed=options.seed, timeout=options.timeout
        )
    except (OSError, TypeError, ValueError) as error:
        console.refuse(as_flags(str(error)))
        return
    console.write(f"{report}\n")
    if not report.passed:
        console.fail()
