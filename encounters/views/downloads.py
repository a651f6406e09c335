"""A response that the browser saves as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def attachment(content: bytes | str, filename: str, kind: str) -> HttpResponse:
    disposition = content_disposition_header(True, filename) or "attachment"
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})
