"""GM accounts, and the printed links that lead to them."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.urls import reverse

from encounters.models import EntryLink

DEMO_USERNAME = "Demo GM"  # the space keeps it from anybody who signs up


def has_a_gm() -> bool:
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def first_gm_link() -> str:
    """The path of the one-time link, for as long as there is no GM."""
    if has_a_gm():
        return ""
    link = EntryLink.objects.filter(user=None).first() or EntryLink.objects.create()
    return reverse("first-gm", args=[link.secret])


def demo_gm() -> tuple[User, EntryLink]:
    """An account with no password, which only its link signs in."""
    user = User.objects.filter(username=DEMO_USERNAME).first()
    user = user or User.objects.create_user(DEMO_USERNAME)
    return user, EntryLink.objects.get_or_create(user=user)[0]
