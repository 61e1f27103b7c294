"""Ways to tell the user something."""

import inspect
import sys
import warnings
from typing import Any


class Notice(UserWarning):
    """The run went on, but a key was ignored, a point was left out, or the table's reader had to assume something."""


def warn(message: str, category: type[Warning] = Notice) -> None:
    """Warns at the user's own line."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, category, stacklevel=level)


def add_note(error: BaseException, note: str) -> None:
    """Like BaseException.add_note, which Python 3.10 lacks."""
    vars(error).setdefault("__notes__", []).append(note)


def notebook() -> Any:
    """The IPython shell, if this is a Jupyter kernel."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def is_unattended() -> bool:
    """Whether a program such as nbconvert or Quarto is running the notebook. Those cannot answer input()."""
    shell = notebook()
    return bool(shell) and not shell.parent_header.get("content", {}).get("allow_stdin", True)
