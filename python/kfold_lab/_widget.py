"""The anywidget that tells Python where a live figure's controls are."""

import sys
from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets

SOURCE = Path(__file__).with_name("widget.js").read_text(encoding="utf-8")


class Widget(anywidget.AnyWidget):
    _esm = SOURCE
    element = traitlets.Unicode().tag(sync=True)
    markup = traitlets.Unicode().tag(sync=True)
    scenario = traitlets.Unicode().tag(sync=True)


def widget_for(element: str, scenario: str, markup: str, script: Callable[[], str]) -> Widget:
    if "marimo" in sys.modules and sys.modules["marimo"].running_in_notebook():
        # An exported marimo notebook has no kernel to ask for the script.
        whole = type("Widget", (Widget,), {"_esm": script() + SOURCE})
        widget: Widget = whole(element=element, scenario=scenario, markup=markup)
    else:
        widget = Widget(element=element, scenario=scenario, markup=markup)
    widget.on_msg(lambda *_: widget.send(script()))
    return widget
