"""Talk to the marking server as its page does."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import nearmark


def post(url, action, headers=(), **body):
    """The status, and the answer."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=30)
    token = {"X-Nearmark-Token": parts.query.removeprefix("token=")}
    connection.request("POST", f"/{action}", json.dumps(body), token | dict(headers))
    with connection.getresponse() as response:
        text = response.read().decode()
    return response.status, json.loads(text) if response.status == 200 else text


def change(answer, items, comment=""):
    mark = {"items": items, "comment": comment}
    return {
        "handle": answer["handle"],
        "basis": answer["basis"],
        "shown": answer["mark"],
        "mark": mark,
    }


def mark_all(results, items_for):
    """`items_for(text)` gives the rubric items that an answer meets, or None to skip it."""
    with nearmark.marking_page(results) as url:
        for question in post(url, "overview")[1]["questions"]:
            answers = post(url, "answers", question=question["id"])[1]["answers"]
            changes = [change(a, met) for a in answers if (met := items_for(a["text"])) is not None]
            assert post(url, "mark", question=question["id"], changes=changes)[0] == 200
