"""Carries a session's jobs to threads, to this process or to joblib. The engine merges the replies in a fixed order."""

import json
import uuid
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from numbers import Integral
from typing import Any

import cloudpickle
import joblib
import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._notice import warn
from ._progress import Watch, bar
from ._recipe import Recipe
from ._worker import Outcome, Worker, work_elsewhere

JOB_SECONDS = 0.25
# Workers idle at the end of each round of jobs, so a round is long. The first is short, to time the estimator.
JOBS_IN_FIRST_ROUND = 2
JOBS_IN_A_ROUND = 64

Job = tuple[str, bool]


class Runner:
    def __init__(self, recipe: Recipe, inputs: _engine.Inputs, n_jobs: int | None, progress: bool | None) -> None:
        if not (n_jobs is None or (isinstance(n_jobs, Integral) and 0 < abs(n_jobs) <= 1024)):
            raise ValueError(f"n_jobs must be a whole number from 1 to 1024, or -1 for all cores, not {n_jobs!r}.")
        self.recipe, self.n_jobs, self.progress = recipe, n_jobs, progress
        self.session, self.worker = _engine.Session(inputs), Worker(recipe, inputs)
        self.outline: dict[str, Any] = json.loads(self.session.outline())
        self.name = uuid.uuid4().hex
        # The real seconds and the engine's nominal milliseconds of the jobs so far.
        self.seconds = self.millis = 0.0
        self.warnings: dict[tuple[str, int], tuple[str, type[Warning]]] = {}
        self.left_out: list[tuple[str, str]] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return reopened, (self.recipe, self.n_jobs, self.progress)

    @cached_property
    def pickled(self) -> NDArray[np.uint8]:
        return np.frombuffer(cloudpickle.dumps(self.recipe), dtype=np.uint8)

    def finish(self) -> None:
        """Runs all that the session wants."""
        try:
            while self.session.plan():
                with bar(self.session.progress(), self.progress) as watch:
                    self.work(watch)
        except BaseException:
            self.session.stop()
            raise
        told, left_out, self.warnings, self.left_out = self.warnings, self.left_out, {}, []
        for message, category in told.values():
            warn(message, category)
        for scenario, why in left_out:
            own = _engine.parse(self.outline["scenario"])
            place = "&".join("=".join(pair) for pair in _engine.parse(scenario) if pair not in own)
            warn(f"The run with {place} is left out, because the estimator failed there. {why}")

    def work(self, watch: Watch) -> None:
        # joblib answers with threads unless the user has chosen another backend.
        preferred, _ = joblib.parallel.get_active_backend(prefer="threads")
        if not self.recipe.estimators and getattr(preferred, "uses_threads", False):
            n_jobs = self.n_jobs or joblib.parallel.get_active_backend()[1] or -1
            self.session.work(preferred.effective_n_jobs(n_jobs), watch)
            return
        parallel = joblib.Parallel(n_jobs=self.n_jobs)
        workers = joblib.effective_n_jobs(parallel.n_jobs)
        if workers == 1:
            for job in self.jobs():
                self.receive([job], [self.worker.work(*job)], watch)
            return
        can_stream = joblib.parallel.get_active_backend()[0].supports_return_generator
        with joblib.Parallel(
            parallel.n_jobs, return_as="generator" if can_stream else "list", batch_size=1
        ) as parallel:
            count = JOBS_IN_A_ROUND if self.millis else JOBS_IN_FIRST_ROUND
            while jobs := list(islice(self.jobs(), count * workers)):
                calls = [joblib.delayed(work_elsewhere)(self.name, self.pickled, *job) for job in jobs]
                self.receive(jobs, parallel(calls), watch)
                count = JOBS_IN_A_ROUND if can_stream else JOBS_IN_FIRST_ROUND * 2

    def jobs(self) -> Iterator[Job]:
        """The digits do not depend on how long the jobs are."""
        while job := self.session.next_job(JOB_SECONDS * self.millis / self.seconds if self.seconds else 1.0):
            yield job

    def receive(self, jobs: list[Job], outcomes: Iterable[Outcome], watch: Watch) -> None:
        for (text, _), outcome in zip(jobs, outcomes, strict=True):
            job = json.loads(text)
            self.warnings = outcome.warnings | self.warnings
            if outcome.reply is None:
                self.session.give_up(job["id"])
                if all(scenario != job["scenario"] for scenario, _ in self.left_out):
                    self.left_out.append((job["scenario"], outcome.failure))
            else:
                self.seconds, self.millis = self.seconds + outcome.seconds, self.millis + job["millis"]
                self.session.accept(outcome.reply)
            watch(self.session.progress())


def reopened(recipe: Recipe, n_jobs: int | None, progress: bool | None) -> Runner:
    """A session cannot be pickled, so a Result that was unpickled runs again when it is asked for a figure."""
    return Runner(recipe, recipe.inputs(), n_jobs, progress)
