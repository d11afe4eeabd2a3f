"""The random strings: ids, tokens, seeds, and the codes that people type."""

import hashlib
import re
import secrets
import unicodedata
from urllib.parse import unquote

from citrusy.errors import InvalidCode

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # Crockford's: no i, l, o or u
_ID = re.compile(f"[{_ALPHABET}]{{20}}")
_MISREADINGS = str.maketrans("ilo", "110")
_CODE_GROUP = 5
_RECOVERY_CODE_LENGTH = 20
_INVITE_CODE_LENGTH = 10
_IN_A_LINK = re.compile(r"/join/([\w-]+)")
_IN_A_SENTENCE = re.compile(r"(?<![\w-])\w{5}(?:-\w{5})+(?![\w-])")


def _random(length: int) -> str:
    return "".join(_ALPHABET[byte % 32] for byte in secrets.token_bytes(length))


def new_id() -> str:
    """100 bits, so that knowing an id can be the right to use it."""
    return _random(20)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_token() -> str:
    return f"ctr_{_random(40)}"


def new_staff_key() -> str:
    return f"cts_{_random(40)}"


def new_seed() -> str:
    return secrets.token_hex(16)


def new_recovery_code() -> str:
    return _grouped(_random(_RECOVERY_CODE_LENGTH))


def new_invite_code() -> str:
    return _grouped(_random(_INVITE_CODE_LENGTH))


def read_recovery_code(typed: str) -> str:
    """The code as we wrote it. What cannot be one is refused here, and so is no guess."""
    return _read_code(typed, _RECOVERY_CODE_LENGTH, "A recovery code")


def read_invite_code(typed: str) -> str:
    """As `read_recovery_code`. The whole link or message that a member shared will do."""
    return _read_code(typed, _INVITE_CODE_LENGTH, "An invite code")


def _read_code(typed: str, length: int, what: str) -> str:
    text = unicodedata.normalize("NFKC", unquote(typed)).lower()
    for found in (*_IN_A_LINK.findall(text), text, *reversed(_IN_A_SENTENCE.findall(text))):
        code = "".join(filter(str.isalnum, found)).translate(_MISREADINGS)
        if len(code) == length and all(char in _ALPHABET for char in code):
            return _grouped(code)
    shape = _grouped("x" * length)
    raise InvalidCode(f"{what} has {length} letters and digits, as in {shape}. Check it.")


def digest(secret: str) -> bytes:
    """A fast hash is enough: these secrets are random, and far too long to try out."""
    return hashlib.sha256(secret.encode()).digest()


def _grouped(code: str) -> str:
    return "-".join(code[i : i + _CODE_GROUP] for i in range(0, len(code), _CODE_GROUP)).upper()
