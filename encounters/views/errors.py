"""Error pages that have code behind them. `404.html` and `500.html` need none."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def forged(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403.html", status=403)
