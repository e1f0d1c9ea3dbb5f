"""Each lesson's "Try this": a prediction to make, and the settings that check it.

The answer is never written here. It is the sentence that the page computes from those settings.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Preset:
    title: str
    question: str
    after: dict[str, object]
    before: dict[str, object] = field(default_factory=dict)  # On screen while a presenter asks.


PRESETS = {
    "overfitting": [
        Preset("A straight line", "A line is too stiff for this curve. Is its error high on training points, on new points, or both?", {"degree": 1}, {"degree": 3}),
        Preset("Through every point", "Degree 15 can pass through 16 points exactly. How well does it predict between them?", {"degree": 15}, {"degree": 3}),
        Preset("Other samples", "Draw the points again from the same source. How far does a degree-12 fit move?", {"degree": 12, "others": "true"}, {"degree": 3, "others": "true"}),
        Preset("Ten times the data", "Degree 12 is wild on 16 points. Is it still wild on 160?", {"degree": 12, "n": 160}, {"degree": 12}),
    ],
    "ridge_lasso": [
        Preset("λ = 0 against λ = 1", "At degree 11, what does λ = 1 do to the mean weight, and to the test error?", {"lam": 1}, {"lam": 0}),
        Preset("Ridge and lasso", "Both penalties shrink the weights. Which one sets some to exactly zero?", {"penalty": "Ridge and lasso", "lam": 0.1}, {"penalty": "Ridge and lasso", "lam": 0}),
        Preset("Too much", "If a little penalty helps, does a great deal help more?", {"lam": 1000}),
        Preset("More weights than points", "Fifteen weights and ten points: can a penalty still find the curve?", {"degree": 15, "n": 10, "spacing": "Even", "lam": 0.1}, {"degree": 15, "n": 10, "spacing": "Even", "lam": 0}),
    ],
}
