"""Identities, their tries in contests that are not final, and passkeys' challenges."""

from typing import Literal, NamedTuple

import sqlalchemy as sa

from citrusy.clock import DAY, HOUR, Instant, to_datetime
from citrusy.db.query import Command, Query, columns, parameters
from citrusy.db.session import Session, Transaction
from citrusy.features.contests.statements import LONGEST_CHALLENGE_HOURS
from citrusy.features.contests.tables import challengers, contests
from citrusy.features.games.tables import games
from citrusy.features.identities.tables import (
    former_identities,
    identities,
    passkey_answers,
    passkey_secret,
    tries,
)
from citrusy.features.players.tables import barred_hashes, players

Kind = Literal["passkey", "oidc", "external"]


class Credential(NamedTuple):
    """An identity, whoever has it. Two are the same if their hashes are."""

    kind: Kind
    hash: bytes
    issuer: str | None = None
    external_id: str | None = None
    credential_id: bytes | None = None
    public_key: bytes | None = None
    sign_count: int = 0


class IdentityRow(NamedTuple):
    id: str
    player_id: str
    kind: Kind
    hash: bytes
    issuer: str | None
    external_id: str | None
    credential_id: bytes | None
    public_key: bytes | None
    sign_count: int
    made_player: bool | int  # SQLite gives 0 and 1
    created_at: Instant
    last_used_at: Instant | None


class Try(NamedTuple):
    contest_id: str
    expires_at: Instant


_columns = columns(identities, IdentityRow._fields)
_this_identity = identities.c.id == sa.bindparam("id")
_their_own = identities.c.player_id == sa.bindparam("player_id")
_their_former = former_identities.c.player_id == sa.bindparam("player_id")
_this_former = former_identities.c.hash == sa.bindparam("hash")

_BY_HASH = Query(sa.select(*_columns).where(identities.c.hash == sa.bindparam("hash")), IdentityRow)


async def by_hash(session: Session, hash_: bytes) -> IdentityRow | None:
    return await session.first(_BY_HASH, hash=hash_)


_OF_PLAYER = Query(sa.select(*_columns).where(_their_own), IdentityRow)


async def of_player(session: Session, player_id: str) -> list[IdentityRow]:
    """Oldest first."""
    rows = await session.all(_OF_PLAYER, player_id=player_id)
    return sorted(rows, key=lambda row: (row.created_at, row.id))


_ADD = Command(sa.insert(identities).values(parameters(*IdentityRow._fields)))


async def add(session: Session, row: IdentityRow) -> None:
    """Raises `Duplicate` if a player has this identity."""
    await session.run(_ADD, **row._asdict())


_NOTE_USE = Command(
    sa.update(identities).where(_this_identity).values(parameters("last_used_at", "sign_count"))
)


async def note_use(session: Session, identity_id: str, now: Instant, sign_count: int = 0) -> None:
    await session.run(_NOTE_USE, id=identity_id, last_used_at=now, sign_count=sign_count)


_DELETE = Command(sa.delete(identities).where(_this_identity))


async def delete(session: Session, identity_id: str) -> None:
    await session.run(_DELETE, id=identity_id)


_ADD_FORMER = Command(sa.insert(former_identities).values(parameters("player_id", "hash")))


async def add_former(session: Session, player_id: str, hash_: bytes) -> None:
    await session.run(_ADD_FORMER, player_id=player_id, hash=hash_)


_DELETE_FORMER = Query(
    sa.delete(former_identities)
    .where(_their_former, _this_former)
    .returning(former_identities.c.player_id),
    str,
)


async def delete_former(session: Session, player_id: str, hash_: bytes) -> bool:
    """False if this is not the player's former identity."""
    return await session.first(_DELETE_FORMER, player_id=player_id, hash=hash_) is not None


_MADE_BANNED_PLAYER = Query(
    sa.select(
        sa.exists().where(
            _this_former,
            players.c.id == former_identities.c.player_id,
            players.c.banned_at.is_not(None),
        )
    ),
    bool,
)


async def is_former_of_banned_player(session: Session, hash_: bytes) -> bool:
    return await session.one(_MADE_BANNED_PLAYER, hash=hash_)


_holding_hashes = (identities, former_identities, tries, barred_hashes)

_IS_STORED = Query(
    sa.select(
        sa.or_(*(sa.exists().where(t.c.hash == sa.bindparam("hash")) for t in _holding_hashes))
    ),
    bool,
)


async def is_stored(session: Session, hash_: bytes) -> bool:
    return await session.one(_IS_STORED, hash=hash_)


_REPLACE_HASH = [
    Command(sa.update(t).where(t.c.hash == sa.bindparam("old")).values(parameters("hash")))
    for t in _holding_hashes
]


async def replace_hash(tx: Transaction, old: bytes, new: bytes) -> None:
    """Wherever it is stored. Raises `Duplicate` if the new one is in the way."""
    for command in _REPLACE_HASH:
        await tx.run(command, old=old, hash=new)


_hashes = (
    sa.select(identities.c.hash).where(_their_own),
    sa.select(former_identities.c.hash).where(_their_former),
)

