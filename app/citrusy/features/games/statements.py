"""Games. One row holds a whole game; the engine derives the rest from its seed and moves."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, columns, parameters
from citrusy.db.session import Session, Transaction
from citrusy.engine import Variant
from citrusy.features.access.statements import token_may_write
from citrusy.features.access.tables import tokens
from citrusy.features.boards.results import Result
from citrusy.features.boards.statements import BY_TOTAL
from citrusy.features.contests.statements import Contest
from citrusy.features.contests.tables import contests
from citrusy.features.games.tables import games, late_games
from citrusy.features.players.statements import Player
from citrusy.features.players.tables import players


class GameRow(NamedTuple):
    id: str
    player_id: str | None
    mode: str
    contest_id: str | None
    practice_of: str | None
    variant: Variant
    edition_id: str
    rules_version: int
    seed: str | None
    seed_chosen: bool | int  # SQLite gives 0 and 1
    moves: str
    ranked: bool | int
    score: int | None
    started_at: Instant
    finished_at: Instant | None
    expires_at: Instant | None
    voided_at: Instant | None = None
    forfeited: bool | int = False
    """It has been counted as not finished in time."""


_columns = columns(games, GameRow._fields)
_games = sa.select(*_columns)
_this_game = games.c.id == sa.bindparam("id")
_their_games = games.c.player_id == sa.bindparam("player_id")

_BY_ID = Query(_games.where(_this_game), GameRow)


async def by_id(session: Session, game_id: str) -> GameRow | None:
    return await session.first(_BY_ID, id=game_id)


class FoundGame(NamedTuple):
    row: GameRow
    contest: Contest | None
    """The one that it competes in or practises."""


def _found(*values: Any) -> FoundGame:
    game, contest = values[: len(_columns)], values[len(_columns) :]
    return FoundGame(GameRow._make(game), Contest._make(contest) if contest[0] else None)


_with_contest = _games.add_columns(*columns(contests, Contest._fields))
_its_contest = contests.c.id == sa.func.coalesce(games.c.contest_id, games.c.practice_of)

_WITH_CONTEST = Query(_with_contest.outerjoin(contests, _its_contest).where(_this_game), _found)


async def with_contest(session: Session, game_id: str) -> FoundGame | None:
    return await session.first(_WITH_CONTEST, id=game_id)


def _player_and_found(*values: Any) -> tuple[Player, FoundGame | None]:
    found, player = values[: -len(Player._fields)], values[-len(Player._fields) :]
    return Player._make(player), _found(*found) if found[0] else None


_WITH_PLAYER_OF_TOKEN = Query(
    _with_contest.add_columns(*columns(players, Player._fields))
    .select_from(
        tokens.join(players).outerjoin(games, _this_game).outerjoin(contests, _its_contest)
    )
    .where(tokens.c.hash == sa.bindparam("hash")),
    _player_and_found,
)


async def with_player_of_token(
    session: Session, game_id: str, token_hash: bytes
) -> tuple[Player | None, FoundGame | None]:
    """`player_of_token` and `with_contest` in one round trip. Without the player, the
    game is not looked for."""
    return await session.first(_WITH_PLAYER_OF_TOKEN, id=game_id, hash=token_hash) or (None, None)


_IN_CONTEST = Query(
    _games.where(_their_games, games.c.contest_id == sa.bindparam("contest_id")), GameRow
)


async def in_contest(session: Session, player_id: str, contest_id: str) -> GameRow | None:
    return await session.first(_IN_CONTEST, player_id=player_id, contest_id=contest_id)


_IN_CONTEST_WITH_PLACE = Query[tuple[GameRow | None, int, int]](
    sa.select(BY_TOTAL.above(games.c.score), BY_TOTAL.all_players, *_columns)
    .select_from(contests)
    .outerjoin(games, sa.and_(_their_games, games.c.contest_id == contests.c.id))
    .where(contests.c.id == sa.bindparam("board")),
    lambda above, players, *game: (GameRow._make(game) if game[0] else None, above, players),
)


async def in_contest_with_place(
    session: Session, player_id: str, contest_id: str
) -> tuple[GameRow | None, int, int]:
    """A player's game, how many stand above it once it is finished, and how many in all."""
    found = await session.first(_IN_CONTEST_WITH_PLACE, player_id=player_id, board=contest_id)
    return found or (None, 0, 0)


_ADD = Command(sa.insert(games).values(parameters(*GameRow._fields)))


async def add(session: Session, row: GameRow) -> None:
    await session.run(_ADD, **row._asdict())


_unchanged = sa.update(games).where(_this_game, games.c.moves == sa.bindparam("before"))

