"""Built-in learners: the command line's digits, as DataFrames and figures."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import kfold_lab as kl
from conftest import CLINIC, command


@pytest.mark.parametrize("lab", ["variance", "stability", "intervals", "nfl", "splits", "tuning", "leaks", "compare"])
def test_every_lab_gives_the_command_lines_result_and_figure(lab, tmp_path):
    scenario = f"lab={lab}&trials=40"
    result = kl.run(scenario)
    assert result.to_json() == command("run", scenario, "--json").stdout
    for name, estimate in json.loads(result.to_json())["estimates"].items():
        expected = np.array([estimate["value"], estimate["se"]], dtype=float)
        np.testing.assert_array_equal(result.estimates.loc[name, ["value", "se"]].astype(float), expected)
    command("plot", scenario, "-o", tmp_path / "theirs.svg", check=True)
    result.figure().save(tmp_path / "ours.svg")
    assert (tmp_path / "ours.svg").read_bytes() == (tmp_path / "theirs.svg").read_bytes()


def test_keywords_links_and_dicts_mean_the_same():
    expected = kl.run("lab=compare&a.learner=ridge&a.lambda=0.5&b.learner=knn&k=3&trials=20").to_json()
    keywords = {"lab": "compare", "a_learner": "ridge", "a_lambda": 0.5, "b_learner": "knn", "trials": 2e1}
    assert kl.run(k=np.int64(3), **keywords).to_json() == expected
    assert kl.run("https://example.edu/lab/#k=9", k=3, **keywords).to_json() == expected
    assert kl.run({"k": 3, **keywords}, n_jobs=1).to_json() == expected
    assert "lambda=0.25" in kl.run(lambda_=0.25, trials=10).scenario
    assert "schemes=holdout,kfold" in kl.run(lab="splits", schemes=["holdout", "kfold"], trials=10).scenario


def test_estimates_have_intervals_and_say_what_is_wrong():
    ratio = kl.run(trials=2000).estimates.loc["ratio"]
    assert (ratio.low, ratio.high) == pytest.approx(
        (ratio.value - 1.96 * ratio.se, ratio.value + 1.96 * ratio.se), 1e-4
    )
    assert ratio.caution is None
    cauchy = kl.run(lab="nfl", dist="cauchy", trials=200).estimates.loc["mse_a"]
    assert cauchy.value == np.inf and "infinite" in cauchy.caution


def test_points_and_candidates_are_those_of_the_result():
    for result, part in [(kl.run(sweep="noise", trials=30), "points"), (kl.run(lab="tuning", trials=30), "candidates")]:
        listed, frame = json.loads(result.to_json())[part], getattr(result, part)
        name, last = next(iter(listed[-1]["estimates"].items()))
        assert list(frame.index) == [point["x"] for point in listed]
        assert (frame[name].iloc[-1], frame[f"{name}_se"].iloc[-1]) == (last["value"], last["se"])
    assert result.points.empty


def test_a_frame_and_a_path_give_the_digits_of_the_file():
    scenario = "lab=splits&target=outcome&learner=knn&trials=20"
    expected = json.loads(command("run", scenario, "--data", CLINIC, "--json").stdout)
    assert json.loads(kl.run(scenario, data=CLINIC).to_json()) == expected
    assert json.loads(kl.run(scenario, data=pd.read_csv(CLINIC)).to_json())["estimates"] == expected["estimates"]
    assert "data=moons" in kl.run(data="moons", trials=5).scenario


@pytest.mark.parametrize(
    ("keys", "error", "words"),
    [
        ({"k": 1}, ValueError, command("run", "k=1").stderr.removeprefix("kfold-lab: ").strip()),
        ({"k": float("nan")}, ValueError, "k must be"),
        ({"k": {"a": 1}}, TypeError, "k must be"),
        ({"scenario": 5}, TypeError, "scenario"),
        ({"scenario": "k=2&" * 3000}, ValueError, "8 kB"),
        ({"scenario": "data=mine.csv~0123abcd"}, ValueError, "mine.csv"),
        ({"n_jobs": 0}, ValueError, "n_jobs"),
        ({"data": np.zeros((9, 2))}, TypeError, "DataFrame"),
        ({"data": "nowhere.csv"}, FileNotFoundError, "nowhere.csv"),
        ({"data": CLINIC, "target": "salary"}, ValueError, "salary"),
        ({"data": CLINIC, "problem": "curve"}, ValueError, "problem"),
        ({"data": pd.DataFrame()}, ValueError, "two rows"),
        ({"data": pd.DataFrame([[1, 2], [3, 5]], columns=["a", "a"])}, ValueError, "name"),
        ({"data": pd.DataFrame(np.zeros((100_001, 2)))}, ValueError, "100,000"),
    ],
)
def test_bad_input_is_refused(keys, error, words):
    with pytest.raises(error) as raised:
        kl.run(**keys)
    assert words in str(raised.value)


def test_a_wrong_figure_or_file_name_is_refused(tmp_path):
    result = kl.run(trials=10)
    with pytest.raises(ValueError, match="histograms"):
        result.figure("pie")
    with pytest.raises(ValueError, match="svg"):
        result.figure("histograms").save(tmp_path / "figure.png")


def test_an_ignored_key_is_announced_at_the_users_line():
    with pytest.warns(kl.Notice, match="nosie") as caught:
        kl.run(nosie=0.5, trials=10)
    assert caught[0].filename == __file__


def test_a_result_can_be_pickled_and_moved_between_threads():
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(kl.run, trials=200).result()
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.to_json(), copy.figure("histograms")) == (result.to_json(), result.figure("histograms"))


def test_the_command_writes_the_site_but_not_over_another_page(tmp_path):
    for _ in range(2):
        command("site", tmp_path / "new" / "site", check=True)
    assert {"index.html", "kfold-lab.html", "kfold-lab.js"} <= {file.name for file in (tmp_path / "new/site").iterdir()}
    (tmp_path / "index.html").write_text("My course")
    assert command("site", tmp_path).returncode == 2
    assert (tmp_path / "index.html").read_text() == "My course"
    assert command("run", "k=1").returncode == 2
