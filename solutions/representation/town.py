"""The simulated town. It makes `data/houses.csv`, and new sales for the hidden tests."""

import numpy as np
import pandas as pd

# In the order of their codes, cheap and dear districts alternate.
PRICE_LEVELS = {
    20411: 0.70,
    20412: 1.35,
    20413: 0.85,
    20414: 1.50,
    20415: 0.60,
    20416: 1.15,
    58201: 0.75,
    58202: 1.40,
    58203: 0.55,
    58204: 1.25,
    58205: 0.90,
    58206: 1.45,
}
AGENTS = np.arange(1, 21)
TRAINING_ROWS, HELD_OUT_ROWS = 720, 240


def sales(rng):
    """The training rows and then the held-out rows.

    Prices are in units of $100,000, so that a target-encoded column serves even if left unscaled.
    """
    codes = [np.resize(list(PRICE_LEVELS), rows) for rows in (TRAINING_ROWS, HELD_OUT_ROWS)]
    codes = np.concatenate([rng.permutation(part) for part in codes])
    area = rng.uniform(55, 235, len(codes)).round(2)
    bedrooms = np.clip(np.rint(3 + (area - 145) / 90 + rng.normal(0, 1, len(codes))), 1, 5)
    level = np.array([PRICE_LEVELS[code] for code in codes])
    price = level * (30 + 2.6 * area + 12 * bedrooms) * rng.normal(1, 0.03, len(codes))
    return pd.DataFrame(
        {
            "floor_area": area,
            "bedrooms": bedrooms.astype(int),
            "postal_code": codes,
            "agent_id": rng.choice(AGENTS, len(codes)),
            "price": (price / 100).round(3),
        }
    )


def notebook_sales():
    return sales(np.random.default_rng(0))
