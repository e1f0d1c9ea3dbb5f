"""The one table of colours. Figures name a meaning ("@train"), which the player looks up for the theme.

"@train/0.2" is translucent, and "@train/0.2/paper" is that colour laid over the paper. The hues follow
Okabe and Ito's colour-blind-safe set, and a dash or a marker always backs them.
"""

# meaning: (light, dark)
COLOURS = {
    "train": ("#0072b2", "#56b4e9"),
    "validation": ("#d98c00", "#f0b030"),
    "cross": ("#7548b5", "#b99af0"),
    "test": ("#c2599a", "#e896c6"),
    "truth": ("#7b8594", "#929cab"),
    "plain": ("#2b3340", "#e0e4ea"),
    "ridge": ("#008f68", "#2fcb9f"),
    "lasso": ("#cf4f00", "#ff8547"),
    "elastic": ("#8a7a00", "#d9cc3f"),
    "regularised": ("#008f68", "#2fcb9f"),
    "sampled": ("#7548b5", "#b99af0"),
    "bias": ("#7548b5", "#b99af0"),
    "variance": ("#12879b", "#43c0d4"),
    "negative": ("#12879b", "#43c0d4"),
    "positive": ("#a6611a", "#e3a35c"),
    "wrong": ("#cf2f2f", "#ff6b6b"),
    "ink": ("#1f2630", "#e6e9ee"),
    "grid": ("#e7eaef", "#262d38"),
    "paper": ("#ffffff", "#12161c"),
}
# For lines that stand for nothing but themselves, such as a table's columns.
SERIES = ["@train", "@lasso", "@ridge", "@test", "@validation", "@cross", "@variance", "@elastic"]
