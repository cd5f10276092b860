"""The processes that run student code. They are never given a reference answer."""
