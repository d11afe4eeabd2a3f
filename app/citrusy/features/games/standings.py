"""Games on their boards: where one stands, and putting all of a player's there again."""

from citrusy.db.session import Database, Session, Transaction
from citrusy.features.boards import scoring
from citrusy.features.boards import statements as board_rows
from citrusy.features.boards.results import credits_for, standing
from citrusy.features.boards.statements import Tally
from citrusy.features.boards.views import Standing
from citrusy.features.games import statements
from citrusy.features.games.statements import GameRow
from citrusy.features.players.statements import Player


async def standing_of(db: Database, row: GameRow) -> Standing | None:
    if row.practice_of is None or row.score is None:
        return await ranked_standing(db, row)
    async with db.read() as snapshot:
        above, level, players = await board_rows.tally(snapshot, row.practice_of, row.score)
        own = row.player_id and await board_rows.entry(snapshot, row.practice_of, row.player_id)
    if own:  # the practice game takes the place of the player's real one
        above -= own.score > row.score
        level -= own.score == row.score
        players -= 1
    return standing(Tally(above, level + 1, players + 1))


async def ranked_standing(session: Session, row: GameRow) -> Standing | None:
    if not row.ranked or row.voided_at is not None or row.contest_id is None or row.score is None:
        return None
    tally = await board_rows.tally(session, row.contest_id, row.score)
    return standing(tally) if tally.level else None  # none if banned a moment ago


async def recount(tx: Transaction, player: Player) -> None:
    """Derive a player's entries from their games again.

    The caller holds the player's row. A banned player is on no board.
    """
    results = await statements.results_of(tx, player.id) if player.banned_at is None else []
    await scoring.replace(tx, player.id, credits_for(results))
