"""The operator's secrets: the password that opens rooms, and the admin token."""

import hashlib
import hmac
import unicodedata
from collections.abc import Callable
from typing import Literal

from gamenight.kit.errors import Refused
from gamenight.rooms.base.clock import Clock
from gamenight.rooms.base.throttle import PerAddress
from gamenight.settings import SECRET_LENGTH

Verdict = Literal["right", "missing", "wrong", "too_many_tries", "not_asked"]
"""`not_asked` is from a server that has no such secret."""

Attempt = Callable[[], Verdict]
"""What somebody has offered. It is judged when it is first needed, and costs at most one try."""


def not_asked() -> Verdict:
    return "not_asked"


def _digest(text: str) -> bytes:
    """Of one length whatever the text, and the same however a keyboard composes its accents."""
    # Normalising can take quadratic time. Four code points at most compose to one, so a text that
    # is cut here stays too long to be right.
    text = unicodedata.normalize("NFC", text.strip()[: 4 * SECRET_LENGTH + 1])
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


class Secret:
    def __init__(self, value: str | None, name: str, tries_per_minute: int, clock: Clock) -> None:
        """With no `value` nobody is asked for it."""
        self._expected = None if value is None else _digest(value)
        self._name, self.is_set = name, value is not None
        self._misses = PerAddress(tries_per_minute, f"wrong {name}s", clock)

    def attempt(self, offered: object, address: str) -> Attempt:
        expected = self._expected
        if expected is None:
            return not_asked
        if not (offered and isinstance(offered, str)):
            return lambda: "missing"
        digest = _digest(offered)
        verdict: Verdict = "too_many_tries"

        def judge() -> Verdict:
            nonlocal verdict
            # Past the limit the right one is refused too, or guessing could go on.
            if verdict == "too_many_tries" and self._misses.allows(address):
                verdict = "right" if hmac.compare_digest(digest, expected) else "wrong"
                if verdict == "wrong":
                    self._misses.count(address)
            return verdict

        return judge

    def require(self, attempt: Attempt, action: str) -> None:
        """The attempt may have been judged by another node. The stricter of the two prevails."""
        verdict = attempt()
        if verdict == "right" or (verdict == "not_asked" and not self.is_set):
            return
        if verdict == "too_many_tries":
            raise Refused(
                "rate_limited",
                f"Too many wrong {self._name}s. Try again in a minute.",
                "too_many_wrong_secrets",
            )
        if verdict == "wrong":
            raise Refused("forbidden", f"That is not the server's {self._name}.", "wrong_secret")
        raise Refused("forbidden", f"{action} needs the server's {self._name}.", "secret_needed")
