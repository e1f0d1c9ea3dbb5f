"""The conversions of λ, against R itself where it is installed."""

import numpy as np
import pytest
from linear.problems import random_problem, two_classes

from benchmarks import glmnet
from reglab.core import fit
from reglab.core.linear.conventions import equivalents, logistic_equivalents

pytestmark = pytest.mark.skipif(not glmnet.is_installed(), reason="needs Rscript with glmnet on PATH")


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
def test_glmnet_gives_the_same_fit(family):
    X, y = (random_problem if family == "gaussian" else two_classes)(5, 60, 6)
    X *= np.logspace(-0.5, 1, 6)
    ours, script = [], ""
    for lam in (0.5, 4, 20):
        for l1_ratio in (0, 0.3, 1):
            model = fit(X, y, lam, l1_ratio=l1_ratio, standardize=False, family=family)
            ours += [model.intercept, *model.coef]
            if family == "gaussian":
                same = equivalents(lam, l1_ratio, len(y), y.std())
            else:
                same = logistic_equivalents(lam, l1_ratio, len(y))
            settings = f"lambda = {same.glmnet_lambda}, alpha = {same.glmnet_alpha}, standardize = FALSE"
            script += f'cat(as.vector(coef(glmnet(X, y, "{family}", {settings}, thresh = 1e-20))), "")\n'
    np.testing.assert_allclose(glmnet.numbers_from(script, X, y), ours, rtol=1e-5, atol=1e-7)
