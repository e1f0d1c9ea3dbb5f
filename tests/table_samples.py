"""A small table with every kind of column, whose price is known exactly."""

import numpy as np
import pandas as pd

from reglab.core.tables.encoding import Request

_RNG = np.random.default_rng(0)
FLATS = pd.DataFrame(
    {
        "id": _RNG.permutation(90) + 500,
        "street": [f"Street {row}" for row in range(90)],
        "area": _RNG.uniform(30, 120, 90),
        "city": ["Oslo", "Oslo", "Bergen", "Oslo", "Tromsø"] * 18,
        "sold": pd.Timestamp("2020-01-01") + pd.to_timedelta(_RNG.integers(0, 900, 90), "D"),
        "country": "Norway",
    }
)
FLATS["price"] = (
    3 * FLATS["area"]
    - 40 * (FLATS["city"] == "Bergen")
    + 0.1 * (FLATS["sold"] - pd.Timestamp("1970")).dt.days
)
REQUEST = Request("price", ("area", "city", "sold"))
