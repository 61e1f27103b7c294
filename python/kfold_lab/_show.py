"""`show`: the live element in a notebook."""

import base64
import html
import json
import os
import sys
import uuid
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from . import _engine
from ._notice import is_unattended, notebook
from ._picture import compact
from ._recipe import MOST_BYTES, Data, Scenario, prepare
from ._result import Result
from ._run import complete

if TYPE_CHECKING:
    from ._widget import Widget

# Names the cell whose output holds the script. It is a variable of the notebook because %reset must forget it: Quarto
# uses one kernel for several renderings.
SCRIPT_CELL = "_kfold_lab_script_cell"


def show(
    scenario: Scenario | None = None,
    *,
    figure: str | None = None,
    controls: str | Iterable[str] | None = None,
    data: Data | None = None,
    height: int | None = None,
    **keys: object,
) -> "Live":
    """Gives a live figure with its controls. It appears when it is the last line of a cell, or is passed to display().

    The figure runs in the reader's browser, with no network and no kernel. Where scripts do not run, as in an untrusted
    notebook or a PDF, a static picture takes its place.

    Args:
        scenario: Text such as "learner=knn&k=10", a link, or a dict.
        figure: The one figure to show. By default the lab's first three are shown.
        controls: The keys that get a control. By default these are the main ones.
        data: A DataFrame, the path of a file, or the name of a built-in table. Your own table is saved in the notebook.
        height: In pixels.
        keys: Scenario keys, as for `run`. A browser cannot run a scikit-learn estimator.
    """
    recipe, inputs = prepare(scenario, data, {**keys, "figure": figure, "controls": controls})
    if recipe.estimators:
        raise ValueError(
            "A live figure runs in the browser, which cannot fit an estimator. Use run(…).figure() for it."
        )
    if recipe.file and len(recipe.file[1]) > MOST_BYTES:
        raise ValueError("A live figure can hold a table of up to 20 MB, as CSV. Use fewer rows or columns.")
    # A wrong name is refused before any trial is run.
    _engine.Session(inputs).want_figure(None)
    return Live(complete(recipe, inputs, None, None), height)


@cache
def script() -> str:
    return (Path(__file__).with_name("site") / "kfold-lab.js").read_text(encoding="utf-8")


class Live:
    """A live figure. In JupyterLab and marimo, `scenario` and `result` follow its controls."""

    def __init__(self, result: Result, height: int | None) -> None:
        self._recipe, self._result, figure = result._runner.recipe, result, result.figure()
        self._picture = replace(figure, svg=compact(figure.svg))
        self._id = uuid.uuid4().hex
        keys, table = dict(self._recipe.keys), ""
        if self._recipe.file:
            keys["data"] = dict(_engine.parse(result.scenario))["data"]
            carried = [keys["data"].rpartition("~")[0], _engine.text_of(self._recipe.file[1])]
            escaped = json.dumps(carried, ensure_ascii=False).replace("<", "\\u003c")
            table = f'<script type="application/json" data-kfold-table>{escaped}</script>'
        attributes: dict[str, str] = {
            **{key: keys.pop(key) for key in ("figure", "controls", "theme") if key in keys},
            "scenario": urlencode(keys, safe=",~"),
            "style": f"display: block; height: {int(height)}px" if height else "display: block",
            "data-kfold-id": self._id,
            # Otherwise JupyterLab takes a digit that is typed into a control for a command on the cell.
            "data-lm-suppress-shortcuts": "true",
        }
        opening = " ".join(f'{name}="{html.escape(value)}"' for name, value in attributes.items())
        source = "data:image/svg+xml;base64," + base64.b64encode(self._picture.svg.encode()).decode()
        picture = f'<img src="{source}" alt="{html.escape(self._picture.title)}" style="max-width: 100%">'
        self._markup = f"<div><kfold-lab {opening}>{picture}{table}</kfold-lab></div>"
        self._answered = self._opening = result.scenario

    @property
    def scenario(self) -> str:
        """The scenario as the controls now have it."""
        return self.widget.scenario if "widget" in vars(self) else self._opening

    @property
    def result(self) -> Result:
        """The finished Result of `scenario`. Python runs it, to the same digits as the browser."""
        if (scenario := self.scenario) != self._answered:
            keys = dict(_engine.parse(scenario))
            kept = {key: value for key, value in self._recipe.keys.items() if key == "theme"}
            recipe = replace(self._recipe, keys=keys | kept)
            if keys.get("data") != dict(_engine.parse(self._opening)).get("data"):
                recipe = replace(recipe, file=None, frame=None)
            self._result, self._answered = complete(recipe, recipe.inputs(), None, None), scenario
        return self._result

    @cached_property
    def widget(self) -> "Widget":
        """The anywidget that reports the scenario. In marimo, mo.ui.anywidget(live.widget) makes cells react to it."""
        from ._widget import widget_for

        return widget_for(self._id, self._opening, self._markup, script)

    def to_html(self) -> str:
        """The figure and its script, for any web page."""
        return f"<script>{script()}</script>\n{self._markup}"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a web page that works offline."""
        head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{html.escape(self._picture.title)}</title>'
        Path(path).write_text(head + self.to_html(), encoding="utf-8")

    def __repr__(self) -> str:
        return f"<Live figure: {self._picture.title}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        if notebook() and not is_unattended():
            # The widget has no output of its own, which a reopened notebook would show as an error.
            self.widget  # noqa: B018
        markup = self.to_html() if needs_script() else self._markup
        return {"text/html": markup, "image/svg+xml": self._picture.svg}

    def _display_(self) -> "Widget":
        """marimo runs no script in an HTML output, so there the widget holds the figure."""
        return self.widget


def needs_script() -> bool:
    """One output of a notebook holds the script for all. If its cell is run again or deleted, the next output does."""
    shell = notebook()
    # Colab puts each output in a frame of its own.
    if not shell or "google.colab" in sys.modules:
        return True
    if forget_lost_script not in shell.events.callbacks["pre_run_cell"]:
        shell.events.register("pre_run_cell", forget_lost_script)
    if SCRIPT_CELL in shell.user_ns:
        return False
    shell.user_ns[SCRIPT_CELL] = shell.parent_header.get("metadata", {}).get("cellId", "")
    return True


def forget_lost_script(_: object) -> None:
    shell = notebook()
    about = shell.parent_header.get("metadata", {})
    if shell.user_ns.get(SCRIPT_CELL, "") in [about.get("cellId"), *about.get("deletedCells", [])]:
        del shell.user_ns[SCRIPT_CELL]
