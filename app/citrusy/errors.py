"""Every refusal that Citrusy makes, each with the stable `code` that clients see."""

from typing import ClassVar


class CitrusyError(Exception):
    """A failure that the user can act on. Its text is one line that says how."""

    code: ClassVar[str] = "internal_error"


class MalformedJson(CitrusyError):
    code = "malformed_json"


class InvalidCursor(CitrusyError):
    code = "invalid_cursor"


class Unauthorized(CitrusyError):
    code = "unauthorized"


class Forbidden(CitrusyError):
    code = "forbidden"


class Banned(CitrusyError):
    code = "banned"


class StillSecret(CitrusyError):
    code = "still_secret"


class HintNotAllowed(CitrusyError):
    code = "hint_not_allowed"


class NotFound(CitrusyError):
    code = "not_found"


class CardAlreadyPlayed(CitrusyError):
    code = "card_already_played"


class GameFinished(CitrusyError):
    code = "game_finished"


class StaleTurn(CitrusyError):
    code = "stale_turn"


class GameNotFinished(CitrusyError):
    code = "game_not_finished"


class NameTaken(CitrusyError):
    code = "name_taken"


class ContestClosed(CitrusyError):
    code = "contest_closed"


class LeagueFull(CitrusyError):
    code = "league_full"


class LimitReached(CitrusyError):
    code = "limit_reached"


class TooLarge(CitrusyError):
    code = "too_large"


class InvalidCode(CitrusyError):
    code = "invalid_code"


class InvalidRequest(CitrusyError):
    """One field or parameter is wrong; `reason` is a short word for the way it is."""

    code = "invalid_request"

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


class RateLimited(TryLater):
    code = "rate_limited"


class Unavailable(TryLater):
    code = "unavailable"