_HASHES_OF = Query(sa.union_all(*_hashes), bytes)


async def hashes_of(session: Session, player_id: str) -> list[bytes]:
    """Of the player's identities, the former one too."""
    return await session.all(_HASHES_OF, player_id=player_id)


_tried = tries.c.hash == sa.bindparam("hash")

_HASHES_IN_CONTEST = Query(
    sa.union_all(
        *_hashes,
        sa.select(tries.c.hash).where(_tried, tries.c.contest_id == sa.bindparam("contest_id")),
    ),
    bytes,
)


async def hashes_in_contest(
    session: Session, player_id: str, player_hash: bytes, contest_id: str
) -> list[bytes]:
    """Like `hashes_of`, with `player_hash` too if that has a try in the contest."""
    return await session.all(
        _HASHES_IN_CONTEST, player_id=player_id, hash=player_hash, contest_id=contest_id
    )


_ADD_TRY = Query(
    lambda insert: (
        insert(tries)
        .values(parameters("hash", *Try._fields))
        .on_conflict_do_nothing()
        .returning(tries.c.contest_id)
    ),
    str,
)


async def add_try(session: Session, hash_: bytes, try_: Try) -> bool:
    """False if the hash has had its try there."""
    return await session.first(_ADD_TRY, hash=hash_, **try_._asdict()) is not None


_TRIES_OF = Query(sa.select(*columns(tries, Try._fields)).where(_tried), Try)


async def tries_of(session: Session, hash_: bytes) -> list[Try]:
    return await session.all(_TRIES_OF, hash=hash_)


_ADD_TRIES = Command(
    lambda insert: insert(tries).values(parameters("hash", *Try._fields)).on_conflict_do_nothing()
)


async def add_tries(tx: Transaction, hash_: bytes, had: list[Try]) -> None:
    await tx.run_many(_ADD_TRIES, [{"hash": hash_, **each._asdict()} for each in sorted(had)])


_started = (
    sa.select(contests.c.id, contests.c.final_at)
    .join(games, games.c.contest_id == contests.c.id)
    .where(
        games.c.player_id == sa.bindparam("player_id"), contests.c.final_at > sa.bindparam("now")
    )
)
_recent_challenges = sa.select(challengers.c.contest_id).where(
    challengers.c.player_id == sa.bindparam("player_id"),
    challengers.c.opens_at > sa.bindparam("opened_after"),
)
_STARTED_BY = Query(
    sa.union(
        _started.where(games.c.contest_id.in_(_recent_challenges)),
        _started.where(
            games.c.contest_id > sa.bindparam("first_day"),
            games.c.contest_id < sa.bindparam("last_day"),
        ),
    ),
    Try,
)


async def started_by(session: Session, player_id: str, now: Instant) -> list[Try]:
    """The player's games in contests that are not final. Their older games are not read."""
    margin = 4 * DAY  # for the longest grace, in any time zone
    return await session.all(
        _STARTED_BY,
        player_id=player_id,
        now=now,
        opened_after=now - LONGEST_CHALLENGE_HOURS * HOUR - margin,
        first_day=f"{to_datetime(now - margin):%F}",
        last_day=f"{to_datetime(now + margin):%F}",
    )


_try_key = tries.c.hash, tries.c.contest_id

_DELETE_SOME_EXPIRED_TRIES = Query(
    sa.delete(tries)
    .where(
        sa.tuple_(*_try_key).in_(
            sa.select(*_try_key).where(tries.c.expires_at <= sa.bindparam("now")).limit(500)
        )
    )
    .returning(tries.c.contest_id),
    str,
)


async def delete_some_expired_tries(session: Session, now: Instant) -> int:
    """Delete one batch, so that other writers never wait long, and say how many went."""
    return len(await session.all(_DELETE_SOME_EXPIRED_TRIES, now=now))


_SECRET = Query(sa.select(passkey_secret.c.secret).where(passkey_secret.c.id == 1), bytes)


async def read_passkey_secret(session: Session) -> bytes | None:
    return await session.first(_SECRET)


_ADD_SECRET = Command(
    lambda insert: (
        insert(passkey_secret).values(id=1, **parameters("secret")).on_conflict_do_nothing()
    )
)


async def add_passkey_secret(session: Session, new: bytes) -> None:
    """Does nothing if another worker was first."""
    await session.run(_ADD_SECRET, secret=new)


_ADD_ANSWER = Query(
    lambda insert: (
        insert(passkey_answers)
        .values(parameters("challenge", "expires_at"))
        .on_conflict_do_nothing()
        .returning(passkey_answers.c.expires_at)
    ),
    int,
)


async def add_passkey_answer(session: Session, challenge: bytes, expires_at: Instant) -> bool:
    """False if the challenge has been answered before."""
    return await session.first(_ADD_ANSWER, challenge=challenge, expires_at=expires_at) is not None


_DELETE_EXPIRED_ANSWERS = Command(
    sa.delete(passkey_answers).where(passkey_answers.c.expires_at <= sa.bindparam("now"))
)


async def delete_expired_passkey_answers(session: Session, now: Instant) -> None:
    await session.run(_DELETE_EXPIRED_ANSWERS, now=now)
