"""Keeps the boards' counts as real play would leave them."""

from collections import Counter
from collections.abc import Iterable

from benchmarks.load import bulk
from citrusy.features.boards.scoring import COARSE, FINE, STRIPED_BUCKETS, STRIPES


def spread_counts(url: str) -> None:
    """Filling leaves one stripe. Add those that play would, since every read pays for them."""
    if not url.startswith("sqlite"):
        bulk.execute(
            url,
            "INSERT INTO board_counts (board, shift, bucket, stripe, players) "
            "SELECT board, shift, bucket, $3, 0 FROM board_counts "
            "WHERE shift = $1 AND bucket < $2 AND stripe = 0",
            [
                (shift, below, n)
                for shift, below in STRIPED_BUCKETS.items()
                for n in range(1, STRIPES[shift])
            ],
        )


def take_off_the_counts(url: str, entries: Iterable[tuple[str, int]]) -> None:
    """Each entry is a board and a score."""
    gone = Counter(
        (board, shift, score >> shift) for board, score in entries for shift in (FINE, COARSE)
    )
    bulk.execute(
        url,
        "INSERT INTO board_counts (board, shift, bucket, stripe, players) "
        "VALUES ($1, $2, $3, 0, $4) ON CONFLICT (board, shift, bucket, stripe) "
        "DO UPDATE SET players = board_counts.players + excluded.players",
        [(*place, -players) for place, players in gone.items()],
    )
