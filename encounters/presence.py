"""Who is online, as one console has heard it. Seats say so when they come, go or are asked."""

import time

from rules.data import Data

FORGOTTEN_AFTER = 60  # seconds; more than two heartbeats, for a process that died without a word


class Attendance(Data, frozen=True):
    """Each player's name, and whether they are online."""

    players: tuple[tuple[str, bool], ...]


class Presence:
    def __init__(self) -> None:
        self._heard: dict[str, tuple[str, float]] = {}  # by socket: its seat, and when

    def hear(self, socket: str, seat: str, *, online: bool) -> None:
        if online:
            self._heard[socket] = (seat, time.monotonic())
        else:
            self._heard.pop(socket, None)

    def of(self, seats: dict[str, str]) -> Attendance:
        """`seats` are names by slug."""
        since = time.monotonic() - FORGOTTEN_AFTER
        self._heard = {socket: heard for socket, heard in self._heard.items() if heard[1] > since}
        online = {seat for seat, _ in self._heard.values()}
        return Attendance(tuple((name, slug in online) for slug, name in seats.items()))
