"""The evidence of foresight in players' ranked games, and the claims to work it out."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, columns, parameters
from citrusy.db.session import Session, Transaction
from citrusy.engine import RULES_VERSION, Variant
from citrusy.features.contests.tables import contests
from citrusy.features.foresight.tables import weighed_games, weighed_players
from citrusy.features.games.tables import games, late_games
from citrusy.features.reports.tables import reports

FLAG_REASON = "foresight"


class Finding(NamedTuple):
    """What a weighing of all of a player's games came to."""

    method: int
    weighed_until: Instant
    games: int
    evidence: float
    flagged_until: Instant | None


class GameToWeigh(NamedTuple):
    id: str
    contest_id: str
    sealed_at: Instant | None
    edition_id: str
    variant: Variant
    seed: str
    moves: str
    moves_in_time: int | None
    """None if they all were."""


class GameEvidence(NamedTuple):
    game_id: str
    date: str | None
    variant: Variant
    final_at: Instant
    evidence: float


_this_player = weighed_players.c.player_id == sa.bindparam("player_id")
_their_contests = games.join(contests, contests.c.id == games.c.contest_id)
_their_games = games.c.player_id == sa.bindparam("player_id")

_FINDING = Query(
    sa.select(*columns(weighed_players, Finding._fields)).where(
        _this_player, weighed_players.c.method.is_not(None)
    ),
    Finding,
)


async def finding(session: Session, player_id: str) -> Finding | None:
    return await session.first(_FINDING, player_id=player_id)


_OPEN_FLAG = Query(
    sa.select(reports.c.id).where(
        reports.c.player_id == sa.bindparam("player_id"),
        reports.c.reason == FLAG_REASON,
        reports.c.closed_at.is_(None),
    ),
    str,
)


async def has_open_flag(session: Session, player_id: str) -> bool:
    return await session.first(_OPEN_FLAG, player_id=player_id) is not None


_CLAIM = Query(
    lambda insert: (
        insert(weighed_players)
        .values(parameters("player_id", "claimed_until"))
        .on_conflict_do_update(
            index_elements=["player_id"],
            set_=parameters("claimed_until"),
            where=sa.func.coalesce(weighed_players.c.claimed_until, 0)
            < sa.bindparam("now", type_=sa.BigInteger),
        )
        .returning(weighed_players.c.player_id)
    ),
    str,
)


async def claim(tx: Transaction, player_id: str, now: Instant, until: Instant) -> bool:
    """False if another worker is weighing this player."""
    return await tx.first(_CLAIM, player_id=player_id, now=now, claimed_until=until) is not None


_SET_CLAIM = Command(
    sa.update(weighed_players)
    .where(weighed_players.c.player_id == sa.bindparam("id"))
    .values(parameters("claimed_until"))
)


async def set_claim(session: Session, player_id: str, until: Instant | None) -> None:
    """Extend a claim or, with `None`, give it up."""
    await session.run(_SET_CLAIM, id=player_id, claimed_until=until)


_SETTLE = Command(
    sa.update(weighed_players)
    .where(weighed_players.c.player_id == sa.bindparam("id"))
    .values(**parameters(*Finding._fields), claimed_until=None)
)


async def settle(tx: Transaction, player_id: str, found: Finding) -> None:
    """Store a finding, and end the claim."""
    await tx.run(_SETTLE, id=player_id, **found._asdict())


_TO_WEIGH = Query(
    sa.select(
        games.c.id,
        contests.c.id,
        contests.c.sealed_at,
        games.c.edition_id,
        games.c.variant,
        contests.c.seed,
        games.c.moves,
        late_games.c.moves_in_time,
    )
    .select_from(_their_contests.outerjoin(weighed_games).outerjoin(late_games))
    .where(
        _their_games,
        games.c.rules_version == RULES_VERSION,
        contests.c.final_at <= sa.bindparam("now"),
        sa.func.coalesce(weighed_games.c.method, 0) < sa.bindparam("method", type_=sa.Integer),
    ),
    GameToWeigh,
)


async def games_to_weigh(
    session: Session, player_id: str, method: int, now: Instant
) -> list[GameToWeigh]:
    """Their games in contests that are over, however they ended, that `method` has not seen."""
    return await session.all(_TO_WEIGH, player_id=player_id, method=method, now=now)


_ADD_EVIDENCE = Command(
    lambda insert: (
        insert(weighed_games)
        .values(parameters("game_id", "method", "evidence"))
        .on_conflict_do_update(index_elements=["game_id"], set_=parameters("method", "evidence"))
    )
)


async def add_evidence(tx: Transaction, method: int, by_game: Mapping[str, float]) -> None:
    rows = [{"game_id": id_, "method": method, "evidence": each} for id_, each in by_game.items()]
    await tx.run_many(_ADD_EVIDENCE, rows)


_EVIDENCE = Query(
    sa.select(
        games.c.id, contests.c.date, games.c.variant, contests.c.final_at, weighed_games.c.evidence
    )
    .select_from(_their_contests.join(weighed_games))
    .where(_their_games)
    .order_by(contests.c.final_at, contests.c.id),
    GameEvidence,
)


async def evidence(session: Session, player_id: str) -> list[GameEvidence]:
    """Their weighed games, in the order in which the contests ended."""
    return await session.all(_EVIDENCE, player_id=player_id)
