"""Ridge, lasso and elastic net. All minimise

J(w, b) = ½ Σ (y − Xw − b)² + λ (α ‖w‖₁ + ½ (1 − α) ‖w‖²),  with α = l1_ratio.
"""
