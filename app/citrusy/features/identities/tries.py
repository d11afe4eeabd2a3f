"""One identity, one try: each has one ranked game in a contest, whichever player holds it.

Every function here runs in a transaction that holds the player's row.
"""

from citrusy.clock import Instant
from citrusy.db.session import Transaction
from citrusy.errors import AlreadyPlayed
from citrusy.features.contests.statements import Contest
from citrusy.features.identities import statements
from citrusy.features.identities.credentials import player_hash
from citrusy.features.identities.statements import Try


async def take_try(tx: Transaction, player_id: str, contest: Contest) -> None:
    """As a ranked game starts, use up the try of each of the player's identities."""
    hashes = await statements.hashes_in_contest(tx, player_id, player_hash(player_id), contest.id)
    for hash_ in sorted(hashes):
        if not await statements.add_try(tx, hash_, Try(contest.id, contest.final_at)):
            raise AlreadyPlayed(
                "An identity of this account has already played this deal, in another account. "
                "You can practise it once it is final."
            )


async def charge_identity(tx: Transaction, player_id: str, hash_: bytes, now: Instant) -> int:
    """A newly linked identity has seen the deals that its player has started. Gives how many."""
    started = await statements.started_by(tx, player_id, now)
    await statements.add_tries(tx, hash_, started)
    return len(started)


async def charge_player(tx: Transaction, player_id: str, hash_: bytes) -> None:
    """A player who lets an identity go stays shut out of the deals that it has seen."""
    await statements.add_tries(tx, player_hash(player_id), await statements.tries_of(tx, hash_))
