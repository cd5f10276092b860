"""The marking server: who may use it, and what it will not lose."""

import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

import nearmark
from nearmark.marking.similarity import similar_together
from support.commands import SANDBOX, rows
from support.marking import change, post
from support.toy import FULL, answered, save

CAUSE = "Names the cause"


@pytest.fixture
def grade(toy, tmp_path):
    def grade(**notebooks):
        for student, notebook in notebooks.items():
            save(notebook, tmp_path / f"in/{student}.ipynb")
        return nearmark.grade(
            toy.autograder, tmp_path / "in", tmp_path / "out", sandbox=SANDBOX
        ).out

    return grade


def test_only_the_token_from_the_page_itself_is_admitted(toy, grade):
    with nearmark.marking_page(grade(student01=answered(toy))) as url:
        address = urlsplit(url).netloc
        listening = [c.laddr.ip for c in psutil.Process().net_connections() if c.status == "LISTEN"]
        assert listening == ["127.0.0.1"]
        assert post(url, "overview", {"Origin": f"http://{address}"})[0] == 200
        for headers in (
            {"X-Nearmark-Token": ""},
            {"X-Nearmark-Token": "guéss"},
            {"Origin": "http://example.org"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Host": "example.org", "Origin": "http://example.org"},
        ):
            assert post(url, "overview", headers)[0] == 403
        for action, body in (("refresh", {}), ("answers", {"question": "nope"}), ("mark", {})):
            assert post(url, action, **body)[0] == 400
        connection = HTTPConnection(address)
        connection.request("GET", "/")
        assert connection.getresponse().status == 403
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(url).port))


def test_a_mark_is_refused_if_the_answer_changed_while_it_was_shown(toy, grade):
    out = grade(student01=answered(toy))
    with nearmark.marking_page(out) as url:
        listed = post(url, "answers", question="why")[1]
        assert "student01" not in str(listed)
        grade(student01=answered(toy, why="why = 'Something else.'"))
        changes = [change(listed["answers"][0], [CAUSE])]
        assert post(url, "mark", question="why", changes=changes)[0] == 409
    assert rows(out)["student01"]["why"] == ""


def test_an_override_needs_a_reason_and_lapses_with_the_answer(toy, grade):
    out = grade(student01=answered(toy, even="even = 'a'"))
    with nearmark.marking_page(out) as url:
        [row] = [
            r for r in post(url, "scores", student="student01")[1]["rows"] if r["id"] == "even"
        ]

        def override(points, reason):
            return post(
                url, "override", student="student01", shown=row, points=points, reason=reason
            )

        assert override(0.5, " ") == (422, "Give a reason. The student will see it.")
        assert override(2, "Generous") == (422, "The score must be from 0 to 1.")
        assert override(0.5, "Unclear prompt")[1]["total"] == FULL - 0.5
        assert override(1, "From a stale tab")[0] == 409
    assert (
        rows(grade(student01=answered(toy, even="even = 'a'", last=["1"])))["student01"]["even"]
        == "0.5"
    )
    row = rows(grade(student01=answered(toy)))["student01"]
    assert row["even"] == "1"
    assert "even has changed, and is no longer overridden" in row["status"]


def test_an_answer_that_never_ran_is_not_taken_for_a_blank(toy, grade):
    in_text = answered(toy, why="why = ...")
    in_text["cells"].insert(-3, {"cell_type": "markdown", "source": "I wrote it here."})
    broken, blank = (
        answered(toy, why="why = 'It's broken.'"),
        answered(toy, why='why = r"""\n\n"""'),
    )
    with nearmark.marking_page(grade(a=in_text, b=broken, c=blank)) as url:
        texts = [answer["text"] for answer in post(url, "answers", question="why")[1]["answers"]]
    assert sorted(texts) == ["", "I wrote it here.", "why = 'It's broken.'"]
    assert texts[-1] == ""


def test_similar_answers_are_neighbours():
    topics = ["rent is in dollars so it dominates", "the vote overfits noise", "use more folds"]
    texts = [f"{topics[n % 3]} number{n}" for n in range(30)] + ["?"]
    order = similar_together(texts)
    assert sorted(order) == list(range(31))
    met = [n % 3 for n in order if n < 30]
    assert sum(a != b for a, b in zip(met, met[1:] + met[-1:], strict=True)) == 2
