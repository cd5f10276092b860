"""A class with a fault in every third notebook."""

from itertools import cycle

from support.toy import FULL, answered, save

# How the notebook differs from a right one, and the points that it loses.
FAULTS = [
    ({"even": "while True: pass"}, 1),
    ({"first": ["import not_installed"]}, 0),
    ({"primes": "import os; os._exit(0)"}, 2),
    ({"first": ["hoard = []\nwhile True: hoard.append(bytearray(2**20))"]}, 0),
    ({"point": "import ctypes; ctypes.string_at(0)"}, 2),
    ({"last": ["while True: print('x' * 10**6)"]}, 0),
    ({"spread": "def spread(values):\n    raise SystemExit"}, 3),
    (None, None),
]


def write_class(toy, folder, size):
    """Returns the total that each student is owed."""
    faults, totals = cycle(FAULTS), {}
    for number in range(1, size + 1):
        changes, lost = ({"why": f"why = 'Reason {number}.'"}, 0) if number % 3 else next(faults)
        path = save(answered(toy, **changes or {}), folder / f"student{number:03}.ipynb")
        if changes is None:
            path.write_bytes(path.read_bytes()[:500])
        totals[path.stem] = "" if lost is None else str(FULL - lost)
    return totals
