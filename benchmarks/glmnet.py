"""R's glmnet, as a baseline and as a check on the conversions of λ. Needs `Rscript` with glmnet on PATH."""

import functools
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from reglab.core.arrays import Array

_SETUP = """
suppressMessages(library(glmnet))
table <- as.matrix(read.table(commandArgs(TRUE)[1]))
X <- table[, -1]; y <- table[, 1]
"""


@functools.cache
def is_installed() -> bool:
    command = ["Rscript", "-e", "library(glmnet)"]
    return bool(shutil.which("Rscript")) and subprocess.run(command, capture_output=True).returncode == 0


def numbers_from(script: str, X: Array, y: Array) -> Array:
    """What `script` prints, when it is run in R with glmnet, X and y."""
    with tempfile.TemporaryDirectory() as folder:
        table, program = Path(folder, "table.txt"), Path(folder, "program.R")
        np.savetxt(table, np.column_stack([y, X]))
        program.write_text(_SETUP + script)
        done = subprocess.run(["Rscript", program, table], capture_output=True, text=True, check=True)
    return np.array(done.stdout.split(), dtype=float)


def validation_seconds(X: Array, y: Array, lams: Array, l1_ratio: float, family: str = "gaussian") -> float:
    """The median time of a 5-fold `cv.glmnet` at its default tolerance, by R's own clock."""
    lambdas = ",\n".join(str(lam / len(y)) for lam in lams)
    script = f"""
    job <- function() cv.glmnet(X, y, family = "{family}", alpha = {l1_ratio},
                                lambda = c({lambdas}), nfolds = 5)
    set.seed(0)
    cat(median(replicate(6, system.time(job())[["elapsed"]])[-1]))
    """
    return float(numbers_from(script, X, y)[0])
