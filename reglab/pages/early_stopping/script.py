"""The script of /early_stopping."""

from reglab.core.networks.settings import Training
from reglab.ui.scripts.networks import Data, preamble, report
from reglab.ui.scripts.source import blocks


def early_stopping(data: Data, training: Training, patience: int, min_delta: float) -> str:
    rule = f"""
patience, min_delta = {patience}, {min_delta:g}
best_loss, best_epoch = float("inf"), 1
for epoch, model in enumerate(epochs(), start=1):
    loss = loss_function(model(validation[0]), validation[1]).item()
    if loss < best_loss - min_delta:
        best_loss, best_epoch = loss, epoch
        best_weights = deepcopy(model.state_dict())  # Without a copy, they would go on changing.
    elif epoch - best_epoch >= patience:
        break
model.load_state_dict(best_weights)

*_, last = epochs()
report("Trained to the end", last)
report(f"Stopped at epoch {{epoch}}, restored to {{best_epoch}}", model)
"""
    return blocks(*preamble(data, training, [], "from copy import deepcopy"), report(data), rule)
