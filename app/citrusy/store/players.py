"""Players and their tokens."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from citrusy.clock import Instant
from citrusy.store.query import Command, Query, columns, parameters
from citrusy.store.tables import players, tokens

MAX_TOKENS = 20


class Player(NamedTuple):
    id: str
    name: str
    created_at: Instant
    banned_at: Instant | None


_players = select(*columns(players, Player._fields))
_locked = _players.with_for_update()
_this_player = players.c.id == bindparam("id")
_NAME = ("name", "spelling_key", "look_key")

BY_ID = Query(_players.where(_this_player), Player)

LOCK = Query(_locked.where(_this_player), Player)

LOCK_BY_NAME = Query(_locked.where(players.c.spelling_key == bindparam("spelling_key")), Player)

LOCK_BY_RECOVERY_HASH = Query(_locked.where(players.c.recovery_hash == bindparam("hash")), Player)

BY_TOKEN_HASH = Query(_players.join(tokens).where(tokens.c.hash == bindparam("hash")), Player)

ADD = Command(insert(players).values(parameters("id", *_NAME, "recovery_hash", "created_at")))

RENAME = Command(update(players).where(_this_player).values(parameters(*_NAME)))

SET_RECOVERY_HASH = Command(update(players).where(_this_player).values(parameters("recovery_hash")))

SET_BAN = Command(update(players).where(_this_player).values(parameters("banned_at")))

DELETE = Command(delete(players).where(_this_player))
"""Takes the player's tokens, games and analyses along. Entries and seats must go first."""


_their_tokens = tokens.c.player_id == bindparam("player_id")

ADD_TOKEN = Command(insert(tokens).values(parameters("hash", "player_id", "created_at")))

TOKEN_TIMES = Query(
    select(tokens.c.created_at).where(_their_tokens).order_by(tokens.c.created_at), int
)

DELETE_TOKEN = Command(delete(tokens).where(tokens.c.hash == bindparam("hash")))

DELETE_OTHER_TOKENS = Command(
    delete(tokens).where(_their_tokens, tokens.c.hash != bindparam("kept"))
)

MAKE_ROOM_FOR_TOKEN = Command(
    delete(tokens).where(
        _their_tokens,
        tokens.c.hash.not_in(
            select(tokens.c.hash)
            .where(_their_tokens)
            .order_by(tokens.c.created_at.desc())
            .limit(MAX_TOKENS - 1)
        ),
    )
)
