"""Nearmark: write, check and grade notebook assignments, on Otter."""

import lazy_loader

# The API is listed in __init__.pyi. Each name loads on first use, so each command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
