"""From an LMS's download, through grading and marking, to a file that it imports."""

import csv
import io
import zipfile

import pytest

import nearmark
from support.commands import GRADE, run
from support.downloads import as_bytes, zipped
from support.marking import mark_all
from support.toy import answered

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (500),Toy (501),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,6.50,(read only)
"One, Student",1001,s01,student01,A,4.00,,80.00
"One, Student",1002,s02,student02,A,3.00,1.00,75.00
"=1+1, Élève",1003,s03,student03,B,,,
"Four, Student",1004,s04,student04,B,,2.50,
"Five, Student",1005,s05,student05,B,,EX,
"Six, Student",1006,s06,student06,B,,3.50,
"Seven, Student",1007,s07,student07,B,,4.50,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 1001,Student One,a@example.edu,Submitted,,6.50,Yes,-,
Participant 1002,Student One,b@example.edu,Submitted,1.00,6.50,Yes,"Monday, 2 February 2026, 9:00 AM","- Good; see me,
soon"
Participant 1003,=1+1 Élève,c@example.edu,Submitted,,6.50,Yes,-,
Participant 1004,Student Four,d@example.edu,Submitted,2.50,6.50,Yes,-,Keep this
Participant 1005,Student Five,e@example.edu,Submitted,1.00,6.50,No,-,
Participant 1006,Student Six,f@example.edu,Submitted,3.50,6.50,Yes,-,
Participant 1007,Student Seven,g@example.edu,No submission,4.50,6.50,Yes,-,
"""  # noqa: E501
SHEETS = {"canvas": CANVAS, "moodle": MOODLE}
NAMES = ["Student One", "Student One", "=1+1 Élève", "Student Four", "Student Five", "Student Six"]


@pytest.fixture(scope="module")
def results(toy, tmp_path_factory):
    """Out of 13: 13, 9, 12, one unmarked, one protected, one unreadable and one stranger."""
    good, poor = {"why": "why = 'Good.'"}, {"why": "why = 'Poor.'", "even": "even = 'a'"}
    changes = [good, poor, good | {"even": "even = 'c'"}, {}, good]
    work = [*(as_bytes(answered(toy, **change)) for change in changes), b"%PDF"]
    people = [*zip(range(1001, 1007), NAMES, work, strict=True), (1099, "Stranger", work[0])]
    folders = {}
    for lms, pattern in {
        "canvas": "student_{0}_9{0}_toy.ipynb",
        "moodle": "{1}_{0}_assignsubmission_file/toy.ipynb",
    }.items():
        folder = tmp_path_factory.mktemp(lms)
        (folder / "download.zip").write_bytes(zipped({pattern.format(*p): p[2] for p in people}))
        run(*GRADE, toy.autograder, "download.zip", "--out", "results", cwd=folder)
        mark_all(folder / "results", {"Good.": ["Names the cause", "Is <b>clear"], "Poor.": []}.get)
        folders[lms] = folder / "results"
    return folders


def table(content):
    return list(csv.reader(io.StringIO(content, newline="")))


def exported(results, lms, folder, sheet=None, **options):
    (folder / "sheet.csv").write_bytes(sheet or SHEETS[lms].encode())
    done = nearmark.export(
        results[lms], folder / "out.csv", **{lms: folder / "sheet.csv"}, **options
    )
    return table(done.path.read_bytes().decode())


def test_canvas(results, tmp_path):
    (tmp_path / "gradebook.csv").write_text(CANVAS, "utf-8")
    said = run(
        "export", results["canvas"], "--canvas", "gradebook.csv", "--out", "up.csv", cwd=tmp_path
    )
    assert table((tmp_path / "up.csv").read_bytes().decode()) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Toy (501)"],
        ["    Points Possible", "", "", "", "", "6.5"],
        ["One, Student", "1001", "s01", "student01", "A", "6.5"],
        ["One, Student", "1002", "s02", "student02", "A", "4.5"],
        ["'=1+1, Élève", "1003", "s03", "student03", "B", "6"],
    ]
    for listed in (
        "No row in the LMS's file (1):\n  student_1099",
        "await marking (see --autograded-only) (1):\n  student_1004",
        "in the column 'Toy (501)'",
        "Excused (1):\n  student_1005",
        "Not graded (1):\n  student_1006",
        "No submission (1):\n  Seven, Student",
    ):
        assert listed in said
    automatic = exported(results, "canvas", tmp_path, autograded_only=True)
    assert [row[-1] for row in automatic[2:]] == ["6.5", "5.85", "5.85", "6.5"]


def test_moodle(results, tmp_path):
    header, *filled = exported(results, "moodle", tmp_path)
    given = table(MOODLE)
    assert header == given[0]
    for row, before, grade in zip(filled, given[1:4], ("6.5", "4.5", "6"), strict=True):
        assert row == [before[0], before[1].replace("=", "'="), *before[2:4], grade, *before[5:]]


def test_moodle_in_another_language_and_with_a_team(results, tmp_path):
    german = MOODLE.replace(",Grade,Maximum Grade", ",Bewertung,Bestwertung").replace(
        "Participant ", "Teilnehmer/in"
    )
    german = german.replace("Feedback comments", "Feedback als Kommentar")
    with pytest.raises(nearmark.NearmarkError, match="name that column with --column"):
        exported(results, "moodle", tmp_path, german.encode())
    filled = exported(results, "moodle", tmp_path, german.encode(), column="Bewertung")
    assert [row[4] for row in filled] == ["Bewertung", "6.5", "4.5", "6"]
    assert (filled[2][-1], filled[3][1]) == ("- Good; see me,\nsoon", "'=1+1 Élève")

    # "Stranger" is now a team, whose number is also that of a participant outside it.
    teams = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n"
    teams += "Participant 1099,A,Other,,10,-\n"
    teams += "Participant 1,B,Stranger,,10,-\nParticipant 2,C,Stranger,,10,-"
    filled = exported(results, "moodle", tmp_path, teams.encode())
    assert [(row[1], row[3]) for row in filled[1:]] == [("B", "10"), ("C", "10")]


def resaved(text, delimiter=",", cell=str, above=(), encoding="utf-8", header=str):
    first, *rest = table(text)
    rows = [
        *above,
        list(map(header, first)),
        *([*map(cell, row), ""] for row in rest),
        [""] * 9,
        [],
    ]
    csv.writer(buffer := io.StringIO(), delimiter=delimiter).writerows(rows)
    return buffer.getvalue().encode(encoding)


@pytest.mark.parametrize("lms", SHEETS)
@pytest.mark.parametrize(
    "habit",
    [
        {"encoding": "utf-8-sig"},
        {"delimiter": ";", "cell": lambda text: text.replace("6.50", "6,50")},
        {"delimiter": "\t", "cell": lambda text: text.replace("6.50", "6.50E+00")},
        {"above": [["Grades, term 1"], []]},
        {"header": lambda text: f" {text.upper()} "},
    ],
    ids=["BOM", "semicolons and decimal commas", "tabs", "a title", "capitals"],
)
def test_a_sheet_saved_by_a_spreadsheet_gives_the_same_grades(results, tmp_path, lms, habit):
    def grades(rows):
        return [(row[0], row[1], row[4 if lms == "moodle" else -1]) for row in rows[1:]]

    rough = exported(results, lms, tmp_path, resaved(SHEETS[lms], **habit))
    clean = exported(results, lms, tmp_path)
    assert grades(rough) == grades(clean)
    assert rough[0][0] == clean[0][0]


@pytest.mark.parametrize(
    ("lms", "sheet", "said"),
    [
        ("canvas", CANVAS.encode("cp1252"), "not UTF-8"),
        ("canvas", MOODLE.encode(), "no header row with Canvas's ID and Section"),
        ("canvas", CANVAS.replace("Toy", "Toys").encode(), r"--column.*Essay \(500\); Toys"),
        ("canvas", CANVAS.replace("6.50", '"1,000"').encode(), "read in two ways"),
        ("canvas", CANVAS.replace("1001", "1.00E+03").encode(), "not a Canvas ID"),
        ("canvas", CANVAS.replace('"One, Student"', "One, Student").encode(), "more cells"),
        ("moodle", MOODLE.replace("6.50", "Pass").encode(), "not a number"),
        ("moodle", MOODLE.replace("Last modified (grade)", "When").encode(), "no 'Last modified"),
    ],
    ids=range(8),
)
def test_an_unclear_sheet_is_refused_with_the_cause(results, tmp_path, lms, sheet, said):
    with pytest.raises(nearmark.NearmarkError, match=said):
        exported(results, lms, tmp_path, sheet)
    assert not (tmp_path / "out.csv").exists()


def test_the_download_is_never_overwritten_and_ids_do_not_cross_lmss(results, tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text(CANVAS, "utf-8")
    with pytest.raises(nearmark.NearmarkError, match="another name"):
        nearmark.export(results["canvas"], sheet, canvas=sheet)
    assert nearmark.export(results["moodle"], tmp_path / "out.csv", canvas=sheet).written == 0


def test_the_feedback_zip_for_moodle(results, tmp_path):
    run("export", results["moodle"], "--moodle-feedback", "--out", tmp_path / "feedback.zip")
    archive = zipfile.ZipFile(tmp_path / "feedback.zip")
    pages = {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}
    assert {tuple(name.split("_")[2:]) for name in archive.namelist()} == {
        ("assignsubmission", "file", "feedback.html")
    }
    assert "<b>13</b> / 13" in pages["1001"]
    assert "<b>9</b> / 13" in pages["1002"]


def test_one_table_across_assignments(results, tmp_path):
    run("export", results["canvas"], results["canvas"], "--out", tmp_path / "all.csv")
    header, *rows = table((tmp_path / "all.csv").read_text("utf-8"))
    assert header == ["student", "toy (of 13)", "toy (of 13)", "notes"]
    assert [row[1:3] for row in rows[:4]] == [["13", "13"], ["9", "9"], ["12", "12"], ["", ""]]
    assert "awaiting marking" in rows[3][3]

    # Moodle's numbers differ between assignments, so two students with one name cannot be joined.
    nearmark.export([results["moodle"]] * 2, tmp_path / "all.csv")
    rows = table((tmp_path / "all.csv").read_text("utf-8"))
    assert [row[1:3] for row in rows if row[0] == "Student One_1002"] == [["9", ""], ["", "9"]]
    assert ["'=1+1 Élève_1003", "12", "12", ""] in rows
