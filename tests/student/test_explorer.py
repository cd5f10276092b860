"""`grader.explore`, in a real kernel where Nearmark is not installed."""

import shutil

from support.stock import run_in_kernel
from support.toy import answered, save

EXPLORER = """
import matplotlib.pyplot as plt
def draw(a, b=2):
    if a:
        plt.title(f'"{a}" over {b} is <{a / b}>')
*sliders, picture = grader.explore(draw, a=[1, 0], b=[0, 2, 4]).children
"""
MOVES = ["", "sliders[1].value = 4", "sliders[1].value = 0", "sliders[0].value = 0"]


def test_the_picture_follows_the_sliders_and_is_never_stale(toy, stock_python, tmp_path):
    work = shutil.copytree(toy.student, tmp_path / "work")
    steps = [f"{move}\nprint(picture.value[:99])" for move in MOVES]
    notebook = save(answered(toy, last=[EXPLORER, *steps]), work / "toy.ipynb")
    cells = run_in_kernel(stock_python, notebook)[-len(MOVES) :]
    [[first], [second], [raised], [empty]] = [cell.outputs for cell in cells]
    assert first.text.startswith('<img alt="&quot;1&quot; over 2 is &lt;0.5&gt;"')
    assert "over 4 is &lt;0.25" in second.text
    assert raised.text.startswith("ZeroDivisionError")
    assert "there is no figure" in empty.text
