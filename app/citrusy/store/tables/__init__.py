"""The schema. A change here needs a migration; a test compares the two.

Columns hold only what both drivers pass through unchanged: integers, text and bytes. Times are
`citrusy.clock.Instant`s, dates are ISO text, and every key is chosen by us, so that rows move
between databases without any sequence to reset.
"""

from citrusy.store.tables import of_foresight, of_identities
from citrusy.store.tables.base import metadata
from citrusy.store.tables.of_boards import board_counts, entries
from citrusy.store.tables.of_contests import contests, editions, site
from citrusy.store.tables.of_games import analyses, games
from citrusy.store.tables.of_leagues import leagues, members
from citrusy.store.tables.of_players import bars, blocks, former_names, players, tokens, words
from citrusy.store.tables.of_requests import quotas, stored_answers
from citrusy.store.tables.of_staff import actions, reports, staff

__all__ = [
    "actions",
    "analyses",
    "bars",
    "blocks",
    "board_counts",
    "contests",
    "editions",
    "entries",
    "former_names",
    "games",
    "leagues",
    "members",
    "metadata",
    "of_foresight",
    "of_identities",
    "players",
    "quotas",
    "reports",
    "site",
    "staff",
    "stored_answers",
    "tokens",
    "words",
]
