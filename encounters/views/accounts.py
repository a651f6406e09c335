"""Becoming the GM: the first account, the demo's link, and signing out."""

from django.contrib import auth
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.accounts import has_a_gm
from encounters.broadcast import changing
from encounters.models import Campaign, EntryLink


@require_http_methods(["GET", "HEAD", "POST"])
def first_gm(request: HttpRequest, secret: str) -> HttpResponse:
    links = EntryLink.objects.filter(secret=secret, user=None)
    if has_a_gm() or not links.exists():
        raise Http404
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    for field in form.fields.values():
        field.help_text = ""
    if not form.is_valid():
        return render(request, "accounts/first_gm.html", {"form": form})
    with transaction.atomic():
        # Two people may have the link open. The one who deletes it gets the account.
        get_object_or_404(links.select_for_update()).delete()
        auth.login(request, form.save())
    return redirect("home")


@require_safe
def demo(request: HttpRequest, secret: str, slug: str) -> HttpResponse:
    link = get_object_or_404(EntryLink, secret=secret, user__campaigns__slug=slug)
    auth.login(request, link.user)
    return redirect("gm:page", slug)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    campaigns = list(Campaign.objects.filter(owner=request.user.pk))
    auth.logout(request)
    for campaign in campaigns:
        with changing(campaign):
            pass  # the notice makes this browser's consoles find that they are signed out
    return redirect("home")
