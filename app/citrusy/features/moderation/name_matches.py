"""The names in use that the word list would refuse. Every name has to be read for that."""

import asyncio

from citrusy.core import cursors
from citrusy.core.context import Context
from citrusy.features.leagues.views import LeagueRef
from citrusy.features.moderation import statements, views
from citrusy.features.players.views import PlayerRef
from citrusy.features.words.words import forbidden

NAMES_FOR_A_PAGE = 50_000

_SCOPE = "word matches"
_AT_ONCE = 200
_LEAGUES, _PLAYERS = 0, 1
_NO_ID = "0" * 20


async def page(context: Context, limit: int, cursor: str | None) -> views.WordMatches:
    """Leagues come first, since they are few."""
    unwanted = await forbidden(context)
    start = (
        cursors.read_cursor(_SCOPE, cursor)
        if cursor
        else cursors.Cursor(False, _LEAGUES, 0, _NO_ID)
    )
    kind, last_id, read = start.number, start.id, 0
    found: list[views.WordMatch] = []
    while kind in (_LEAGUES, _PLAYERS):
        names = statements.league_names if kind == _LEAGUES else statements.player_names
        batch = await names(context.db, last_id, _AT_ONCE)
        for id_, name in batch:
            matches = unwanted.stands_in(name)
            if (matches and len(found) == limit) or read == NAMES_FOR_A_PAGE:
                following = cursors.Cursor(False, kind, 0, last_id)
                return views.WordMatches(found, cursors.write_cursor(_SCOPE, following))
            if matches and kind == _LEAGUES:
                found.append(views.WordMatch(None, LeagueRef(id_, name)))
            elif matches:
                found.append(views.WordMatch(PlayerRef(id_, name), None))
            last_id, read = id_, read + 1
        if len(batch) < _AT_ONCE:
            kind, last_id = kind + 1, _NO_ID
        await asyncio.sleep(0)  # SQLite's reads never give way to a request by themselves
    return views.WordMatches(found, None)
