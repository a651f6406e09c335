"""The page that asks before something is deleted for good."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from encounters.models import Campaign


def confirm_deleting(
    request: HttpRequest, campaign: Campaign, name: str, lost: str
) -> HttpResponse:
    context = {"campaign": campaign, "name": name, "lost": lost}
    return render(request, "campaigns/delete.html", context)
