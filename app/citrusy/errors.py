"""Every refusal that Citrusy makes. A class here is all that a new error code needs."""

import os
import sys
from typing import ClassVar

STATUS_OF = {"internal_error": 500}
"""The HTTP status of each code."""


def this_user() -> str:
    """For a refusal of access. In a container, only the number means anything to the host."""
    return "this user" if sys.platform == "win32" else f"user id {os.geteuid()}"


class CitrusyError(Exception):
    """A failure that the user can act on. Its text is one line that says how."""

    code: ClassVar[str] = "internal_error"

    def __init_subclass__(cls, code: str | None = None, status: int = 500) -> None:
        if code is not None:
            cls.code = code
            STATUS_OF[code] = status


class MalformedJson(CitrusyError, code="malformed_json", status=400):
    """The body is not JSON."""


class InvalidCursor(CitrusyError, code="invalid_cursor", status=400):
    """The cursor is damaged, or belongs to another list."""


class Unauthorized(CitrusyError, code="unauthorized", status=401):
    """The token is missing, wrong or signed out."""


class Forbidden(CitrusyError, code="forbidden", status=403):
    """The caller may see the thing, but not change it."""


class Banned(CitrusyError, code="banned", status=403):
    """A banned player may only export, erase and sign out."""


class StillSecret(CitrusyError, code="still_secret", status=403):
    """The answer would show the seed of a contest that is not final."""


class HintNotAllowed(CitrusyError, code="hint_not_allowed", status=403):
    """Contest games have no hints."""


class NotFound(CitrusyError, code="not_found", status=404):
    """The thing does not exist, or the caller may not see it."""


class MethodNotAllowed(CitrusyError, code="method_not_allowed", status=405):
    """The path exists, but not with this method."""


class CardAlreadyPlayed(CitrusyError, code="card_already_played", status=409):
    """The card was placed somewhere else."""


class GameFinished(CitrusyError, code="game_finished", status=409):
    """The game is over."""


class StaleTurn(CitrusyError, code="stale_turn", status=409):
    """The move was meant for another turn."""


class GameNotFinished(CitrusyError, code="game_not_finished", status=409):
    """This needs a finished game."""


class NameTaken(CitrusyError, code="name_taken", status=409):
    """Another player has this name, or one that looks like it."""


class ContestClosed(CitrusyError, code="contest_closed", status=409):
    """It is too late to start a ranked game."""


class LeagueFull(CitrusyError, code="league_full", status=409):
    """The league has no free seat."""


class LimitReached(CitrusyError, code="limit_reached", status=409):
    """The player has as many of these as one may."""


class UnsupportedRules(CitrusyError, code="unsupported_rules", status=409):
    """The game was dealt under a version of the rules that this server does not have."""


class TooLarge(CitrusyError, code="too_large", status=413):
    """The body or the headers are too long."""


class InvalidCode(CitrusyError, code="invalid_code", status=422):
    """The recovery code or invite code is wrong."""


class NameLocked(CitrusyError, code="name_locked", status=403):
    """Staff have locked the player's name."""


class Blocked(CitrusyError, code="blocked", status=403):
    """The league's owner has blocked the player."""


class SignUpClosed(CitrusyError, code="sign_up_closed", status=403):
    """Players come only from a provider or a backend."""


class IdentityTaken(CitrusyError, code="identity_taken", status=409):
    """The identity belongs to another player."""


class AlreadyPlayed(CitrusyError, code="already_played", status=409):
    """One of the player's identities has had its try in this contest."""


class AlreadyHandled(CitrusyError, code="already_handled", status=409):
    """Someone on the staff has closed the report already."""


class NameNotAllowed(CitrusyError, code="name_not_allowed", status=422):
    """The name holds a word from the site's list."""


class InvalidIdentity(CitrusyError, code="invalid_identity", status=422):
    """The ID token or the passkey is not accepted."""


class IdempotencyKeyReused(CitrusyError, code="idempotency_key_reused", status=422):
    """The key was first sent with another request."""


class InvalidRequest(CitrusyError, code="invalid_request", status=422):
    """One field or parameter is wrong; `reason` is a short word for the way it is."""

    def __init__(self, field: str, message: str, reason: str = "invalid") -> None:
        super().__init__(f"{field}: {message}")
        self.field = field
        self.message = message
        self.reason = reason


class TryLater(CitrusyError):
    """The same request may succeed after `retry_after` seconds."""

    def __init__(self, message: str, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RateLimited(TryLater, code="rate_limited", status=429):
    """The caller has asked too often."""


class Unavailable(TryLater, code="unavailable", status=503):
    """The server cannot do it just now."""


MOVE_CODES = (
    "card_not_in_hand",
    "no_overlap",
    "covers_squirrel",
    "too_many_clashes",
    "squirrel_required",
    "squirrel_not_needed",
)
"""The codes of the engine's `IllegalMove`."""

STATUS_OF |= dict.fromkeys(MOVE_CODES, 422)
