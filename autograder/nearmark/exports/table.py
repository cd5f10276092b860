"""One table of totals across assignments."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from nearmark.exports.matching import Export, final_share
from nearmark.grading.grade import Grade
from nearmark.grading.gradebook import Results
from nearmark.reports.table import as_text, write_csv
from nearmark.runtime.verdict import format_points


def write_table(assignments: Sequence[Results], export: Export, autograded_only: bool) -> None:
    """A cell is blank where there is no final total, and `notes` says why."""
    # Moodle numbers its participants afresh for each assignment, which leaves only their names.
    counts = [Counter(grade.identity.name for grade in grades) for _, grades in assignments]
    ambiguous = {name for count in counts for name, times in count.items() if times > 1}
    header, rows = ["student"], defaultdict[tuple[str, ...], dict[int, Grade]](dict)
    for number, (_, grades) in enumerate(assignments):
        for grade in grades:
            who = grade.identity
            person: tuple[str, ...] = (who.lms, who.id or grade.student)
            if who.lms == "moodle":
                apart = who.name in ambiguous or who.name == "Participant"
                person = (who.lms, grade.student, str(number)) if apart else (who.lms, who.name)
            while number in rows[person]:
                person += ("again",)
            rows[person][number] = grade

    maxima = [
        k.out_of + sum(q.points for q in k.written if not autograded_only) for k, _ in assignments
    ]
    header += [
        as_text(f"{k.name} (of {m:g})") for (k, _), m in zip(assignments, maxima, strict=True)
    ]
    table = []
    for found in rows.values():
        cells, notes = [], []
        for number, (key, _) in enumerate(assignments):
            theirs = found.get(number)
            share = final_share(theirs, export, autograded_only) if theirs else None
            cells.append(format_points(None if share is None else round(share * maxima[number], 6)))
            if share is None:
                notes.append(f"{key.name}: {theirs.status if theirs else 'no submission'}")
        table.append(
            [as_text(next(iter(found.values())).student), *cells, as_text("; ".join(notes))]
        )
    write_csv(export.path, [[*header, "notes"], *sorted(table, key=lambda row: row[0].casefold())])
    export.written = len(table)
