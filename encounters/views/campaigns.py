"""The home page, and a GM's campaigns."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters import access, copies, play
from encounters.accounts import has_a_gm
from encounters.broadcast import changing
from encounters.fights import running_fight
from encounters.forms.people import CodeForm, NewCampaignForm
from encounters.frontends import FRONTENDS
from encounters.keys import new_secret
from encounters.models import Campaign, Step
from encounters.views.confirming import confirm_deleting
from rules.catalogue import RULESETS, default_options
from rules.commands import SetOptions


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _home(request, NewCampaignForm())


@require_POST
@login_required(redirect_field_name=None)  # signing in must not lead back to a POST-only address
def create(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST)
    if not form.is_valid():
        return _home(request, form)
    assert isinstance(request.user, User)
    campaign = Campaign(owner=request.user, name=form.cleaned_data["name"])
    campaign.options = default_options(form.cleaned_data["ruleset"])
    campaign.save()
    return redirect("gm:campaign", campaign.slug)


@require_safe
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = access.owned(request, slug)
    fight = running_fight(campaign)
    begun = Exists(Step.objects.filter(encounter=OuterRef("pk")))
    context = {
        "campaign": campaign,
        "rules": RULESETS[campaign.options.ruleset].name,
        "characters": campaign.characters.select_related("seat"),
        "encounters": campaign.encounters.annotate(begun=begun),
        "running": fight.encounter if fight else None,
    }
    return render(request, "campaigns/overview.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def options(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = access.owned(request, slug)
    form = FRONTENDS[campaign.options.ruleset].options(request.POST or None, campaign)
    if not form.is_valid():
        return render(request, "campaigns/options.html", {"campaign": campaign, "form": form})
    with changing(campaign) as campaign:
        campaign.name, campaign.options = form.cleaned_data["name"], form.options()
        campaign.save()
        if (fight := running_fight(campaign)) and fight.state.options != campaign.options:
            play.submit(campaign, new_secret(), lambda _: SetOptions(campaign.options))
    messages.success(request, "The options are saved.")
    return redirect("gm:campaign", slug)


@require_POST
@transaction.atomic
def copy(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect("gm:campaign", copies.of_campaign(access.owned(request, slug)).slug)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = access.owned(request, slug)
    if request.method != "POST":
        lost = "Its characters, encounters, fights and players’ seats go with it."
        return confirm_deleting(request, campaign, campaign.name, lost)
    with changing(campaign) as campaign:
        campaign.delete()
    return redirect("home")


def _home(request: HttpRequest, form: NewCampaignForm) -> HttpResponse:
    context = {
        "campaigns": Campaign.objects.filter(owner=request.user.pk),
        "form": form,
        "code_form": CodeForm(),
        "seats": access.seats_held(request.COOKIES),
        "has_a_gm": has_a_gm(),
    }
    return render(request, "home.html", context)
