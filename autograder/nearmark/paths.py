"""How the API takes a path."""

from os import PathLike

StrPath = str | PathLike[str]
