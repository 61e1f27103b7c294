"""Does the engine's jobs, in this process or in one of joblib's."""

from __future__ import annotations

import json
import pickle
import signal
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from . import _engine
from ._recipe import Recipe
from ._tables import as_read

if TYPE_CHECKING:
    from ._fitting import Fitter

# A sweep has about this many scenarios in turn.
KEPT_FITTERS = 16


@dataclass
class Outcome:
    # None if the estimator failed in a job that the run can do without.
    reply: bytes | None = None
    failure: str = ""
    seconds: float = 0.0
    # The first warning from each line of code.
    warnings: dict[tuple[str, int], tuple[str, type[Warning]]] = field(default_factory=dict)


class Worker:
    def __init__(self, recipe: Recipe, inputs: _engine.Inputs) -> None:
        self.recipe, self.inputs = recipe, inputs
        self.fitters: dict[str, Fitter] = {}
        self.frames: dict[str, pd.DataFrame] = {}

    def frame(self, scenario: str, setting: dict[str, Any]) -> pd.DataFrame | None:
        if self.recipe.frame is not None or not setting["table"]:
            return self.recipe.frame
        fingerprint = setting["table"]["fingerprint"]
        if fingerprint not in self.frames:
            self.frames[fingerprint] = as_read(json.loads(self.inputs.columns(scenario)))
        return self.frames[fingerprint]

    def fitter(self, scenario: str) -> Fitter:
        from ._fitting import Fitter

        if (fitter := self.fitters.get(scenario)) is None:
            setting = json.loads(self.inputs.setting(scenario))
            fitter = Fitter(self.recipe.estimators, setting, self.frame(scenario, setting))
            self.fitters = dict([*self.fitters.items(), (scenario, fitter)][-KEPT_FITTERS:])
        return fitter

    def work(self, job: str, is_essential: bool) -> Outcome:
        if not self.recipe.estimators:
            started = time.perf_counter()
            return Outcome(self.inputs.work(job, None), seconds=time.perf_counter() - started)
        from sklearn import config_context

        outcome = Outcome()
        fit: _engine.Fit = self.fitter(json.loads(job)["scenario"]).fit
        with ExitStack() as stack:
            stack.enter_context(config_context(**self.recipe.config))
            # Sums that are split between threads round differently, and the digits must not depend on n_jobs.
            stack.enter_context(thread_pools().limit(limits=1))
            caught: list[warnings.WarningMessage] = []
            # Only the main thread may change how warnings and signals are handled.
            if threading.current_thread() is threading.main_thread():
                caught = stack.enter_context(warnings.catch_warnings(record=True))
                fit = stack.enter_context(interruptible(fit))
            started = time.perf_counter()
            try:
                outcome.reply = self.inputs.work(job, fit)
            except Exception as error:
                if is_essential:
                    raise
                outcome.failure = f"{type(error).__name__}: {error}"
        outcome.seconds = time.perf_counter() - started
        outcome.warnings = {(it.filename, it.lineno): (str(it.message), it.category) for it in reversed(caught)}
        return outcome


@cache
def thread_pools() -> Any:
    return ThreadpoolController()


@contextmanager
def interruptible(fit: _engine.Fit) -> Iterator[_engine.Fit]:
    """Some estimators, such as MLPRegressor, catch KeyboardInterrupt and return half fitted. This raises it again."""
    usual, raised = signal.getsignal(signal.SIGINT), list[BaseException]()
    if not callable(usual):
        yield fit
        return

    def handle(*arguments: Any) -> None:
        try:
            usual(*arguments)
        except KeyboardInterrupt as interrupt:
            raised.append(interrupt)
            raise

    def checked(*arguments: Any) -> _engine.Predict:
        predict = fit(*arguments)
        if raised:
            raise raised[0]
        return predict

    signal.signal(signal.SIGINT, handle)
    try:
        yield checked
    finally:
        signal.signal(signal.SIGINT, usual)


# The worker for the latest run that this process took part in, so that a table is read only once.
LATEST: dict[str, Worker] = {}


def work_elsewhere(run: str, pickled: NDArray[np.uint8], job: str, is_essential: bool) -> Outcome:
    """The recipe comes as an array, because joblib and Dask send a large array to each process only once."""
    if (worker := LATEST.get(run)) is None:
        recipe = pickle.loads(pickled.tobytes())
        worker = Worker(recipe, recipe.inputs())
        LATEST.clear()
        LATEST[run] = worker
    return worker.work(job, is_essential)
