"""Built-in bots leave people the time to see the last move."""

from gamenight.kit import Options

USUAL_DELAY = Options().bot_delay


def bot_wait(options: Options, shown_ms: int) -> float:
    """In seconds. A `bot_delay` below the default shortens it in proportion, and 0 to nothing."""
    delay = options.bot_delay
    return max(delay, shown_ms / 1000 * min(1, delay / USUAL_DELAY))
