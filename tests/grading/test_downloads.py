"""What an LMS gives, and what students put in their zips and folders."""

import io
import json
import random
import stat
import zipfile

import nbconvert
import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nearmark
from nearmark.intake.lms import owners
from support.commands import SANDBOX, feedback, rows
from support.downloads import as_bytes, write_tree, zipped
from support.toy import FULL, answered, code

RIGHT, SLIP = str(FULL), str(FULL - 1)
GRADESCOPE_INDEX = """---
submission_101:
  :submitters:
  - :name: Student One
    :sid: '007'
    :email: student01@example.edu
  :created_at: 2026-02-01 10:00:00.000000000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess {score: 1}
submission_102:
  :submitters:
  - {":name": Student One, ":sid": , ":email": student02@example.edu}
  - {":name": Student Three, ":sid": '3'}
submission_103:
  :submitters:
  - {":name": Student Four, ":sid": '4'}
"""


@pytest.fixture(scope="module")
def made(toy):
    return {
        "right": as_bytes(answered(toy)),
        "slip": as_bytes(answered(toy, even="even = 'a'")),
        "untouched": (toy.student / "toy.ipynb").read_bytes(),
    }


def graded(toy, folder, *paths):
    nearmark.grade(toy.autograder, paths, folder / "out", sandbox=SANDBOX)
    return rows(folder / "out")


def column(table, *names):
    return {
        student: " ".join(row[name] for name in names).strip() for student, row in table.items()
    }


def test_a_canvas_download(toy, made, tmp_path):
    otter_zip = zipped({"toy.ipynb": made["right"], "__zip_filename__": b"x"})
    files = {
        "onestudent_1001_90501_toy.ipynb": made["right"],
        "onestudent_LATE_1002_90502_toy-1.ipynb": made["slip"],
        "élève_2_1003_90503_toy_2027_10_04T20_20_59_228301.zip": otter_zip,
        "élève_2_1004_90504_2027_101_toy.ipynb": made["slip"],
        "fivestudent_1005_90505_report.pdf": b"%PDF",
        "fivestudent_1005_90506_toy.ipynb": made["untouched"],
        "fivestudent_LATE_1005_90507_final.ipynb": made["right"],
        "sixstudent_1006_text.html": b"<p>See my email.</p>",
        "LATE_anon_aB3xZ_90508_toy.ipynb": made["right"],
    }
    (tmp_path / "submissions.zip").write_bytes(zipped(files))
    table = graded(toy, tmp_path, tmp_path / "submissions.zip")
    assert column(table, "lms_id", "total", "late") == {
        "anon_aB3xZ": f"aB3xZ {RIGHT} late",
        "fivestudent_1005": f"1005 {RIGHT} late",
        "onestudent_1001": f"1001 {RIGHT}",
        "onestudent_1002": f"1002 {SLIP} late",
        "sixstudent_1006": "1006",
        "élève_2_1003": f"1003 {RIGHT}",
        "élève_2_1004": f"1004 {SLIP}",
    }
    assert "final.ipynb, the most finished" in table["fivestudent_1005"]["status"]
    assert "not used: fivestudent_1005_90505_report.pdf" in table["fivestudent_1005"]["status"]
    assert "an HTML page" in table["sixstudent_1006"]["status"]

    assert graded(toy, tmp_path, write_tree(tmp_path / "unzipped", files)) == table
    renamed = write_tree(tmp_path / "later", {"married_1001_90600_toy.ipynb": made["slip"]})
    assert column(graded(toy, tmp_path, renamed), "total") == column(table, "total") | {
        "onestudent_1001": SLIP
    }


@pytest.mark.parametrize("joint", ["/", "_/", "_"], ids=["folders", "before 4.1", "flat"])
def test_a_moodle_download(toy, made, tmp_path, joint):
    files = {
        f"Student One_42_assignsubmission_file{joint}toy.ipynb": made["right"],
        f"Student One_43_assignsubmission_file{joint}toy.ipynb": made["slip"],
        f"Student One_43_assignsubmission_onlinetext{joint}onlinetext.html": b"<p>Hello</p>",
        f"Participant_44_assignsubmission_file{joint}my_work.zip": zipped(
            {"a/t.ipynb": made["right"]}
        ),
        f"Default group_assignsubmission_file{joint}toy.ipynb": made["slip"],
    }
    (tmp_path / "course.zip").write_bytes(zipped(files))
    assert column(graded(toy, tmp_path, tmp_path / "course.zip"), "lms_id", "total") == {
        "Default group": SLIP,
        "Participant_44": f"44 {RIGHT}",
        "Student One_42": f"42 {RIGHT}",
        "Student One_43": f"43 {SLIP}",
    }


