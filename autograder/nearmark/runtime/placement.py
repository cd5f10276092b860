"""Decide after which of a student's cells each question is observed."""

from collections import Counter
from collections.abc import Sequence

from .cells import Cell


class Placement:
    """Compares students' notebooks with the one that was handed out."""

    def __init__(self, handout: Sequence[Cell]) -> None:
        times = Counter(cell.source.strip() for cell in handout)
        self._sources = set(times)
        self._by_id = {cell.id: i for i, cell in enumerate(handout) if cell.id}
        self._by_source = {
            text: i for i, cell in enumerate(handout) if times[text := cell.source.strip()] == 1
        }
        self._checks = {name: i for i, cell in enumerate(handout) for name in cell.checks}
        self._teaching = {cell.source.strip() for cell in handout if cell.teaching}
        self._teaching -= {cell.source.strip() for cell in handout if not cell.teaching}

    def is_teaching(self, cell: Cell) -> bool:
        """Judged by its code, not its tag: a student may have put an answer in a tagged cell."""
        return cell.source.strip() in self._teaching

    def positions(self, cells: Sequence[Cell]) -> dict[str, int]:
        """Where each question's last check stands, or would stand had it not been deleted."""
        checked = {name: index for index, cell in enumerate(cells) for name in cell.checks}
        edited = [
            (index, cell)
            for index, cell in enumerate(cells)
            if cell.is_code and cell.source.strip() not in self._sources
        ]
        positions = {}
        for name in self._checks:
            answers = [index for index, cell in edited if cell.answers(name)]
            position = checked.get(name)
            if position is None:
                position = self._before_next_landmark(name, cells, answers)
            # An answer written only below its check still counts.
            positions[name] = len(cells) - 1 if answers and answers[0] > position else position
        return positions

    def _before_next_landmark(self, name: str, cells: Sequence[Cell], answers: list[int]) -> int:
        for index in range(answers[0] + 1 if answers else 1, len(cells)):
            cell = cells[index]
            origin = self._by_source.get(cell.source.strip(), self._by_id.get(cell.id, -1))
            if origin > self._checks[name]:
                return index - 1
        return len(cells) - 1
