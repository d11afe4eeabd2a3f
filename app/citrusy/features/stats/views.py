"""Views of the site's stats."""

from dataclasses import dataclass
from datetime import date as Date  # noqa: N812


@dataclass(slots=True)
class DayStats:
    """`started` and `finished` count the day's ranked games of both variants.

    `players` finished one, and `back_next_day` and `back_next_week` are those of them who also
    finished one a day and seven days later: null until that day has begun. Only results that stand
    on a board count as finished.
    """

    date: Date
    sign_ups: int
    started: int
    finished: int
    players: int
    back_next_day: int | None
    back_next_week: int | None


@dataclass(slots=True)
class SiteStats:
    days: list[DayStats]
