"""Keeps the boards as real play would leave them, in the schema of either release."""

from collections import Counter

from benchmarks.load import bulk
from citrusy.features.boards.scoring import STRIPES, is_striped
from citrusy.features.boards.statements import COARSE, FINE, RATINGS
from tests.support.databases import sql

_ADD_TO_COUNT = (
    "INSERT INTO board_counts (board, shift, bucket, stripe, players) "
    "VALUES ($1, $2, $3, $4, $5) ON CONFLICT (board, shift, bucket, stripe) "
    "DO UPDATE SET players = board_counts.players + excluded.players"
)


def has_ratings(url: str) -> bool:
    return bool(sql(url, "SELECT version_num FROM alembic_version") > [("0002",)])


def spread_counts(url: str) -> None:
    """Filling leaves one stripe. Add those that play would, since every read pays for them."""
    if not url.startswith("sqlite"):
        counts = sql(url, "SELECT board, shift, bucket FROM board_counts")
        striped = [count for count in counts if is_striped(*count)]
        stripes = [(*count, n, 0) for count in striped for n in range(1, STRIPES[count[1]])]
        bulk.execute(url, _ADD_TO_COUNT, stripes)


def spread_ratings(url: str) -> None:
    """One game gives few ratings. Give the all-time board all from 30.0 to 69.9."""
    board, listed = "all-time:classic", "negated_rating IS NOT NULL"
    bulk.execute(
        url,
        "UPDATE board_entries SET games = 9, points = 260 + finished_at / 7 % 400, "
        f"negated_rating = -(300 + finished_at / 7 % 400) WHERE board = '{board}' AND {listed}",
    )
    bulk.execute(url, f"DELETE FROM board_counts WHERE board = '{board}{RATINGS}'")
    for shift in (FINE, COARSE):
        bulk.execute(
            url,
            f"INSERT INTO board_counts SELECT board || '{RATINGS}', {shift}, "
            f"(-negated_rating) >> {shift}, 0, count(*) FROM board_entries "
            f"WHERE board = '{board}' AND {listed} GROUP BY board, 3",
        )


def take_off_the_boards(url: str, whose: str) -> None:
    """`whose` is a condition on `player_id`."""
    table, rating = (
        ("board_entries", "-negated_rating") if has_ratings(url) else ("entries", "NULL")
    )
    gone = sql(url, f"DELETE FROM {table} WHERE {whose} RETURNING board, -negated_score, {rating}")
    marks = [(board, score) for board, score, _ in gone]
    marks += [(board + RATINGS, rating) for board, _, rating in gone if rating]
    counts = Counter((board, shift, mark >> shift) for board, mark in marks for shift in STRIPES)
    bulk.execute(url, _ADD_TO_COUNT, [(*place, 0, -players) for place, players in counts.items()])
