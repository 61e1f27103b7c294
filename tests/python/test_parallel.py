"""The digits are the same on any number of workers, of any kind."""

import traceback

import joblib
import pytest
from distributed import Client, LocalCluster, get_task_stream
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import ExtraTreeRegressor

import kfold_lab as kl


def results(houses, **more):
    # A lambda stands for whatever is defined in a notebook. The tree is random.
    doubled = make_column_transformer((FunctionTransformer(lambda x: 2 * x), ["area", "floors"]))
    pipeline = make_pipeline(doubled, ExtraTreeRegressor(max_depth=2))
    tree = kl.run(learner=ExtraTreeRegressor(), k=2, n=8, trials=25, **more)
    return [
        tree.to_json(),
        tree.figure("trial").svg,
        kl.run(lab="stability", data=houses, target="price", learner=pipeline, k=2, n=8, trials=6, **more).to_json(),
        kl.evaluate(houses, "price", models={"mine": pipeline}, learners="ridge", k=3, **more).to_json(),
        kl.run(learner="knn", trials=301, **more).to_json(),
    ]


def test_processes_and_threads(houses):
    expected = results(houses, n_jobs=1)
    assert results(houses, n_jobs=2) == expected
    with joblib.parallel_config("threading", n_jobs=3):
        assert results(houses) == expected


def test_a_dask_cluster(houses):
    expected = results(houses, n_jobs=1)
    local = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with local, Client(local) as client, joblib.parallel_config("dask"):
        assert results(houses, n_jobs=-1) == expected
        with get_task_stream(client) as stream:
            kl.run(learner="knn", trials=3000)
        assert len({task["worker"] for task in stream.data}) == 2


def test_an_exception_in_another_process_keeps_its_traceback():
    def singular(x):
        raise ArithmeticError("The matrix is singular.")

    with pytest.raises(ArithmeticError) as raised:
        kl.run(learner=make_pipeline(FunctionTransformer(singular), ExtraTreeRegressor()), trials=9, n_jobs=2)
    assert "in singular" in "".join(traceback.format_exception(raised.value))
