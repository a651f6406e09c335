"""Laying out the battlefield, and serving its picture."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from encounters.auth import access
from encounters.auth.access import Role, Visit
from encounters.campaigns import pictures
from encounters.fights import history, play
from encounters.fights.current import Fight
from encounters.forms.fields import Number, Tick
from encounters.models import Picture
from encounters.views.replies import check_fight, command, done, request_key
from rules.errors import Refused
from rules.model.commands import SetBattlefield
from rules.model.state import Battlefield

USUAL_WIDTH = 40


class BattlefieldForm(forms.Form):
    picture = forms.FileField(
        label="Background picture",
        required=False,
        help_text="PNG, JPEG or WebP, up to 10 MB and 64 million pixels (32 for a progressive "
        "JPEG, 15 for a WebP). Everybody sees all of it.",
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
    )
    width = Number("Its width in yards", 5, 2000)
    bare = Tick("No picture")

    def __init__(self, visit: Visit, *args: Any) -> None:
        """It starts from the battlefield that is laid out, or else the one that was put away."""
        super().__init__(*args)
        self.campaign, self.now = visit.campaign, visit.fight.state.battlefield
        self.last = self.now or history.battlefield_put_away(visit.fight.step) or Battlefield()
        self.initial = {"width": int(self.last.width) or USUAL_WIDTH}
        if not self.last.picture:
            del self.fields["bare"]

    def clean_picture(self) -> Picture | None:
        upload = self.cleaned_data["picture"]
        if upload is None:
            return self.campaign.pictures.filter(slug=self.last.picture).first()
        try:
            return pictures.checked(self.campaign, upload.read(pictures.MOST_BYTES + 1))
        except Refused as refusal:
            raise forms.ValidationError(refusal.sentence) from None

    def battlefield(self) -> Battlefield:
        picture = self.cleaned_data["picture"]
        if picture is None or self.cleaned_data.get("bare"):
            return Battlefield()
        if picture.pk is None:
            picture.save()
        return pictures.battlefield_on(picture, self.cleaned_data["width"])


@require_safe
def dialog(request: HttpRequest, role: Role, slug: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    return _dialog(request, visit, BattlefieldForm(visit), 200)


@command
def lay_out(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = BattlefieldForm(visit, request.POST, request.FILES)
    putting_away = "put-away" in request.POST
    if not putting_away and not form.is_valid():
        return _dialog(request, visit, form, 422)

    def decide(fight: Fight) -> SetBattlefield:
        check_fight(request, fight)
        return SetBattlefield(None if putting_away else form.battlefield())

    play.submit(visit.campaign, request_key(request), decide)
    return done()


@require_safe
def picture(request: HttpRequest, role: Role, slug: str, name: str) -> HttpResponse:
    """Serve only the current battlefield's picture. Any other could give away a later scene."""
    visit = access.visit(request, role, slug)
    now = visit.fight.state.battlefield
    if now is None or now.picture != name:
        raise Http404
    found = get_object_or_404(visit.campaign.pictures, slug=name)
    response = HttpResponse(bytes(found.data), content_type=found.content_type)
    response["Cache-Control"] = "private, max-age=86400"
    return response


def _dialog(request: HttpRequest, visit: Visit, form: BattlefieldForm, status: int) -> HttpResponse:
    context = {"form": form, "fight": visit.fight.encounter.slug}
    return render(request, "dialogs/battlefield.html", context, status=status)
