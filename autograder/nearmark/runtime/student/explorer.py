"""Sliders over a picture.

`ipywidgets.interact` would do, but its Output widget can hang `nbconvert --execute` for ever:
https://github.com/jupyter/nbclient/issues/312
"""

import html
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.pylabtools import print_figure
from ipywidgets import HTML, SelectionSlider, VBox

from ..observe import describe_error


def explorer(draw: Callable[..., object], stops: Mapping[str, Sequence[object]]) -> VBox:
    """Each slider starts at the default that `draw` has for it, or else at its first stop."""
    defaults = {name: p.default for name, p in inspect.signature(draw).parameters.items()}
    sliders = [
        SelectionSlider(options=list(values), description=name, continuous_update=False)
        for name, values in stops.items()
    ]
    picture = HTML()

    def redraw(*_: Any) -> None:
        try:
            draw(**{slider.description: slider.value for slider in sliders})
            picture.value = _current_figure()
        except Exception as error:  # Jupyter would hide it, and leave the old picture up.
            picture.value = html.escape(describe_error(error))
        finally:
            plt.close()

    for slider in sliders:
        if defaults.get(slider.description) in slider.options:
            slider.value = defaults[slider.description]
        slider.observe(redraw, "value")
    redraw()
    return VBox([*sliders, picture])


def _current_figure() -> str:
    figure = plt.gcf()
    if not figure.axes:
        raise ValueError("there is no figure. Draw one with pyplot, and leave out plt.show().")
    titles = html.escape(". ".join(filter(None, (axes.get_title() for axes in figure.axes))))
    source = f"data:image/png;base64,{print_figure(figure, base64=True)}"
    return f'<img alt="{titles}" style="max-width:100%" src="{source}">'
