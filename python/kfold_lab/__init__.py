"""A Monte Carlo laboratory for cross-validation.

`run` runs a scenario, with a built-in learner or any scikit-learn estimator. `evaluate` ranks models on your own table.
`show` puts a live figure in a notebook.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._engine import VERSION

if TYPE_CHECKING:
    from ._notice import Notice
    from ._result import Figure, Report, Result
    from ._run import evaluate, last_result, run
    from ._show import Live, show
else:
    _HOMES = {
        "_notice": ["Notice"],
        "_result": ["Figure", "Report", "Result"],
        "_run": ["evaluate", "last_result", "run"],
        "_show": ["Live", "show"],
    }

    # The kfold-lab command imports this package too, and must not wait for pandas.
    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f".{home}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__version__ = VERSION
__all__ = ["Figure", "Live", "Notice", "Report", "Result", "evaluate", "last_result", "run", "show"]
