"""Where in an author's own code an error arose."""

import sys
import traceback


def authors_line(error: Exception, ours: tuple[str, ...]) -> str:
    """The last line on the way to `error` that is neither Python's nor in a package of `ours`."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        module = frame.f_globals.get("__name__", "")
        if not (module.startswith(ours) or module.partition(".")[0] in sys.stdlib_module_names):
            return f" ({frame.f_code.co_filename}, line {line})"
    return ""
