"""The site around the app: settings, ASGI, URLs and the `declareup` command."""

__all__: list[str] = []
