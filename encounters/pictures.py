"""A battlefield's background: checked to be a picture, and kept in the database."""

from io import BytesIO

from PIL import Image, ImageOps

from encounters.models import Campaign, Picture
from rules.refused import Refused
from rules.state import Battlefield

MOST_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 64_000_000
FORMATS = {"PNG": "image/png", "JPEG": "image/jpeg", "MPO": "image/jpeg", "WEBP": "image/webp"}


def checked(campaign: Campaign, data: bytes) -> Picture:
    """An unsaved picture, judged by its content and not its name; or `Refused`."""
    if len(data) > MOST_BYTES:
        raise Refused("That file is larger than 10 MB.")
    try:
        with Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            kind = FORMATS[str(image.format)]
            # This decodes all of it, and turns it as a browser will.
            width, height = ImageOps.exif_transpose(image).size
    except Image.DecompressionBombError:
        raise Refused("That picture has more than 64 million pixels.") from None
    except (OSError, SyntaxError, ValueError):
        raise Refused("That file is not a whole PNG, JPEG or WebP picture.") from None
    return Picture(campaign=campaign, content_type=kind, data=data, width=width, height=height)


def battlefield_on(picture: Picture, yards_wide: float) -> Battlefield:
    yards_high = round(yards_wide * picture.height / picture.width, 2)
    return Battlefield(picture.slug, yards_wide, yards_high)
