"""The same penalty in other libraries' terms. Every conversion of λ is here."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Equivalents:
    """Settings that give the least-squares fit of a λ and l1_ratio, on the same features."""

    ridge_alpha: float  # scikit-learn's Ridge; only where l1_ratio is 0.
    elastic_net_alpha: float  # scikit-learn's Lasso and ElasticNet, at the same l1_ratio.
    glmnet_lambda: float  # With standardize = FALSE, or glmnet would rescale the features.
    glmnet_alpha: float
    torch_weight_decay: float  # With nn.MSELoss, which has no ½, under SGD.
    torch_l1: float  # The factor of ‖w‖₁ to add to nn.MSELoss.


def equivalents(lam: float, l1_ratio: float, n: int, sd_y: float) -> Equivalents:
    """For `n` training rows whose target has the standard deviation `sd_y` (ddof 0)."""
    l1, l2 = lam * l1_ratio / n, lam * (1 - l1_ratio) / n
    # glmnet divides y by its standard deviation, which weakens the ridge part alone by that factor.
    glmnet = l1 + l2 * sd_y
    return Equivalents(lam, lam / n, glmnet, l1 / glmnet if glmnet else l1_ratio, 2 * l2, 2 * l1)


@dataclass(frozen=True)
class LogisticEquivalents:
    """Settings that give the logistic fit of a λ and l1_ratio, on the same features."""

    C: float  # scikit-learn's LogisticRegression, at the same l1_ratio; infinite where λ is 0.
    glmnet_lambda: float  # With family = "binomial" and standardize = FALSE.
    glmnet_alpha: float
    torch_weight_decay: float  # With nn.BCEWithLogitsLoss, under SGD.
    torch_l1: float  # The factor of ‖w‖₁ to add to nn.BCEWithLogitsLoss.


def logistic_equivalents(lam: float, l1_ratio: float, n: int) -> LogisticEquivalents:
    """For `n` training rows."""
    return LogisticEquivalents(
        C=1 / lam if lam else math.inf,
        glmnet_lambda=lam / n,
        glmnet_alpha=l1_ratio,
        torch_weight_decay=lam * (1 - l1_ratio) / n,
        torch_l1=lam * l1_ratio / n,
    )
