"""Seeds, and the shuffle, which gives the same deal for ever and in any language."""

import unicodedata
from hashlib import sha256

from citrusy.engine.cards import CARD_IDS
from citrusy.engine.errors import SeedError

MAX_SEED_LENGTH = 64
_WRONG_LENGTH = f"A seed has 1 to {MAX_SEED_LENGTH} characters."


def canonical_seed(seed: str | int) -> str:
    """The form in which a seed is hashed, stored and shown.

    >>> canonical_seed(" Lemon "), canonical_seed(42)
    ('lemon', '42')
    """
    if isinstance(seed, bool) or not isinstance(seed, str | int):
        raise SeedError("A seed is text or a whole number.")
    if isinstance(seed, int) and abs(seed) >= 10**MAX_SEED_LENGTH:
        raise SeedError(_WRONG_LENGTH)
    text = unicodedata.normalize("NFC", str(seed).strip().lower())
    if not 1 <= len(text) <= MAX_SEED_LENGTH:
        raise SeedError(_WRONG_LENGTH)
    if not text.isprintable() and any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise SeedError("A seed cannot hold control characters or lone surrogates.")
    return text


def shuffle(seed: str | int) -> tuple[int, ...]:
    """All 18 card numbers, sorted by the SHA-256 of `<canonical seed>:<number>`."""
    prefix = canonical_seed(seed).encode()
    return tuple(sorted(CARD_IDS, key=lambda card: sha256(b"%b:%d" % (prefix, card)).digest()))
