"""An error in finding what to judge. Stored pickles name it by this module, so it stays here."""


class UnknownProblemError(ValueError, TypeError):
    """Its arguments are the name of a function that showed no sign of work, and some advice."""

    def worded(self, option: str) -> str:
        refusal = (
            f"cannot tell which problem {self.args[0]} answers, since it did no work on easy "
            f"boards; pass {option}36 for a validator or {option}37 for a solver"
        )
        return "\n\n".join(filter(None, [refusal, *self.args[1:]]))

    def __str__(self) -> str:
        return self.worded("problem=")
