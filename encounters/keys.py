"""Random names. Nothing that a browser sees is a counter, from whose gaps it could learn."""

import hashlib
import secrets

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
CODE_LENGTH = 6
FORM_KEY = "form_key"  # the hidden field that names a form as it was drawn


def new_slug() -> str:
    """A name for an address or an element. It is no secret."""
    return _letters(10).lower()


def slug_from(text: str) -> str:
    """As `new_slug`, but every process makes the same one."""
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def new_secret() -> str:
    return secrets.token_hex(16)


def new_code() -> str:
    """A join code, short enough to read out."""
    return _letters(CODE_LENGTH)


def _letters(length: int) -> str:
    """The digits of one random number: asking the system for each letter is slow."""
    base = len(CODE_LETTERS)
    number = secrets.randbelow(base**length)
    return "".join(CODE_LETTERS[number // base**place % base] for place in range(length))
