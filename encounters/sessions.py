"""Django's own sessions and sign-in, with their two reads written out as in `statements`."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from encounters.statements import by_key, first_row


def stored_session(session_key: str) -> str | None:
    """Its signed data, unless it has ended."""
    asking = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
    row = first_row(asking, session_key, connection.ops.adapt_datetimefield_value(timezone.now()))
    return row[0] if row else None


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = stored_session(self.session_key or "")
        return super().load() if stored is None else self.decode(stored)


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = by_key(User, user_id, "id", "password", "username", "is_active")
        return user if user and self.user_can_authenticate(user) else None
