"""An error in finding what to judge. Stored pickles name it by this module, so it stays here."""


class UnknownProblemError(ValueError):
    """Its argument is the name of a function that could answer either problem."""

    def worded(self, option: str) -> str:
        return (
            f"cannot tell which problem {self.args[0]} answers; "
            f"pass {option}36 for a validator or {option}37 for a solver"
        )

    def __str__(self) -> str:
        return self.worded("problem=")
