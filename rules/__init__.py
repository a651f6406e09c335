"""The game itself: pure Python, with no Django, clock, I/O or global randomness."""

__all__: list[str] = []
