"""Where days begin, and which zone a database keeps."""

from datetime import date, datetime

import pytest

from citrusy.clock import SECOND, to_instant
from citrusy.core.calendar import Calendar
from citrusy.settings import BadSetting, Settings
from tests.support import opened


@pytest.mark.parametrize(
    ("zone", "day", "begins"),
    [
        ("Asia/Kathmandu", "2027-01-01", "2026-12-31T18:15Z"),
        ("America/Havana", "2024-03-10", "2024-03-10T05:00Z"),  # midnight is skipped
        ("America/Havana", "2024-11-03", "2024-11-03T04:00Z"),  # midnight comes twice
        ("America/Santiago", "2024-04-07", "2024-04-07T04:00Z"),  # the hour before it does
    ],
)
def test_a_day_begins_at_its_first_moment(zone, day, begins):
    day, begins = date.fromisoformat(day), to_instant(datetime.fromisoformat(begins))
    before, after = (Calendar(lambda t=t: t, zone, day) for t in (begins - SECOND, begins))
    assert after.start_of(day) == begins
    assert before.today() < after.today() == day


def test_the_first_start_fixes_the_zone_and_day_one(database_url):
    def first_date(zone, now):
        settings, instant = Settings(timezone=zone), to_instant(datetime.fromisoformat(now))
        return str(opened.first_date(database_url, settings, lambda: instant))

    assert first_date("Europe/Prague", "2026-12-24T23:30Z") == "2026-12-25"
    with pytest.raises(BadSetting, match="Europe/Prague"):
        first_date("UTC", "2027-01-01T12:00Z")
    assert first_date("Europe/Prague", "2027-01-01T12:00Z") == "2026-12-25"


@pytest.mark.parametrize(
    ("today", "week", "month"),
    [
        ("2027-01-03", "2026-W52", "2026-12"),
        ("2027-01-04", "2026-W53", "2026-12"),
        ("2027-03-31", "2027-W12", "2027-02"),
    ],
)
def test_last_week_and_last_month(today, week, month):
    noon = to_instant(datetime.fromisoformat(f"{today}T12:00Z"))
    calendar = Calendar(lambda: noon, "UTC", date(2026, 1, 1))
    assert [calendar.read_period(text).name for text in ("last-week", "last-month")] == [
        week,
        month,
    ]
