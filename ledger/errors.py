"""The errors that users see."""


class Refusal(Exception):
    """Nothing was written. The message names the cause and the way out."""


class Damaged(Refusal):
    """A stored entry is not what was written."""

    def __init__(self, number: int, problem: str) -> None:
        super().__init__(
            f"The ledger is damaged at entry {number}: {problem}. "
            "Go back to a copy or an export that passes `plotledger verify`."
        )
        self.number = number
        self.problem = problem

    def __reduce__(self) -> tuple[object, ...]:
        # A pool waits for ever on a worker's error that it cannot unpickle.
        return Damaged, (self.number, self.problem)


class Unconfirmed(Exception):
    """The store went out of reach during a write, which may or may not be in it."""
