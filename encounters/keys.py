"""Random names. Nothing that a browser sees is a counter, from whose gaps it could learn."""

import secrets

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
CODE_LENGTH = 6


def new_slug() -> str:
    """A name for an address or an element. It is no secret."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(10)).lower()


def new_secret() -> str:
    return secrets.token_hex(16)


def new_code() -> str:
    """A join code, short enough to read out."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