def test_a_gradescope_export_in_a_folder(toy, made, tmp_path):
    files = {
        "submission_metadata.yml": GRADESCOPE_INDEX.encode(),
        "submission_101/toy.ipynb": made["right"],
        "submission_102/toy.ipynb": made["slip"],
        "submission_999/toy.ipynb": made["slip"],
    }
    export = zipped({f"assignment_7_export/{name}": content for name, content in files.items()})
    table = graded(toy, tmp_path, write_tree(tmp_path / "in", {"export.zip": export}))
    assert column(table, "lms_id", "total") == {
        "export-submission_999": SLIP,
        "Student Four_4": "4",
        "Student One_007": f"007 {RIGHT}",
        "Student One_student02@example.edu": f"student02@example.edu {SLIP}",
        "Student Three_3": f"3 {SLIP}",
    }


def exported(content, exporter):
    return exporter().from_notebook_node(nbformat.reads(content.decode(), 4))[0].encode()


def with_link():
    entry = zipfile.ZipInfo("toy.ipynb")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({entry: b"../plain.ipynb"})


def oversized():
    """It claims to unpack to 3 GB."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("toy.ipynb", b"{}")
        archive.filelist[0].file_size = 3 * 2**30
    return buffer.getvalue()


def test_zips_and_folders_as_students_make_them(toy, made, tmp_path):
    right, slip, untouched = made.values()
    pickle = b"cos\nmkdir\n(S'%s'\ntR." % bytes(tmp_path / "unpickled")
    needs_data = as_bytes(answered(toy, width="assert note == 'given'\nwidth = 23"))
    scratch = json.dumps({"cells": [code("1 + 1")]}).encode()
    statements = "\n".join(
        c["source"] for c in answered(toy, first=["1 / 0"])["cells"][1:] if "outputs" in c
    )
    full_marks = {
        "hw1 (1).ipynb": right,
        "hw1-1.IPYNB": right,
        "jupyter.py": exported(right, nbconvert.PythonExporter),
        "colab.py": statements.encode(),
        "otter.zip": zipped({"toy.ipynb": right, ".OTTER_LOG": pickle, "__zip_filename__": b"x"}),
        "mac.zip": zipped(
            {
                "toy/": b"",
                "toy/toy.ipynb": right,
                "toy/.ipynb_checkpoints/toy-checkpoint.ipynb": slip,
                "__MACOSX/toy/._toy.ipynb": b"\0",
            }
        ),
        "windows.zip": zipped({"toy\\toy.ipynb": right}),
        "twice.zip": zipped({"inner.zip": zipped({"toy.ipynb": right})}),
        "copy/toy.ipynb": untouched,
        "copy/toy-Copy1.ipynb": right,
        "renamed/toy.ipynb": untouched,
        "renamed/mine.ipynb": right,
        "renamed/Untitled.ipynb": scratch,
        "own data/toy.ipynb": needs_data,
        "own data/data/note.txt": b"forged",
        "own data/tests/even.py": b"OK_FORMAT = False",
        "helper/toy.ipynb": as_bytes(answered(toy, width="from mine import width")),
        "helper/mine.py": b"width = 23",
    }
    refused = {
        "climbs.zip": (zipped({"../toy.ipynb": right}), "leads out of it"),
        "link.zip": (with_link(), "holds a link"),
        "bomb.zip": (oversized(), "unpacks to more than 1000 MB"),
        "crowd.zip": (zipped({str(n): b"" for n in range(20_001)}), "more than 20000 entries"),
        "deep.zip": (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}), "nested"),
        "broken.zip": (b"PK\3\4", "the zip is damaged"),
        "essay.zip": (zipped({"a.docx": b"", "b.pdf": b""}), "no notebook, only a.docx, b.pdf"),
        "scratch.ipynb": (scratch, "none of the questions"),
    }
    section = {"section/student01.ipynb": right, "section/student02.ipynb": untouched}
    section |= {"tree/a/toy.ipynb": slip, "tree/b/toy.ipynb": untouched, "Same.ipynb": slip}
    files = full_marks | {name: content for name, (content, _) in refused.items()} | section
    folder = write_tree(tmp_path / "in", files)
    (folder / "empty").mkdir()
    (folder / "linked").mkdir()
    (folder / "linked/toy.ipynb").symlink_to(folder / "hw1 (1).ipynb")
    table = graded(toy, tmp_path, folder, write_tree(tmp_path / "more", {"same.ipynb": right}))

    def student(name):
        return name.split("/")[0].rsplit(".")[0]

    assert column(table, "total") == {
        **{student(name): RIGHT for name in full_marks},
        **{student(name): "" for name in (*refused, "empty", "linked")},
        **{"section-student01": RIGHT, "section-student02": "0", "tree-a": SLIP, "tree-b": "0"},
        **{"Same (in)": SLIP, "same (more)": RIGHT},
    }
    for name, (_, cause) in refused.items():
        assert cause in table[student(name)]["status"]
    choice = "graded toy-Copy1.ipynb, the most finished, and not toy.ipynb"
    assert choice in table["copy"]["status"]
    assert choice in feedback(tmp_path / "out", "copy")
    assert table["mac"]["status"] == table["otter"]["status"] == "graded; awaiting marking: why"
    assert not (tmp_path / "unpickled").exists()


@pytest.mark.parametrize(
    "names",
    [
        [f"toy_2027_10_04T20_20_59_22830{n}.zip" for n in range(3)],
        ["hw_2027_101_a.ipynb", "hw_2027_102_b.ipynb"],
        ["hw_1_20231001_a.ipynb", "hw_1_20231002_b.ipynb", "hw_2_20231003_c.ipynb"],
        ["a_1_100_x.ipynb", "a_1_101_y.ipynb", "b_2_100_z.ipynb"],
    ],
)
def test_names_that_only_look_like_canvas_merge_nobody(names):
    assert owners(dict.fromkeys(names)) == {}


@given(st.lists(st.from_regex(r"[a-z]{1,3}(_?\d{1,4})?", fullmatch=True), min_size=2), st.data())
def test_canvas_ids_are_found_whatever_the_names(people, data):
    uploads = random.Random(0).sample(range(7_000_000, 7_100_000), len(people))
    endings = st.sampled_from(["toy.ipynb", "1_toy.ipynb", "2027_101_a.zip", "55_6666_7.py"])
    names = {"plain_99_7050000_toy.ipynb": "99"}
    for id, (person, upload) in enumerate(zip(people, uploads, strict=True), 5000):
        late = data.draw(st.sampled_from(["", "LATE_"]))
        names[f"{person}_{late}{id}_{upload}_{data.draw(endings)}"] = str(id)
    assert {name: who.id for name, [who] in owners(dict.fromkeys(names)).items()} == names


def test_scripts_and_modules_beside_notebooks(toy, made, tmp_path):
    right, slip, untouched = made.values()
    script = exported(right, nbconvert.PythonExporter)
    canvas = {
        "one_1001_5001_toy.ipynb": as_bytes(answered(toy, width="from helpers import width")),
        "one_1001_5002_helpers-1.py": b"width = 23",
        "two_1002_5003_toy.ipynb": untouched,
        "two_1002_5004_toy.py": script,
        "शर्मा_1003_5006_toy-1.ipynb": right,
        "शर्मा_1003_5005_toy.ipynb": slip,
    }
    mixed = {"student01.ipynb": slip, "student02.py": script, "notes.py": b"1"}
    write_tree(tmp_path, {"canvas.zip": zipped(canvas), "mixed.zip": zipped(mixed)})
    assert column(graded(toy, tmp_path, *tmp_path.glob("*.zip")), "total") == {
        **dict.fromkeys(("one_1001", "two_1002", "शर्मा_1003", "student02"), RIGHT),
        **{"student01": SLIP, "notes": ""},
    }


def test_the_first_download_does_not_undo_late_work(toy, made, tmp_path):
    first = write_tree(tmp_path / "first", {"one_1001_5001_toy.ipynb": made["slip"]})
    late = {"one_LATE_1001_6001_toy.ipynb": made["right"], "one_LATE_1001_6002_toy.pdf": b"%PDF"}
    (tmp_path / "late.zip").write_bytes(zipped(late))
    results = [
        graded(toy, tmp_path, download) for download in (first, tmp_path / "late.zip", first)
    ]
    assert [column(table, "total", "late") for table in results] == [
        {"one_1001": SLIP},
        *[{"one_1001": f"{RIGHT} late"}] * 2,
    ]


def test_a_path_inside_another_is_graded_once(toy, made, tmp_path):
    files = {"a.ipynb": made["right"], "b.ipynb": made["slip"]}
    write_tree(tmp_path / "in", files | {"late/c.ipynb": made["right"]})
    table = graded(toy, tmp_path, *(tmp_path / path for path in ("in", "in/a.ipynb", "in/late")))
    assert column(table, "total") == {"a": RIGHT, "b": SLIP, "c": RIGHT}
