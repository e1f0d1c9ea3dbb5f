"""The sentences of the comparison, against its readouts and the scores that it offers for download."""

import io
import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sentences import random_visits, says
from visit import Visit

from reglab.pages import open_link

SMALL = {"runs": 3, "epochs": 10, "n": 40, "width": 8, "layers": 1, "batch": "All"}
SMALL |= {"digits": 50, "digit_epochs": 1, "digit_width": 8, "digit_layers": 1, "digit_batch": "All"}
FIELDS = [
    ["L1"],
    ["No regularization", "Early stopping"],
    ["Dropout", "L2 + Early stopping"],
    ["No regularization", "L2", "Dropout", "Early stopping"],
]
RELATIONS = {-1: "clearly better than", 0: "not clearly different from", 1: "clearly worse than"}


def side(own, other):
    low, high = (
        stats.ttest_rel(own, other).confidence_interval()
        if (own - other).std()
        else [(own - other).mean()] * 2
    )
    return int(low > 0) - int(high < 0)


def assert_true(visit, said):
    measure, baseline = visit.controls["measure"]["default"].lower(), visit.controls["baseline"]["default"]
    split = "test" if "commit" in visit.query else "validation"
    table = pd.read_csv(io.BytesIO(visit.page.downloads()[0].contents()))
    scores = table.pivot(index="seed", columns="entry", values=f"{split} {measure}")
    means, named = scores.mean().round(9), re.findall("“(.*?)”", said)
    sides = {name: side(scores[name], scores[baseline]) for name in scores if name != baseline}
    if split == "test":
        (choice,) = visit.query["commit"]
        assert named[0] == choice
        assert choice == baseline or f"is {RELATIONS[sides[choice]]} the baseline's" in said
        lower = re.search(r"(\w+) entr\w+ ha\w+ a lower", said)
        assert not sides or int({"No": 0, "One": 1}.get(lower[1], lower[1])) == sum(means < means[choice])
        return
    for name, own in sides.items():
        assert visit.readout(name, "Verdict") == ["no clear difference", "worse", "better"][own]
        assert visit.readout(name, "Difference from baseline") == pytest.approx(
            means[name] - means[baseline], abs=1e-6
        )
    if not sides:
        assert says(said, "only entry")
    elif len(sides) == 1:
        ((other, own),) = sides.items()
        assert said.startswith(f"“{other}” is {RELATIONS[own]} “{baseline}”")
        apart = set(other.split(" + ")) ^ set(baseline.split(" + "))
        assert says(said, "a fair test") == (len(apart - {"No regularization"}) == 1)
    else:
        assert said.startswith(f"{list(sides.values()).count(-1) or 'None'} of the {len(sides)} other")
        first, second = named[1:3]
        assert [means[first], means[second]] == sorted(means)[:2]
        assert says(said, "share") == (means[first] == means[second])
        assert says(said, "and is clearly ahead") == (side(scores[first], scores[second]) < 0)


def assert_weights_are_as_titled(visit):
    titles = [chart["title"].rpartition(": ") for row in visit.shown["rows"] for chart in row]
    sizes = {name: float(size.replace(",", "")) for name, _, size in titles}
    low, high = min(sizes.values()), max(sizes.values())
    if named := re.findall("“(.*?)”", visit.sentence):
        assert [sizes[name] for name in named] == [low, high] and high > 1.03 * low
    else:
        assert high < 1.07 * low
    assert says(visit.sentence, "lasso") == any("L1" in name for name in sizes)


@pytest.mark.parametrize("entries", FIELDS, ids=len)
def test_every_view_sealed_and_open(entries):
    @settings(max_examples=6)
    @given(random_visits("compare", entries=entries, **SMALL), st.sampled_from(entries))
    def check(sealed, choice):
        seal = re.search(r"seal=(\w+)", sealed.page.below)[1]
        for visit in (sealed, Visit("compare", **sealed.query, commit=choice, seal=seal)):
            assert_true(visit, visit.sentence)
            for view in ("Predictions", "Curves"):
                assert Visit("compare", **visit.query, view=view).sentence.startswith(visit.sentence)
        assert_weights_are_as_titled(Visit("compare", **sealed.query, view="Weights"))

    check()


def test_a_loss_that_blew_up_names_no_winner():
    assert "diverged" in Visit("compare", lr=10, runs=3, epochs=20).refusal


def test_entries_that_tie_share_the_lead():
    entries = ["No regularization", "Early stopping", "Early stopping + Ensemble", "Ensemble"]
    assert says(Visit("compare", entries=entries, runs=3, epochs=1).sentence, "share the lowest")


def test_on_digits_augmentation_and_not_l2_wins_the_race():
    race = "compare?data=Digits&measure=Error&digit_epochs=100&digits=100&runs=3"
    rows = open_link(
        f"{race}&entries=No+regularization&entries=Augmentation&entries=L2+%2B+Augmentation"
    ).readouts
    alone, both = (rows[name]["Difference from baseline"] for name in ("Augmentation", "L2 + Augmentation"))
    assert both < -0.02 and alone < 0.7 * both
