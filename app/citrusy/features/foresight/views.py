"""What staff are told of foresight."""

import datetime
from dataclasses import dataclass


@dataclass(slots=True)
class Foresight:
    """Whether a player's draws suited their earlier moves more often than chance allows.

    `evidence` is the running total over the ranked `games` that have been weighed, or 1 if there
    are none. A player is flagged when it reaches 100,000, and `flagged` is true until staff close
    that report. Games are weighed only once their contest is final.
    """

    evidence: float
    games: int
    flagged: bool


@dataclass(slots=True)
class WeighedGame:
    """One game's own `evidence`, and the player's running `total` after it.

    `date` is null in a challenge.
    """

    game_id: str
    date: datetime.date | None
    variant: str
    evidence: float
    total: float
