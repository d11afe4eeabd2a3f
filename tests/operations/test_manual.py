"""The page of settings and limits keeps up with the code."""

import re

from citrusy.clock import DAY, HOUR, MINUTE
from citrusy.features.access.statements import MAX_TOKENS
from citrusy.features.blocks.blocks import MAX_BLOCKS
from citrusy.features.boards.public_pages import MAX_EVENT_STREAMS
from citrusy.features.challenges import challenges
from citrusy.features.identities.links import MAX_IDENTITIES
from citrusy.features.leagues import membership
from citrusy.features.words.pasted import MAX_WORDS
from citrusy.features.words.routes import MAX_WORD_LIST_BYTES
from citrusy.http import downloads, requests
from citrusy.server import protocol
from citrusy.settings import Settings
from citrusy.settings.rates import RATES
from tests.support.manual import manual, table

WINDOWS = {
    0: "at once",
    MINUTE: "a minute",
    10 * MINUTE: "in 10 minutes",
    HOUR: "an hour",
    DAY: "a day",
}


def test_the_settings_table_gives_every_setting_and_its_default(monkeypatch):
    listed = {name.strip("`"): default for name, default, _ in table("settings", "Settings")}
    assert set(listed) == {f"CITRUSY_{name.upper()}" for name in Settings.model_fields}
    for name, default in listed.items():
        monkeypatch.setenv(name, default.strip("`") if default.startswith("`") else "")
    defaults = {name: field.default for name, field in Settings.model_fields.items()}
    assert dict(Settings()) == defaults


def test_the_rate_table_gives_every_rate():
    listed = {row[0]: row[3] for row in table("settings", "Rates")}
    assert listed == {f"`{r.id}`": f"{r.most:,} {WINDOWS[r.window]}" for r in RATES.values()}


def test_the_example_of_named_limits_is_accepted():
    example = re.search(r'CITRUSY_RATE_LIMITS="(.*)"', manual("settings"))[1]
    assert Settings(rate_limits=example).rate_limits["sign_ups"] == 2000


def test_the_size_table_gives_the_true_limits():
    listed = {what: most for what, most, _ in table("settings", "Sizes and numbers")}
    true = {
        "A request's body, chunked or not": f"{requests.MAX_BODY_BYTES // 1024} KiB",
        "The body that replaces the word list": f"{MAX_WORD_LIST_BYTES // 2**20} MiB",
        "A request's URL and headers together": f"{protocol.MAX_HEAD_BYTES // 1024} KiB",
        "The time to send a request": f"{protocol.REQUEST_SECONDS} s",
        "Event streams of a worker": f"{MAX_EVENT_STREAMS:,}",
        "Downloads of records and exports on a worker": f"{downloads.MAX_DOWNLOADS}",
        "Of those, from one address": f"{downloads.MAX_DOWNLOADS_BY_ADDRESS}",
        "The time to read a download from the database": (
            f"{downloads.READING_SECONDS // 60} minutes"
        ),
        "Members of a league": f"{membership.MAX_MEMBERS}",
        "Leagues of a player": f"{membership.MAX_LEAGUES}",
        "Open challenges that a player made": f"{challenges.MAX_OPEN_CHALLENGES}",
        "Identities of a player": f"{MAX_IDENTITIES}",
        "Players whom a player blocks": f"{MAX_BLOCKS}",
        "Tokens of a player": f"{MAX_TOKENS}",
        "Words in the word list": f"{MAX_WORDS:,}",
    }
    assert {what: listed[what] for what in true} == true
