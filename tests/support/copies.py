"""Many games at little cost: copies of one stored row."""

from citrusy.features.games.tables import games
from tests.support.databases import sql

_NUMBERS = (
    "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {})"
)


def _id(prefix):
    return f"'{prefix}' || (100000000 + n)"


def copy_game(url, game, count):
    """More such free games for the same player."""
    _copy(url, game, count, id=_id("g" * 11))


def copy_player(url, game, count):
    """More players, each with such a game. They are on no board."""
    name = _id("Copy ")
    hash_ = f"CAST({name} AS {'BLOB' if url.startswith('sqlite') else 'bytea'})"
    sql(
        url,
        f"{_NUMBERS.format(count)} INSERT INTO players"
        " (id, name, spelling_key, look_key, recovery_hash, created_at)"
        f" SELECT {_id('p' * 11)}, {name}, {name}, {name}, {hash_}, 1 FROM numbers",
    )
    _copy(url, game, count, id=_id("g" * 11), player_id=_id("p" * 11))


def _copy(url, game, count, **changes):
    names = games.c.keys()
    sql(
        url,
        f"{_NUMBERS.format(count)} INSERT INTO games ({', '.join(names)})"
        f" SELECT {', '.join(changes.get(name, name) for name in names)}"
        f" FROM games, numbers WHERE id = '{game['id']}'",
    )


def count(url, rows):
    return sql(url, f"SELECT count(*) FROM {rows}")[0][0]