_advance = _unchanged.values(parameters("moves", "expires_at")).returning(games.c.id)
_ADVANCE = Query(_advance, str)
_ADVANCE_WITH_TOKEN = Query(_advance.where(token_may_write), str)


async def advance(session: Session, row: GameRow, before: str, token_hash: bytes | None) -> bool:
    """Save the row's moves. False if the stored ones are no longer `before`, or if the token may
    no longer write."""
    saved = await session.first(
        _ADVANCE if token_hash is None else _ADVANCE_WITH_TOKEN,
        id=row.id,
        before=before,
        moves=row.moves,
        expires_at=row.expires_at,
        hash=token_hash,
    )
    return saved is not None


_finish = _unchanged.values(
    parameters("moves", "expires_at", "ranked", "score", "finished_at")
).returning(*_columns)

_FINISH = Query(_finish, GameRow)


async def finish(session: Session, row: GameRow, before: str) -> GameRow | None:
    """Like `advance`, and saves the result too. Gives the row as it then is."""
    return await session.first(_FINISH, before=before, **row._asdict())


_FINISH_IN_TIME = Query(
    _finish.where(
        games.c.contest_id == sa.bindparam("contest"),
        sa.exists(
            sa.select(contests.c.id)
            .where(
                contests.c.id == sa.bindparam("contest"),
                contests.c.sealed_at.is_(None),
                contests.c.final_at > sa.bindparam("finished_at"),
            )
            .with_for_update(read=True)
        ),
    ),
    GameRow,
)


async def finish_in_time(tx: Transaction, row: GameRow, before: str) -> GameRow | None:
    """Like `finish`, but only before its contest's deadline and seal. Until the transaction ends,
    the contest cannot be sealed, so no result lands after its seed is out."""
    return await tx.first(_FINISH_IN_TIME, before=before, contest=row.contest_id, **row._asdict())


_SET_VOID = Command(sa.update(games).where(_this_game).values(parameters("voided_at")))


async def set_void(session: Session, game_id: str, voided_at: Instant | None) -> None:
    await session.run(_SET_VOID, id=game_id, voided_at=voided_at)


def _newest(wanted: str, status: sa.ColumnElement[bool]) -> sa.Select[*tuple[Any, ...]]:
    earlier = sa.tuple_(games.c.started_at, games.c.id) < sa.tuple_(
        sa.bindparam("time", type_=games.c.started_at.type), sa.bindparam("id")
    )
    return sa.select(
        _games.where(sa.bindparam(wanted, type_=sa.Boolean), _their_games, status, earlier)
        .order_by(games.c.started_at.desc(), games.c.id.desc())
        .limit(sa.bindparam("limit"))
        .subquery()
    )


_BEFORE = Query(
    sa.union_all(
        _newest("playing", games.c.finished_at.is_(None)),
        _newest("finished", games.c.finished_at.is_not(None)),
    ),
    GameRow,
)


async def before(
    session: Session,
    player_id: str,
    time: Instant,
    last_id: str,
    limit: int,
    *,
    playing: bool,
    finished: bool,
) -> list[GameRow]:
    """A player's games, newest first. Set `playing`, `finished`, or both."""
    rows = await session.all(
        _BEFORE,
        player_id=player_id,
        time=time,
        id=last_id,
        limit=limit,
        playing=playing,
        finished=finished,
    )
    return sorted(rows, key=lambda row: (row.started_at, row.id), reverse=True)[:limit]


_in_time = sa.and_(games.c.ranked, games.c.finished_at.is_not(None))
results = (
    sa.select(
        games.c.player_id,
        games.c.id,
        games.c.contest_id,
        contests.c.date,
        games.c.variant,
        sa.case((_in_time, games.c.score)),
        sa.case((_in_time, games.c.finished_at)),
        contests.c.standard,
    )
    .join(contests, contests.c.id == games.c.contest_id)
    .where(_in_time | games.c.forfeited, games.c.voided_at.is_(None))
)

_RESULTS_OF = Query(results.where(_their_games), Result)


async def results_of(session: Session, player_id: str) -> list[Result]:
    return await session.all(_RESULTS_OF, player_id=player_id)


_NOTE_LATE_MOVE = Command(
    lambda insert: (
        insert(late_games)
        .from_select(
            ["game_id", "moves_in_time"],
            sa.select(games.c.id, sa.bindparam("moves_before", type_=sa.Integer))
            .where(games.c.id == sa.bindparam("id"))
            .with_for_update(read=True, key_share=True),
        )
        .on_conflict_do_nothing()
    )
)


async def note_late_move(session: Session, game_id: str, moves_before: int) -> None:
    """Call it before saving a move in a final contest, whose pile anyone may know by now."""
    await session.run(_NOTE_LATE_MOVE, id=game_id, moves_before=moves_before)
