"""What any page becomes when it meets a row that a newer version stored."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.middleware import HtmxDetails

from encounters.views.replies import notice
from rules.saving import TooNew


class ExplainTooNew(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooNew):
            return None
        if HtmxDetails(request):
            return notice(error, 422)
        return render(request, "too_new.html", status=409)
