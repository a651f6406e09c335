"""Taking a whole campaign out as one file, and bringing one in."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from encounters.archives import background, reading, writing
from encounters.archives.layout import MEGABYTE
from encounters.archives.unpacking import Archive
from encounters.auth import access
from encounters.models import Campaign, Import
from encounters.views.downloads import attachment
from rules.errors import Refused

MOST_AT_ONCE = 2 * MEGABYTE  # unpacked; a larger file is imported in the background
CUT_OFF = "The import stopped when the server did, so nothing was imported. Choose the file again."


@require_safe
def export(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = access.owned(request, slug)
    try:
        archive = writing.archive_of(campaign)
    except Refused as refusal:
        messages.error(request, refusal.sentence)
        return redirect("gm:campaign", slug)
    stem = f"{slugify(campaign.name) or 'campaign'}-{timezone.now():%Y-%m-%d}"
    if warning := writing.damage_warning(archive):
        # A download leaves the page as it is, so the name says it now and the next page says what.
        messages.error(request, warning)
        stem += "-damaged"
    name = f"{stem}.declareup.zip"
    return attachment(archive, name, "application/zip")


@require_POST
@login_required(redirect_field_name=None)  # signing in must not lead back to a POST-only address
def bring_in(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    try:
        if "archive" not in request.FILES:
            raise Refused("Choose the file of an exported campaign first.")
        upload = request.FILES.getlist("archive")[0]
        if Archive(upload).size > MOST_AT_ONCE:
            job = background.start(upload, upload.name or "", request.user)
            return redirect("import-progress", job.slug)
        return _imported(request, reading.bring_in(upload, request.user))
    except Refused as refusal:
        return _refused(request, refusal.sentence)


@require_safe
def progress(request: HttpRequest, job: str) -> HttpResponse:
    """The page of a large import, which asks for its bar again until it is sent on."""
    found = get_object_or_404(Import, slug=job, owner=request.user.pk)
    if "line" in request.GET:  # for the home page, which must not be sent anywhere
        return render(request, "archives/line.html", {"job": found})
    polling = bool(HtmxDetails(request))
    if found.running:
        page = "archives/bar.html" if polling else "archives/progress.html"
        return render(request, page, {"job": found, "title": "Importing"})
    Import.objects.filter(pk=found.pk).update(told=True)
    if found.campaign:
        onward = _imported(request, found.campaign)
    else:
        onward = _refused(request, found.refusal or CUT_OFF)
    return HttpResponseClientRedirect(onward["Location"]) if polling else onward


def _imported(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    messages.success(request, f"“{campaign}” is imported. Its links are new: invite your players.")
    return redirect("gm:campaign", campaign.slug)


def _refused(request: HttpRequest, sentence: str) -> HttpResponse:
    messages.error(request, sentence)
    return redirect("home")
