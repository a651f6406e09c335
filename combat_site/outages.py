"""What a request becomes while the database is away."""

import logging

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)

NOT_SAVED = "Not saved: the database is not answering. Press it again; it will count once."
NOT_SHOWN = "The database is not answering. Try again in a moment."


class ExplainOutage(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database failed a request: %s", " ".join(str(error).split()))
        if pool := getattr(connection, "pool", None):
            # Left alone, the pool finds its dead connections one by one, with a pause after each.
            pool.check()
        sentence = NOT_SAVED if request.method == "POST" else NOT_SHOWN
        response = HttpResponse(sentence, "text/plain; charset=utf-8", 503)
        response["Retry-After"] = "1"
        return response
