"""Games. One row holds a whole game; the engine derives the rest from its seed and moves."""

from typing import NamedTuple

from sqlalchemy import Boolean, and_, bindparam, delete, insert, or_, select, true, tuple_, update

from citrusy.clock import Instant
from citrusy.engine import Variant
from citrusy.store.query import Command, Query, columns, parameters
from citrusy.store.tables import analyses, contests, games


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


class Result(NamedTuple):
    """A ranked game that was finished in time: what boards are made of."""

    player_id: str
    game_id: str
    contest_id: str
    date: str | None
    variant: Variant
    score: int
    finished_at: Instant


_games = select(*columns(games, GameRow._fields))
_this_game = games.c.id == bindparam("id")
_their_games = games.c.player_id == bindparam("player_id")

BY_ID = Query(_games.where(_this_game), GameRow)

IN_CONTEST = Query(
    _games.where(_their_games, games.c.contest_id == bindparam("contest_id")), GameRow
)

ADD = Command(insert(games).values(parameters(*GameRow._fields)))

_unchanged = update(games).where(_this_game, games.c.moves == bindparam("before"))

ADVANCE = Query(_unchanged.values(parameters("moves", "expires_at")).returning(games.c.id), str)
"""No row comes back if another request moved first."""

FINISH = Query(
    _unchanged.values(
        parameters("moves", "expires_at", "ranked", "score", "finished_at")
    ).returning(games.c.id),
    str,
)

BEFORE = Query(
    _games.where(
        _their_games,
        tuple_(games.c.started_at, games.c.id)
        < tuple_(bindparam("time", type_=games.c.started_at.type), bindparam("id")),
        or_(
            and_(bindparam("playing", type_=Boolean), games.c.finished_at.is_(None)),
            and_(bindparam("finished", type_=Boolean), games.c.finished_at.is_not(None)),
        ),
    )
    .order_by(games.c.started_at.desc(), games.c.id.desc())
    .limit(bindparam("limit")),
    GameRow,
)
"""A player's games, newest first. Set `playing`, `finished`, or both."""

results = (
    select(
        games.c.player_id,
        games.c.id,
        games.c.contest_id,
        contests.c.date,
        games.c.variant,
        games.c.score,
        games.c.finished_at,
    )
    .join(contests, contests.c.id == games.c.contest_id)
    .where(games.c.ranked == true(), games.c.finished_at.is_not(None))
)

RESULTS_OF = Query(results.where(_their_games), Result)

_expired = games.c.expires_at <= bindparam("now")

DELETE_SOME_EXPIRED = Query(
    delete(games)
    .where(_expired, games.c.id.in_(select(games.c.id).where(_expired).limit(500)))
    .returning(games.c.id),
    str,
)

ANALYSIS = Query(select(analyses.c.content).where(analyses.c.game_id == bindparam("id")), str)

ADD_ANALYSIS = Command(
    lambda insert: (
        insert(analyses)
        .from_select(
            ["game_id", "content"],
            select(games.c.id, bindparam("content", type_=analyses.c.content.type))
            .where(_this_game)
            .with_for_update(read=True, key_share=True),
        )
        .on_conflict_do_nothing()
    )
)
"""Does nothing if the game was erased while it was being analysed."""
