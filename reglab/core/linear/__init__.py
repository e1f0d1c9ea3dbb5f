"""Ridge, lasso and elastic net, for least squares and for logistic regression. All minimise

J(w, b) = Σ loss(y, Xw + b) + λ (α ‖w‖₁ + ½ (1 − α) ‖w‖²),  with α = l1_ratio,

where the loss is half the squared error, or the log-loss. A call goes down this list:

fitting, validation   the public calls and their results; `folds` says which rows are held out
problem               the `Model`, and the checks of its input
basis                 well-conditioned features, and the change to those that are penalised
logistic              the log-loss, as a sequence of weighted least-squares problems
least_squares         the squared loss: `reduction` shrinks the rows, and the intercept comes out
solver                the one solver, of ½‖b − Aw‖² plus a `penalty`; it has a map of its own

`freedom` counts degrees of freedom, and `conventions` translates λ for other libraries.
"""
