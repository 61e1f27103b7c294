"""The examples run, and a notebook holds the script once. notebook.test.js opens notebooks in a browser."""

from html.parser import HTMLParser
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from sklearn.svm import SVR

import kfold_lab as kl

EXAMPLES = Path(__file__).parents[2] / "examples"


def outputs_of(notebook, folder):
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}}).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("name", ["lecture.ipynb", "your-estimator.ipynb"])
def test_an_example_runs_with_no_warning(name, tmp_path):
    outputs = outputs_of(nbformat.read(EXAMPLES / name, 4), tmp_path)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) >= 3


def test_ten_figures_keep_a_notebook_under_3_mb(tmp_path):
    shown = [
        f"lab={lab}" for lab in ["variance", "stability", "intervals", "nfl", "splits", "tuning", "leaks", "compare"]
    ]
    shown += ["figure=histograms", "figure=trial"]
    sources = ["import kfold_lab as kl", *(f"kl.show('{scenario}&trials=500')" for scenario in shown)]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    outputs = outputs_of(notebook, tmp_path)
    assert ["<script>" in output.data["text/html"] for output in outputs] == [True] + 9 * [False]
    assert "widgets" not in notebook.metadata
    assert len(nbformat.writes(notebook).encode()) < 3e6


def test_a_tables_text_stays_text(numbers):
    name, tags = '"></script><b>', []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(kl.show(data=numbers.rename(columns={"y": name}), target=name, trials=5).to_html())
    assert tags == ["script", "div", "kfold-lab", "img", "script"]


def test_what_cannot_be_shown_is_refused():
    with pytest.raises(ValueError, match="browser"):
        kl.show(learner=SVR())
    with pytest.raises(ValueError, match="histograms"):
        kl.show(figure="pie", trials=1e10)
