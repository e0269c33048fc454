"""Published leave-two-out accuracies on Mitchell's nine participants, with 500 stable voxels of the whole brain."""

import pandas as pd


def table_4_1() -> pd.DataFrame:
    """People by sources: Table 4.1 of Athanasiou 2019, with the means as printed there."""
    columns = {
        "Table 4.1: the thesis, ridge": [0.84, 0.82, 0.76, 0.79, 0.78, 0.65, 0.75, 0.68, 0.68, 0.75],
        "Table 4.1: the thesis, least squares": [0.79, 0.75, 0.63, 0.63, 0.61, 0.58, 0.58, 0.65, 0.57, 0.64],
        "Table 4.1: Mitchell et al.": [0.83, 0.76, 0.78, 0.72, 0.78, 0.85, 0.73, 0.68, 0.82, 0.77],
    }
    people = [*(f"P{number}" for number in range(1, 10)), "mean"]
    return pd.DataFrame(columns, people)
