"""The class report, on simulated classes whose mistakes were planted."""

import re
import statistics
from collections import Counter

import pytest

import nearmark
from nearmark.simulation.students import simulate_class
from support.commands import SANDBOX, rows, run
from support.toy import answered, save
from support.unit import assignment


@pytest.fixture(scope="module")
def knn(unit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    planted = simulate_class(assignment("knn"), folder / "in", 40, seed=1)
    (folder / "in/damaged.ipynb").write_text("{")
    nearmark.grade(unit / "knn/autograder.zip", folder / "in", folder / "out", sandbox=SANDBOX)
    return planted, folder / "out"


def test_each_student_is_told_their_own_mistakes_and_the_report_counts_them(knn):
    planted, out = knn
    made = [(id, v.hint, student) for student, picks in planted.items() for id, v in picks.items()]
    analysis = nearmark.analyse(out)
    told = [
        (m.question, m.verdict.hint, student) for m in analysis.mistakes for student in m.students
    ]
    assert sorted(told) == sorted(mistake for mistake in made if mistake[1])
    assert analysis.unexplained == []

    run("report", out)
    page = (out / "report.html").read_text("utf-8")
    counts = Counter((id, hint) for id, hint, _ in made if hint)
    shown = re.findall(r'<td class="count"><b>(\d+)</b>', page)
    assert list(map(int, shown)) == sorted(counts.values(), reverse=True)
    assert "damaged" in page


def test_the_options_are_counted(knn):
    planted, out = knn
    choices = [item for item in nearmark.analyse(out).items if item.options]
    assert choices
    for item in choices:
        picks = [answers.get(item.question.id) for answers in planted.values()]
        letters = Counter("".join(pick.source.split('"')[1] for pick in picks if pick))
        assert +Counter({letter: count for letter, _, _, count in item.options}) == letters
        assert all(text for _, text, _, _ in item.options)


def test_the_statistics_match_a_calculation_from_the_csv(knn):
    table = [row for row in rows(knn[1]).values() if row["total"]]
    drafts = [draft for draft in assignment("knn").drafts if draft.kind != "written"]
    scores = {draft.id: [float(row[draft.id]) for row in table] for draft in drafts}
    totals = [float(row["total"]) for row in table]
    analysis = nearmark.analyse(knn[1])

    # Alpha from the covariances between questions, which is another formula for it.
    pairs = [
        statistics.covariance(a, b) for a in scores.values() for b in scores.values() if a is not b
    ]
    alpha = len(scores) ** 2 * statistics.mean(pairs) / statistics.variance(totals)
    assert analysis.reliability == pytest.approx(alpha)
    assert analysis.median == pytest.approx(statistics.median(totals))
    assert analysis.bins == [sum(min(total // 4.5, 9) == n for total in totals) for n in range(10)]
    for item, draft in zip(analysis.items, drafts, strict=True):
        own = scores[draft.id]
        rest = [total - score for total, score in zip(totals, own, strict=True)]
        assert item.mean == pytest.approx(statistics.mean(own) / draft.points)
        assert item.discrimination == pytest.approx(statistics.correlation(own, rest))
    about = [draft for draft in drafts if "O4" in draft.objectives]
    earned = sum(statistics.mean(scores[draft.id]) for draft in about)
    assert analysis.mastery["O4"] == pytest.approx(earned / sum(draft.points for draft in about))


def test_a_small_class_with_a_shared_wrong_answer(toy, tmp_path):
    for name, width in {
        "<b>one": "'<i>'",
        "two": 77,
        "three": 77.0,
        "four": 78,
        "five": "'<i>'",
    }.items():
        save(answered(toy, width=f"width = {width}"), tmp_path / f"in/{name}.ipynb")
    nearmark.grade(toy.autograder, tmp_path / "in", tmp_path / "out", sandbox=SANDBOX)
    analysis, page = (
        nearmark.analyse(tmp_path / "out"),
        nearmark.report(tmp_path / "out").read_text(),
    )
    assert sorted(s.students for s in analysis.unexplained) == [
        ["<b>one", "five"],
        ["three", "two"],
    ]
    assert analysis.reliability is None
    assert "too small for reliability or discrimination" in page
    assert "&lt;b&gt;one" in page
    assert "<b>one" not in page


def test_a_class_with_no_grade_at_all(toy, tmp_path):
    (tmp_path / "empty.ipynb").touch()
    nearmark.grade(toy.autograder, tmp_path / "empty.ipynb", tmp_path / "out", sandbox=SANDBOX)
    assert "the file is empty" in nearmark.report(tmp_path / "out").read_text()
    assert "has no gradebook.sqlite" in run("report", tmp_path, status=1)
