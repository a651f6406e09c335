"""Reading an uploaded picture within limits, and keeping one as a battlefield's background."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO

from PIL import ExifTags, Image, ImageOps

from encounters.models import Campaign, Picture
from rules.errors import Refused
from rules.model.state import Battlefield

MOST_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 64_000_000
FORMATS = {"PNG": "image/png", "JPEG": "image/jpeg", "MPO": "image/jpeg", "WEBP": "image/webp"}
# Reading a picture takes 4 bytes a pixel for a PNG, up to 8 for a progressive JPEG and 16 for a
# WebP, and turning one takes more. With these millions of pixels none takes over 260 MB.
MOST_MEGAPIXELS = {"progressive JPEG": 32, "WebP": 15}
MOST_MEGAPIXELS_TURNED = 9
TURNED = "one that must be turned upright"
JPEG_SCAN, JPEG_END = b"\xff\xda", b"\xff\xd9"

one_at_a_time = threading.Lock()  # so that the memory of several does not add up


def checked(campaign: Campaign, data: bytes, *, stored: bool = False) -> Picture:
    """An unsaved picture, judged by its content and not its name; or `Refused`."""
    data, kind, width, height = prepared(data, stored=stored)
    return Picture(campaign=campaign, content_type=kind, data=data, width=width, height=height)


def prepared(data: bytes, *, stored: bool = True) -> tuple[bytes, str, int, int]:
    """The file to store, with its content type and its upright width and height.

    One that is already `stored`, here or in an export, may be from before the limits on memory.
    Past them it is kept as it is, and only its structure is checked.
    """
    with opened(data) as image, one_at_a_time:
        kind, (width, height) = FORMATS[str(image.format)], image.size
        too_large, turning = past_limit(image, MOST_MEGAPIXELS), _browsers_may_disagree(image)
        too_large_to_turn = turning and _more_than(MOST_MEGAPIXELS_TURNED, image, TURNED)
        if not stored and (refusal := too_large or too_large_to_turn):
            raise Refused(refusal)
        if _orientation(image) in range(5, 9):
            width, height = height, width
        if too_large:
            _check_ending(image, data)
        elif turning and not too_large_to_turn:
            data = _encoded(ImageOps.exif_transpose(image), kind.removeprefix("image/"))
        else:
            image.draft(None, (1, 1))  # a JPEG is shrunk while it is read
            image.load()  # all of it, to find a file that is cut short
        return data, kind, width, height


def past_limit(image: Image.Image, most_megapixels: Mapping[str, int]) -> str:
    """Why the picture has too many pixels for one of its kind, if it has."""
    jpeg = "progressive JPEG" if image.info.get("progressive") else "JPEG"
    kind = {"PNG": "PNG", "WEBP": "WebP"}.get(str(image.format), jpeg)
    most = most_megapixels.get(kind)
    return _more_than(most, image, f"a {kind}") if most else ""


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    """The picture with only its header read. Whatever fails in reading the rest is `Refused`."""
    if len(data) > MOST_BYTES:
        raise Refused("That file is larger than 10 MB.")
    try:
        with Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        raise Refused("That picture has more than 64 million pixels.") from None
    except (OSError, SyntaxError, ValueError):
        raise Refused("That file is not a whole PNG, JPEG or WebP picture.") from None


def _more_than(megapixels: int, image: Image.Image, kind: str) -> str:
    if image.width * image.height <= megapixels * 1_000_000:
        return ""
    return (
        f"That picture is {image.width:,} by {image.height:,}, and {kind} can have "
        f"{megapixels} million pixels. Save a smaller one."
    )


def _check_ending(image: Image.Image, data: bytes) -> None:
    """A WebP that is cut short does not even open."""
    if image.format in ("JPEG", "MPO") and data.rfind(JPEG_END) < data.rfind(JPEG_SCAN):
        raise ValueError("Its last scan has no end.")


def _orientation(image: Image.Image) -> object:
    return image.getexif().get(ExifTags.Base.Orientation)


def _browsers_may_disagree(image: Image.Image) -> bool:
    """Every browser obeys the rotation in a JPEG's EXIF data. Only some obey any other."""
    if _orientation(image) not in range(2, 9):
        return False
    in_exif = Image.Exif()  # `getexif` also takes a rotation from the XMP data
    in_exif.load(image.info.get("exif", b""))
    return image.format not in ("JPEG", "MPO") or ExifTags.Base.Orientation not in in_exif


def _encoded(upright: Image.Image, image_format: str) -> bytes:
    """With no EXIF or XMP data, and within the limit, which an import will hold it to again."""
    colours = upright.info.get("icc_profile")
    for quality in (90, 70, 40):
        file = BytesIO()
        upright.save(file, image_format, quality=quality, icc_profile=colours, exif=b"", xmp=b"")
        if file.tell() <= MOST_BYTES:
            return file.getvalue()
    raise Refused("Turned upright, that picture is larger than 10 MB. Save a smaller one.")


def battlefield_on(picture: Picture, yards_wide: float) -> Battlefield:
    yards_high = round(yards_wide * picture.height / picture.width, 2)
    return Battlefield(picture.slug, yards_wide, yards_high)
