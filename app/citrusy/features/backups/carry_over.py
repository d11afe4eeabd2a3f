"""Takes away from a restored database what had been taken away since its backup."""

import asyncio

from citrusy.db.session import Database
from citrusy.features.access import statements as token_rows
from citrusy.features.accounts import erasure
from citrusy.features.backups.since_backup import TakenAway
from citrusy.features.games.standings import recount
from citrusy.features.identities import statements as identity_rows
from citrusy.features.identities.links import unlink
from citrusy.features.players import statements as player_rows
from citrusy.features.staff import statements as staff_rows


async def carry_over(db: Database, taken: TakenAway) -> None:
    async with db.write() as tx:
        for player_id in taken.erased:
            if player := await player_rows.lock(tx, player_id):
                # Whether they were banned when they were erased is known only to the old bars.
                await erasure.erase(tx, player._replace(banned_at=None))
            await asyncio.sleep(0)  # lets a cancellation in
        for hash_ in taken.bars:
            await player_rows.bar(tx, hash_)
        for player_id, banned_at in taken.bans.items():
            await player_rows.set_ban(tx, player_id, banned_at)
            if player := await player_rows.lock(tx, player_id):
                await recount(tx, player)
        for player_id, hash_ in taken.recovery_hashes.items():
            await token_rows.set_recovery_hash(tx, player_id, hash_)
        for hash_ in taken.tokens:
            await token_rows.delete_token(tx, hash_)
        for unlinked in taken.identities:
            if identity := await identity_rows.by_hash(tx, unlinked.hash):
                await unlink(tx, identity, sign_up_closed=unlinked.is_remembered)
        for name in taken.staff:
            await staff_rows.delete_member(tx, name)
    await erasure.finish(db)
