"""An autograder zip, Nearmark's or stock Otter's, as a batch needs it."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple
from pathlib import Path

from nearmark.autograder import MANIFEST, RUNTIME_PACKAGE, Autograder, files_under, read_archive
from nearmark.engine.runner import Job, Runner
from nearmark.grading.observer import Observer
from nearmark.grading.record import Record
from nearmark.grading.stock.observer import StockObserver
from nearmark.grading.stock.setup import StockZip
from nearmark.intake.submissions import Submission
from nearmark.intake.work import Chooser
from nearmark.runtime.cells import Cell

SAMPLE = 15  # submissions whose imports say what a stock assignment needs


class Scheme:
    def __init__(self, archive: Path) -> None:
        entries = read_archive(archive)
        self._stock = None if MANIFEST in entries else StockZip(archive, entries)
        if self._stock:
            self._key, self.files = self._stock.outline, self._stock.files
        else:
            self._key = Autograder.from_manifest(entries[MANIFEST])
            files = files_under("files", entries).items()
            self.files = {
                name: f for name, f in files if not name.startswith(f"{RUNTIME_PACKAGE}/")
            }
        self.remarks = self._stock.remarks if self._stock else []
        self.chooser = Chooser(self._key, set(self.files))

    def modules(self, submissions: Sequence[Submission]) -> list[str]:
        if not self._stock:
            return self._key.modules
        return self._stock.modules(
            [self.chooser.choose(s.files).cells for s in submissions[:SAMPLE]]
        )

    def autograder(self, runner: Runner) -> Autograder:
        return self._stock.autograder(runner) if self._stock else self._key

    def observer(
        self, key: Autograder, runner: Runner
    ) -> Callable[[Sequence[Cell], Mapping[str, str]], Record]:
        if key.otter:
            return StockObserver(key.otter, runner.run).observe
        return Observer(key.questions, key.cells, runner.run).observe

    def setup(self, key: Autograder, job: Job) -> str:
        """A digest of all that an observation depends on. Points, hints and keys are not in it."""
        asked = [
            (q.id, q.forbid, q.probe, [(g.name, g.inputs) for g in q.groups]) for q in key.questions
        ]
        code = [cell for cell in key.cells if cell.is_code]
        seeds = key.otter and (key.otter.seed, key.otter.seed_variable)
        limits = [limit and float(limit) for limit in astuple(job.limits)]  # 30 is 30.0
        parts = [asked, code, seeds, limits, job.sandbox, _installed()]
        digest = hashlib.sha256(json.dumps(parts, default=vars).encode())
        for name, content in sorted(self.files.items()):
            digest.update(f"{name}\0{len(content)}\0".encode() + content)
        return digest.hexdigest()


def _installed() -> list[str]:
    """So that installing a package which students need makes their notebooks run again."""
    folders = [path for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]
    return sorted(name for path in folders for name in os.listdir(path) if name.endswith("-info"))
