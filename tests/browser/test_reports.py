"""The demo's report and feedback pages, in a browser."""

import pytest

from support.browsing import violations


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", ["report.html", "feedback/student29.html"])
def test_a_page_needs_nothing_else_and_fits_a_phone(page, demo, name, scheme):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(url := (demo / "results" / name).as_uri())
    assert requests == [url]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert violations(page) == []
