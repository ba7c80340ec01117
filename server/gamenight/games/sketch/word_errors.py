"""Why a word list cannot be used."""

from gamenight.kit import Refused


class UnusableWords(ValueError):
    """The cause as part of a sentence, and as a reason and values for the app to word."""

    def __init__(self, cause: str, reason: str, **values: str | int) -> None:
        super().__init__(cause)
        self.reason, self.values = reason, values

    def refusal(self, subject: str) -> Refused:
        return Refused("bad_request", f"{subject}: {self}.", self.reason, self.values)
