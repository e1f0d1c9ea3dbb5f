"""Random links, and rules for verdicts that are written apart from the code that words them."""

import re

from hypothesis import strategies as st
from visit import Visit


def random_visits(name, **fixed):
    """A strategy: any of the page's controls at any of its values, apart from those that are `fixed`."""

    def values(control):
        if "range" not in control:
            return st.sampled_from(control.get("options", ["true", "false"]))
        low, high = control["range"]
        if isinstance(control["default"], int) and isinstance(low, int):
            return st.integers(low, high)
        return st.floats(low, high).map(lambda value: float(f"{value:.2g}"))

    @st.composite
    def visits(draw):
        controls = Visit(name, **fixed).controls
        optional = {key: values(control) for key, control in controls.items() if key not in {*fixed, "view"}}
        visit = Visit(name, **fixed, **draw(st.fixed_dictionaries({}, optional=optional)))
        slider = visit.opened and visit.opened.scene and visit.opened.scene.slider
        if not slider or slider.dial.param in fixed:
            return visit
        return Visit(name, **visit.query | {slider.dial.param: draw(st.sampled_from(list(slider.values)))})

    return visits().filter(lambda visit: visit.opened)


def says(sentence, words):
    return bool(re.search(rf"\b{words}\b", sentence, re.IGNORECASE))


def along_the_slider(visit, row, column):
    """A readout at every position."""
    scene = visit.opened.scene
    (own,) = [each for each in scene.readouts if each.label == row]
    return [own.values(frame)[column] for frame in range(len(scene.slider.values))]
