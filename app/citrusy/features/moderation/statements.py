"""What staff look at: players by name, their games, and the top of a day."""

from typing import NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Query, columns
from citrusy.db.session import Session
from citrusy.features.boards.statements import BY_TOTAL
from citrusy.features.boards.tables import entries
from citrusy.features.contests.tables import contests
from citrusy.features.games.tables import games
from citrusy.features.players.statements import Player, ref_columns, with_ref
from citrusy.features.players.tables import players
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


class ContestGame(NamedTuple):
    """A game in a contest, without its moves."""

    id: str
    mode: str
    variant: str
    score: int | None
    ranked: bool | int
    started_at: Instant
    finished_at: Instant | None
    voided_at: Instant | None
    date: str | None


_contest_games = sa.select(*columns(games, ContestGame._fields[:-1]), contests.c.date).join(
    contests, contests.c.id == games.c.contest_id
)

_GAMES_OF = Query(
    _contest_games.where(games.c.player_id == sa.bindparam("player_id"))
    .order_by(games.c.started_at.desc(), games.c.id.desc())
    .limit(sa.bindparam("limit")),
    ContestGame,
)


async def contest_games_of(session: Session, player_id: str, limit: int) -> list[ContestGame]:
    """Newest first."""
    return await session.all(_GAMES_OF, player_id=player_id, limit=limit)


_GAME = Query(_contest_games.where(games.c.id == sa.bindparam("id")), ContestGame)


async def contest_game(session: Session, game_id: str) -> ContestGame | None:
    return await session.first(_GAME, id=game_id)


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
