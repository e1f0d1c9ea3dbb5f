"""Opens a page through app.py without a browser, and reads what it would send to the player."""

import json
from pathlib import Path
from unittest import mock

import numpy as np
from streamlit.testing.v1 import AppTest

import reglab.ui.player
from reglab.ui.lessons import HOME, LESSONS

APP = Path(__file__).resolve().parents[1] / "app.py"
VIEWS = [(lesson.name, view) for lesson in [HOME, *LESSONS] for view in lesson.views or [""]]


def unpack(packed):
    length = int.from_bytes(packed[8:16], "little")
    arrays = packed[16 + -(-length // 8) * 8 :]

    def revive(value):
        if "dtype" not in value:
            return value
        return np.frombuffer(arrays, value["dtype"], np.prod(value["shape"]), value["offset"]).reshape(
            value["shape"]
        )

    return json.loads(packed[16 : 16 + length], object_hook=revive)


def frame(value, index):
    """`value` at one position of the slider."""
    if isinstance(value, dict) and "frames" in value:
        return value["frames"][index if value["picks"] is None else int(value["picks"][index])]
    if isinstance(value, dict):
        return {key: frame(item, index) for key, item in value.items()}
    return [frame(item, index) for item in value] if isinstance(value, list) else value


class Visit:
    def __init__(self, name, **query):
        self.app = AppTest.from_file(APP, default_timeout=90).switch_page(f"reglab/pages/{name}.py")
        self.query = {
            key: value if isinstance(value, list) else str(value)
            for key, value in query.items()
            if value != ""
        }
        self.app.query_params.update(self.query)
        self.run()

    def run(self):
        with mock.patch.object(reglab.ui.player, "_mount") as mount:
            self.app.run()
        assert not self.app.exception, self.app.exception[0].message
        self.packed = mount.call_args.kwargs["data"] if mount.called else None
        self.scene = self.packed and unpack(self.packed)
        return self

    @property
    def shown(self):
        """The scene at the position that the link asks for."""
        slider = self.scene["slider"]
        position = float(self.query.get(slider["dial"]["param"], slider["dial"]["default"]))
        return frame(self.scene, slider["values"].index(position))

    @property
    def sentence(self):
        return self.shown["sentence"]

    def readout(self, label, column):
        text = next(row for row in self.shown["readouts"] if row["label"] == label)["cells"][column]
        plain = text.translate(str.maketrans("−⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "-0123456789-", ",%")).replace("×10", "e")
        return float(plain)

    @property
    def refusal(self):
        return "".join(warning.value for warning in self.app.warning).replace("\\", "").replace("\u2060", "")

    @property
    def script(self):
        return self.app.code[0].value

    @property
    def controls(self):
        """By its name in the link, each control's value and its range or options."""
        app = self.app
        found = {
            each.key: {"default": each.value, "range": [each.min, each.max]}
            for each in [*app.slider, *app.number_input]
        }
        listing = [*app.select_slider, *app.selectbox, *app.multiselect, *app.get("button_group")]
        found |= {each.key: {"default": each.value, "options": list(each.options)} for each in listing}
        found |= {each.key: {"default": each.value} for each in app.toggle}
        if self.scene:
            dial = self.scene["slider"]["dial"]
            found[dial["param"]] = {"default": dial["default"], "range": [dial["low"], dial["high"]]}
        return found

    @property
    def ignored(self):
        """The names in the link that no control has taken up."""
        state, slider = self.app.session_state, self.scene and self.scene["slider"]
        return [
            key
            for key, value in self.query.items()
            if key not in ("present", "slide", "edits", "seed", "commit", "seal", "embed", "zoom1")
            and not (slider and key == slider["dial"]["param"] and float(value) in slider["values"])
            and not (key in state and _spelled(state[key]) == _spelled(value))
        ]


def _spelled(value):
    values = value if isinstance(value, list) else [value]
    return [
        f"{each:g}" if isinstance(each, float) else str(each).lower().removesuffix(".0") for each in values
    ]
