"""What staff look at: players by name, their games, and the top of a day."""

from typing import NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Query, columns
from citrusy.db.session import Session
from citrusy.features.boards.statements import BY_TOTAL
from citrusy.features.boards.tables import entries
from citrusy.features.games.statements import GameRow
from citrusy.features.games.tables import games
from citrusy.features.leagues.tables import leagues
from citrusy.features.players.statements import Player, ref_columns, with_ref
from citrusy.features.players.tables import name_words, players
from citrusy.features.players.views import PlayerRef

_BY_NAME_START = Query(
    sa.select(*columns(players, Player._fields))
    .where(
        players.c.spelling_key >= sa.bindparam("first"),
        players.c.spelling_key < sa.bindparam("beyond"),
    )
    .order_by(players.c.spelling_key)
    .limit(sa.bindparam("limit")),
    Player,
)


async def players_by_name_start(session: Session, spelling_key: str, limit: int) -> list[Player]:
    beyond = spelling_key + chr(0x10FFFF)
    return await session.all(_BY_NAME_START, first=spelling_key, beyond=beyond, limit=limit)


_words_found = (
    sa.select(name_words.c.player_id)
    .where(
        name_words.c.search_key >= sa.bindparam("first"),
        name_words.c.search_key < sa.bindparam("beyond"),
    )
    .order_by(name_words.c.search_key)
    .limit(sa.bindparam("limit"))
)
_BY_WORD_START = Query(
    sa.select(*columns(players, Player._fields))
    .where(players.c.id.in_(_words_found))
    .order_by(players.c.spelling_key),
    Player,
)


async def players_by_word_start(session: Session, search_key: str, limit: int) -> list[Player]:
    beyond = search_key + chr(0x10FFFF)
    return await session.all(_BY_WORD_START, first=search_key, beyond=beyond, limit=limit)


def _names_after(table: sa.Table) -> Query[tuple[str, str]]:
    some = sa.select(table.c.id, table.c.name).where(table.c.id > sa.bindparam("id"))
    return Query(some.order_by(table.c.id).limit(sa.bindparam("limit")), lambda *row: row)


_PLAYER_NAMES, _LEAGUE_NAMES = _names_after(players), _names_after(leagues)


async def player_names(session: Session, after_id: str, limit: int) -> list[tuple[str, str]]:
    return await session.all(_PLAYER_NAMES, id=after_id, limit=limit)


async def league_names(session: Session, after_id: str, limit: int) -> list[tuple[str, str]]:
    return await session.all(_LEAGUE_NAMES, id=after_id, limit=limit)


_GAMES_OF = Query(
    sa.select(*columns(games, GameRow._fields))
    .where(games.c.player_id == sa.bindparam("player_id"), games.c.contest_id.is_not(None))
    .order_by(games.c.started_at.desc(), games.c.id.desc())
    .limit(sa.bindparam("limit")),
    GameRow,
)


async def contest_games_of(session: Session, player_id: str, limit: int) -> list[GameRow]:
    """Newest first."""
    return await session.all(_GAMES_OF, player_id=player_id, limit=limit)


class Leader(NamedTuple):
    player: PlayerRef
    score: int
    game_id: str
    started_at: Instant
    finished_at: Instant


_LEADERS = Query(
    sa.select(
        *ref_columns(entries.c.player_id),
        -entries.c.negated_score,
        entries.c.game_id,
        sa.select(games.c.started_at).where(games.c.id == entries.c.game_id).scalar_subquery(),
        entries.c.finished_at,
    )
    .where(BY_TOTAL.on_this_board)
    .order_by(*BY_TOTAL.key)
    .limit(sa.bindparam("limit")),
    with_ref(Leader),
)


async def leaders(session: Session, contest_id: str, limit: int) -> list[Leader]:
    return await session.all(_LEADERS, board=contest_id, limit=limit)
