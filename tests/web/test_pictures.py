"""A picture is stored so that every browser shows it the same way up."""

from importlib import import_module
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from PIL import ExifTags, Image

from encounters.campaigns import pictures, portrait_files
from encounters.forms.portraits import PortraitForm
from encounters.models import Campaign
from encounters.views.battlefield import BattlefieldForm
from rules.errors import Refused

QUARTER_TURN = 6  # clockwise, so that the left side becomes the top
XMP = b'<x:xmpmeta><rdf:Description tiff:Orientation="6"/></x:xmpmeta>'


def white_on_the_left(image_format, **metadata):
    image, file = Image.new("RGB", (80, 40)), BytesIO()
    image.paste("white", (0, 0, 40, 40))
    image.save(file, image_format, **metadata)
    return file.getvalue()


def turned():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = QUARTER_TURN
    return exif


@pytest.mark.parametrize(
    ("image_format", "metadata"),
    [
        ("WEBP", {"exif": turned()}),
        ("WEBP", {"xmp": XMP}),
        ("PNG", {"exif": turned()}),
        ("JPEG", {"xmp": XMP}),
    ],
)
def test_a_rotation_that_some_browsers_ignore_is_applied_to_the_pixels(image_format, metadata):
    picture = pictures.checked(Campaign(), white_on_the_left(image_format, **metadata))
    stored = Image.open(BytesIO(picture.data))
    assert (stored.format, stored.size) == (image_format, (40, 80))
    assert (picture.width, picture.height) == stored.size
    assert ExifTags.Base.Orientation not in stored.getexif()
    assert [stored.convert("L").getpixel((20, y)) > 128 for y in (10, 70)] == [True, False]


@pytest.mark.parametrize(
    ("data", "size"),
    [
        (white_on_the_left("WEBP"), (80, 40)),
        (white_on_the_left("JPEG", exif=turned()), (40, 80)),
        (white_on_the_left("JPEG", exif=b"Exif\0\0garbled"), (80, 40)),
    ],
    ids=["upright", "a turned JPEG", "garbled EXIF"],
)
def test_any_other_picture_is_stored_as_it_came(data, size):
    picture = pictures.checked(Campaign(), data)
    assert (picture.data, (picture.width, picture.height)) == (data, size)


def test_the_upgrade_turns_pictures_that_were_already_stored(game):
    files = [white_on_the_left("WEBP", exif=turned()), white_on_the_left("WEBP"), b"damaged"]
    for data in files:
        game.campaign.pictures.create(data=data, width=40, height=80, content_type="image/webp")
    migration = import_module("encounters.migrations.0005_upright_pictures")
    migration.turn_upright(apps, SimpleNamespace(connection=connection))
    first, *others = (bytes(row.data) for row in game.campaign.pictures.order_by("pk"))
    assert (Image.open(BytesIO(first)).size, others) == ((40, 80), files[1:])


@pytest.mark.parametrize(
    ("image_format", "settings", "kind", "size"),
    [
        ("WEBP", {"method": 0}, "a WebP", (1001, 1000)),
        ("JPEG", {"progressive": True}, "a progressive JPEG", (1001, 1000)),
        ("PNG", {"exif": turned()}, "one that must be turned upright", (1000, 1001)),
    ],
)
def test_a_picture_that_takes_too_much_memory_is_refused_unless_it_is_already_stored(
    monkeypatch, image_format, settings, kind, size
):
    monkeypatch.setattr(pictures, "MOST_MEGAPIXELS", dict.fromkeys(pictures.MOST_MEGAPIXELS, 1))
    monkeypatch.setattr(pictures, "MOST_MEGAPIXELS_TURNED", 1)
    allowed, large = BytesIO(), BytesIO()
    Image.new("L", (1000, 1000)).save(allowed, image_format, **settings)
    Image.new("L", (1001, 1000)).save(large, image_format, **settings)
    assert pictures.checked(Campaign(), allowed.getvalue()).width == 1000
    with pytest.raises(Refused, match=f"1,001 by 1,000, and {kind} can have 1 million pixels"):
        pictures.checked(Campaign(), large.getvalue())
    kept = pictures.checked(Campaign(), large.getvalue(), stored=True)
    assert (kept.data, (kept.width, kept.height)) == (large.getvalue(), size)
    with pytest.raises(Refused, match="not a whole"):
        pictures.checked(Campaign(), large.getvalue()[:-60], stored=True)


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP"])
def test_a_picture_that_is_cut_short_is_refused(image_format):
    with pytest.raises(Refused, match="not a whole"):
        pictures.checked(Campaign(), white_on_the_left(image_format)[:-30])


@pytest.mark.parametrize(
    ("form", "reader"), [(BattlefieldForm, pictures), (PortraitForm, portrait_files)]
)
def test_a_form_for_a_picture_states_the_limits_on_its_pixels(form, reader):
    fewer = ", ".join(f"{most} for a {kind}" for kind, most in reader.MOST_MEGAPIXELS.items())
    limits = f"{pictures.MOST_PIXELS // 1_000_000} million pixels ({fewer})"
    assert limits in form.base_fields["picture"].help_text
