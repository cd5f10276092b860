"""Use a page as people do."""

from axe_playwright_python.sync_playwright import Axe

FOCUSED = """() => {
    let element = document.activeElement;
    while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element === document.body ? "" : (element.closest("label") ?? element).textContent;
}"""


def press(page, text, key="Enter"):
    """Tab to the control that begins with this text, and press a key on it."""
    for _ in range(60):
        if page.evaluate(FOCUSED).startswith(text):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard cannot reach {text!r}")


def violations(page):
    found = Axe().run(page).response["violations"]
    return [
        (violation["id"], node["html"][:200]) for violation in found for node in violation["nodes"]
    ]


def draws_maths(formula):
    """Whether the browser lays a formula out as mathematics, and shows no LaTeX."""
    laid_out = formula.evaluate("math => getComputedStyle(math).display.includes('math')")
    return laid_out and formula.bounding_box()["width"] > 3 and "\\" not in formula.text_content()
