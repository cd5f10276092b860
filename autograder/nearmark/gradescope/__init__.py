"""Grade on Gradescope: the zip that `nearmark build` writes, and what runs in its container."""
