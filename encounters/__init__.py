"""The Django app: storage, access, pages and sockets around the rules."""

__all__: list[str] = []
