"""The script of /compare, at the strengths that the page has tuned."""

from reglab.core.experiments.compare_methods import Candidate
from reglab.core.experiments.compare_standing import Standing
from reglab.core.images.digits import Digits
from reglab.core.networks.settings import Training
from reglab.core.shapes import Task
from reglab.ui.scripts.images import digits_data, transform
from reglab.ui.scripts.networks import arguments, options_of, preamble, task_data
from reglab.ui.scripts.source import blocks


def _keywords(candidate: Candidate) -> str:
    recipe = candidate.recipes[0]
    given = []
    if len(candidate.recipes) > 1:
        given.append(f"networks={len(candidate.recipes)}")
    if candidate.stops_early:
        given.append("stop_early=True")
    given.append(arguments(recipe))
    if changes := recipe.augmentation:
        noise = f"lambda X: X + {changes.noise:g} * torch.randn_like(X)"
        given.append(
            "augmentation="
            + (noise if changes.noise else f"each_image({transform(changes)})".replace("\n", "\n    "))
        )
    return ", ".join(filter(None, given))


def comparison(source: Task | Digits, training: Training, standing: Standing) -> str:
    data = digits_data(source) if isinstance(source, Digits) else task_data(source)
    options = options_of(*(outcome.candidate.recipes[0] for outcome in standing.outcomes.values()))
    entries = "".join(
        f'    "{name}": dict({_keywords(outcome.candidate)}),\n'
        for name, outcome in standing.outcomes.items()
    )
    measure = (
        "(mean.argmax(1) != y).double().mean()"
        if standing.measure == "Error"
        else "nn.functional.nll_loss(mean.log(), y)"
    )
    score = f"""
def score(seed, networks=1, stop_early=False, **options):
    X, y = validation  # The test set stays sealed until you have chosen.
    probabilities = []
    for member in range(networks):
        checkpoints = [model(X).detach().double() for model in epochs(seed=100 * seed + member, **options)]
        best = min(checkpoints, key=lambda outputs: loss_function(outputs, y))
        probabilities.append((best if stop_early else checkpoints[-1]).softmax(1))
    mean = torch.stack(probabilities).mean(0)
    return {measure}.item()
"""
    runs = f"""
entries = {{\n{entries}}}
scores = {{name: [] for name in entries}}
for seed in {standing.result.seeds}:
    train, validation, test = load(seed)
    for name, options in entries.items():
        scores[name].append(score(seed, **options))

for name, own in scores.items():
    low, high = ttest_rel(own, scores["{standing.baseline}"]).confidence_interval()
    print(f"{{name}}: {{np.mean(own):.4g}}, difference from the baseline {{low:.3g}} to {{high:.3g}}")
"""
    return blocks(*preamble(data, training, options, "from scipy.stats import ttest_rel"), score, runs)
