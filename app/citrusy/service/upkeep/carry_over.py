"""Takes away from a restored database what had been taken away since its backup."""

import asyncio

from citrusy.service.accounts.erasure import erase
from citrusy.service.games.recounting import recount
from citrusy.service.identities.links import unlink
from citrusy.store import accounts, identities, players, staff
from citrusy.store.driver.session import Database
from citrusy.store.since_backup import TakenAway


async def carry_over(db: Database, taken: TakenAway) -> None:
    async with db.write() as tx:
        for player_id in taken.erased:
            if player := await players.lock(tx, player_id):
                # Whether they were banned when they were erased is known only to the old bars.
                await erase(tx, player._replace(banned_at=None))
            await asyncio.sleep(0)  # lets a cancellation in
        for hash_ in taken.bars:
            await players.bar(tx, hash_)
        for player_id, banned_at in taken.bans.items():
            await players.set_ban(tx, player_id, banned_at)
            if player := await players.lock(tx, player_id):
                await recount(tx, player)
        for player_id, hash_ in taken.recovery_hashes.items():
            await accounts.set_recovery_hash(tx, player_id, hash_)
        for hash_ in taken.tokens:
            await accounts.delete_token(tx, hash_)
        for unlinked in taken.identities:
            if identity := await identities.by_hash(tx, unlinked.hash):
                await unlink(tx, identity, sign_up_closed=unlinked.is_remembered)
        for name in taken.staff:
            await staff.delete(tx, name)
