"""Make `houses.csv`: simulated sales, from the town that the hidden tests also draw on."""

import runpy
from pathlib import Path

DATA = Path(__file__).resolve().parent

if __name__ == "__main__":
    town = runpy.run_path(str(DATA.parent / "solutions" / "representation" / "town.py"))
    town["notebook_sales"]().to_csv(DATA / "houses.csv", index=False, lineterminator="\n")
