import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def table():
    """Invented rows: three numbers, a factor and a flag."""
    random = np.random.default_rng(7)
    rows = pd.DataFrame(random.normal(size=(60, 3)), columns=["a", "b", "c"])
    rows["region"] = random.choice(["east", "north", "west"], 60)
    rows["flag"] = random.random(60) < 0.4
    effect_of_region = np.where(rows["region"] == "west", 1, 0)
    rows["y"] = rows["a"] + 0.2 * rows["b"] + effect_of_region + random.normal(size=60)
    return rows
