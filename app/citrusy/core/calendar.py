"""Days and longer periods in the server's time zone, and the names of their boards."""

import re
from calendar import monthrange
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from citrusy.clock import SECOND, Clock, Instant, to_instant
from citrusy.errors import InvalidRequest

ONE_DAY = timedelta(days=1)

_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_WEEK_OR_MONTH = re.compile(r"(\d{4})-(W?)(\d\d)", re.ASCII)


class Period(NamedTuple):
    name: str
    last_day: date

    def board(self, variant: str) -> str:
        """A day's board and its contest have the same name."""
        return f"{self.name}:{variant}"


ALL_TIME = Period("all-time", date.max)


@lru_cache(maxsize=4)
def day_period(day: date) -> Period:
    return Period(day.isoformat(), day)


def week_of(day: date) -> Period:
    year, week, weekday = day.isocalendar()
    return Period(f"{year:04}-W{week:02}", day + timedelta(days=7 - weekday))


def month_of(day: date) -> Period:
    last_day = day.replace(day=monthrange(day.year, day.month)[1])
    return Period(f"{day.year:04}-{day.month:02}", last_day)


@lru_cache(maxsize=1)  # every watcher of a board asks, every second
def _date_in(zone: ZoneInfo, second: int) -> date:
    return datetime.fromtimestamp(second, zone).date()


class Calendar:
    """No day exists until `first_date` has been read from the database."""

    def __init__(self, clock: Clock, timezone: str, first_date: date = date.max) -> None:
        self._clock = clock
        self.zone = ZoneInfo(timezone)
        self.first_date = first_date
        self.first_date_read_at: Instant = 0

    def today(self) -> date:
        return _date_in(self.zone, self._clock() // SECOND)

    def date_of(self, time: Instant) -> date:
        return datetime.fromtimestamp(time // SECOND, self.zone).date()

    def exists(self, day: date) -> bool:
        return self.first_date <= day <= self.today()

    def months(self) -> list[Period]:
        """From this one back to that of day 1."""
        months = [month_of(self.today())]
        while (first_day := months[-1].last_day.replace(day=1)) > self.first_date:
            months.append(month_of(first_day - ONE_DAY))
        return months

    def start_of(self, day: date) -> Instant:
        """Local midnight or, where a clock change skips it, the first moment after."""
        return to_instant(datetime.combine(day, time(), self.zone))

    def read_date(self, text: str, field: str = "date") -> date:
        if day := self._named_day(text):
            return day
        raise InvalidRequest(field, "Use today, yesterday, or a date such as 2026-12-25.")

    def read_days(self, first: str | None, last: str, *, usual: int, most: int) -> list[date]:
        """Those that exist, oldest first. Without `first`, it goes `usual` days back."""
        first_day = None if first is None else self.read_date(first, "from")
        end = self.read_date(last, "to").toordinal()
        start = first_day.toordinal() if first_day else end - usual + 1
        if not 0 <= end - start < most:
            message = f"Give 1 to {most} days, with `from` no later than `to`."
            raise InvalidRequest("from", message, "range")
        return list(filter(self.exists, map(date.fromordinal, range(max(start, 1), end + 1))))

    def read_period(self, text: str) -> Period:
        if day := self._named_day(text):
            return day_period(day)
        if period := self._longer_period(text):
            return period
        raise InvalidRequest(
            "period",
            "Use today, yesterday, this-week, last-week, this-month, last-month, all-time, "
            "or a day, ISO week or month such as 2026-12-25, 2026-W52 or 2026-12.",
        )

    def _named_day(self, text: str) -> date | None:
        match text:
            case "today":
                return self.today()
            case "yesterday":
                return self.today() - ONE_DAY
        try:
            return date.fromisoformat(text) if _DATE.fullmatch(text) else None
        except ValueError:
            return None

    def _longer_period(self, text: str) -> Period | None:
        match text:
            case "this-week":
                return week_of(self.today())
            case "last-week":
                return week_of(self.today() - 7 * ONE_DAY)
            case "last-month":
                return month_of(self.today().replace(day=1) - ONE_DAY)
            case "this-month":
                return month_of(self.today())
            case "all-time":
                return ALL_TIME
        if not (found := _WEEK_OR_MONTH.fullmatch(text)):
            return None
        year, is_week, number = int(found[1]), found[2], int(found[3])
        try:
            if is_week:
                return week_of(date.fromisocalendar(year, number, 1))
            return month_of(date(year, number, 1))
        except (ValueError, OverflowError):
            return None
