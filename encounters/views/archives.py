"""Taking a whole campaign out as one file, and bringing one in."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from encounters import access
from encounters.archives import reading, writing
from encounters.views.downloads import attachment
from rules.refused import Refused


@require_safe
def export(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = access.owned(request, slug)
    try:
        archive = writing.archive_of(campaign)
    except Refused as refusal:
        messages.error(request, refusal.sentence)
        return redirect("gm:campaign", slug)
    name = f"{slugify(campaign.name) or 'campaign'}-{timezone.now():%Y-%m-%d}.declareup.zip"
    return attachment(archive, name, "application/zip")


@require_POST
@login_required(redirect_field_name=None)  # signing in must not lead back to a POST-only address
def bring_in(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    try:
        if "archive" not in request.FILES:
            raise Refused("Choose the file of an exported campaign first.")
        campaign = reading.bring_in(request.FILES.getlist("archive")[0], request.user)
    except Refused as refusal:
        messages.error(request, refusal.sentence)
        return redirect("home")
    messages.success(request, f"“{campaign}” is imported. Its links are new: invite your players.")
    return redirect("gm:campaign", campaign.slug)
