"""The progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from tqdm import tqdm

from ._notice import is_unattended, notebook

# A run that ends sooner shows no bar.
QUIET_SECONDS = 2.0
STEPS = 1000
LAYOUT = "{bar:30} {percentage:3.0f}%  {remaining} left"

Watch = Callable[[float], None]


class Bar(tqdm):  # type: ignore[type-arg]
    # Ctrl-C can leave tqdm's lock held, and Python would then wait for tqdm's own thread for ever.
    monitor_interval = 0


class CellOutput:
    """A line of a notebook's output that leaves no trace. Standard error would leave a red box."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.handle: Any = None

    def write(self, text: str) -> None:
        shown = {"text/plain": text.strip("\r")} if text.strip() else {}
        if self.handle:
            self.handle.update(shown, raw=True)
        elif shown:
            self.handle = import_module("IPython.display").display(shown, raw=True, display_id=True)


@contextmanager
def bar(start: float, is_wanted: bool | None) -> Iterator[Watch]:
    """Gives the function that is to be told what share of the work is done."""
    is_hidden = is_unattended() if is_wanted is None else not is_wanted
    file: Any = CellOutput() if notebook() else None
    options: dict[str, Any] = {"bar_format": LAYOUT, "delay": QUIET_SECONDS, "leave": False, "disable": is_hidden}
    with Bar(total=STEPS, initial=round(STEPS * start), file=file, **options) as shown:

        def watch(done: float) -> None:
            shown.update(round(STEPS * done) - shown.n)

        yield watch
