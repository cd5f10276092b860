"""What an instructor is told at the end of a run."""

import statistics
from collections import Counter

import nearmark
from nearmark.cli.console import say

MAX_LISTED = 20


def summarise(result: "nearmark.ClassResult", lead: str) -> None:
    totals, troubled, rows = [], [], 0
    failures: dict[str, str] = {}
    packages: Counter[str] = Counter()
    for grade in result:
        rows += 1
        totals += [] if grade.total is None else [(grade.total, grade.out_of)]
        troubled += [f"{grade.student}: {grade.status}"] * grade.needs_attention
        failures |= {name: v.staff_detail for name, v in grade.verdicts.items() if v.staff_detail}
        packages.update(grade.missing_packages)

    lines = [f"{lead} {len(totals)} of {rows} submissions."]
    if totals:
        mean, out_of = map(statistics.mean, zip(*totals, strict=True))
        lines[0] += f" The mean is {mean:.1f} of {round(out_of, 1):g}."
    if result.ran < len(totals):
        lines.append(f"Ran {result.ran}; the gradebook already knew what the others give.")
    lines += result.remarks
    if troubled:
        lines += ["Worth a look:", *(f"  {line}" for line in troubled[:MAX_LISTED])]
    if troubled[MAX_LISTED:]:
        lines.append(f"  and {len(troubled) - MAX_LISTED} more; see the status column")
    if packages:
        listed = ", ".join(f"{name} ({count})" for name, count in packages.most_common(MAX_LISTED))
        lines.append(f"Packages that students import, but that are not installed: {listed}")
    for name, detail in failures.items():
        lines.append(f"The check of {name} failed. Mend it, build and grade again.\n{detail}")
    lines += [f"Grades:    {result.out / 'grades.csv'}", f"Feedback:  {result.out / 'feedback'}"]
    say(lines)
