"""Turn a question's Markdown into HTML or terminal text. HTML in the source stays text."""

import base64
import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from nearmark.quizzes import maths
from nearmark.quizzes.instances import Instance

MAX_IMAGE_MB = 5
IMAGE_TYPES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg"}

_parser = MarkdownIt("commonmark", {"html": False, "xhtmlOut": True}).enable("table")
# So that "$5 or $10" is not a formula.
dollarmath_plugin(_parser, allow_space=False, allow_digits=False, double_inline=True)


@dataclass(frozen=True)
class Image:
    content: bytes
    type: str

    def data_url(self) -> str:
        return f"data:image/{self.type};base64,{base64.b64encode(self.content).decode()}"


@dataclass(frozen=True)
class Markup:
    """Renders one instance. Each destination has its own way with formulas and images."""

    instance: Instance
    formula: Callable[[str, bool], str] = maths.mathml
    image_url: Callable[[Image], str] = Image.data_url

    def html(self, text: str) -> str:
        tokens = self._tokens(text, self.formula, "html_inline")
        for token in _walk(tokens):
            if token.type == "image":
                token.attrs["src"] = self.image_url(self._image(token))
        return str(_parser.renderer.render(tokens, _parser.options, {})).strip()

    def phrase(self, text: str) -> str:
        """HTML without a paragraph around it, if it is just one."""
        rendered = self.html(text)
        single = rendered.count("<p>") == 1 and rendered.startswith("<p>")
        return rendered[3:-4] if single and rendered.endswith("</p>") else rendered

    def terminal(self, text: str) -> list[Token]:
        tokens = self._tokens(text, lambda latex, _: maths.plain(latex), "text")
        for token in _walk(tokens):
            if token.type == "image":
                token.type, token.content, token.children = "text", f"[Figure: {_alt(token)}]", None
        return tokens

    def _tokens(self, text: str, formula: Callable[[str, bool], str], kind: str) -> list[Token]:
        tokens = []
        for token in _parser.parse(text):
            if token.type.startswith("math_block"):
                inline = Token("inline", "", 0, children=[token])
                tokens += [
                    Token("paragraph_open", "p", 1),
                    inline,
                    Token("paragraph_close", "p", -1),
                ]
            else:
                tokens.append(token)
        for token in _walk(tokens):
            if token.type.startswith("math_"):
                try:
                    token.content = formula(token.content.strip(), token.type != "math_inline")
                except maths.MathsError as error:
                    raise self.instance.item.error(f"{error}.", "Mend its LaTeX.") from error
                token.type = kind
        return tokens

    def _image(self, token: Token) -> Image:
        item, source = self.instance.item, unquote(str(token.attrs["src"]))
        if not token.content.strip():
            raise item.error("an image has no alt text.", "Describe it: `![what it shows](...)`.")
        if source == "figure" and "figure" in item.code:
            return Image(self.instance.figure(), "png")
        path = item.file.parent / source
        if path.is_file() and path.stat().st_size <= MAX_IMAGE_MB * 2**20:
            content = path.read_bytes()
            for signature, type in IMAGE_TYPES.items():
                if content.startswith(signature):
                    return Image(content, type)
        fix = f"Name a PNG or JPEG file of up to {MAX_IMAGE_MB} MB, or add a `python figure` block."
        raise item.error(f"there is no image {source!r} to show.", fix)


def delimited(latex: str, display: bool) -> str:
    """A formula for a site that runs MathJax."""
    maths.mathml(latex)  # to refuse what the other destinations refuse
    return (r"\[{}\]" if display else r"\({}\)").format(html.escape(latex))


def _walk(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if token.type != "image":
            yield from _walk(token.children or [])


def _alt(image: Token) -> str:
    """The words of the alt text, without the marks of code and formulas."""
    return " ".join(re.sub(r"(?<!\\)[$`]|\\", "", image.content).split())


def _render_image(_self: Any, tokens: list[Token], index: int, *_: Any) -> str:
    """The stock rule drops code and formulas from the alt text."""
    source, alt = html.escape(str(tokens[index].attrs["src"])), html.escape(_alt(tokens[index]))
    return f'<img src="{source}" alt="{alt}" />'


_parser.add_render_rule("image", _render_image)
