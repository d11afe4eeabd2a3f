"""Placing a card: the one way in which a score comes to be."""

from dataclasses import replace

from citrusy.core.context import Context
from citrusy.db.session import Transaction
from citrusy.engine import Game, Move, Preview, rotated
from citrusy.errors import CardAlreadyPlayed, GameFinished, StaleTurn
from citrusy.features.access.callers import Caller, PlayerCaller, check_again
from citrusy.features.access.commit import commit
from citrusy.features.boards import scoring
from citrusy.features.boards.results import Result, credits_for
from citrusy.features.contests.playback import append_move
from citrusy.features.contests.statements import Contest
from citrusy.features.games import games, statements
from citrusy.features.games.recent import recent_games
from citrusy.features.games.statements import GameRow
from citrusy.features.games.stored_game import StoredGame


async def place(
    context: Context, caller: Caller, stored: StoredGame, move: Move, turn: int | None
) -> StoredGame:
    """The game after the move, which is on disk by then. Repeating a move changes nothing."""
    while not _was_made(stored.game, move):
        _check_in_turn(stored.game, move, turn)
        if saved := await _save(context, caller, stored, move):
            return saved
        # Another request moved first, so every check starts over.
        found = await games.find(context, stored.row.id)
        stored = await games.to_play(context, caller.player, found)
    return stored


def preview(game: Game, move: Move, turn: int | None) -> Preview:
    _check_in_turn(game, move, turn)
    return game.preview(move)


async def _save(
    context: Context, caller: Caller, stored: StoredGame, move: Move
) -> StoredGame | None:
    row, contest, game, owner = stored
    move = _without_idle_cells(move, game)
    after, moves = game.play(move), append_move(row.moves, move)
    if row.contest_id and contest and contest.final:
        await statements.note_late_move(context.db, row.id, len(game.moves))
    new = row._replace(moves=moves, expires_at=games.expiry(row.player_id, context.clock()))
    if after.finished:
        saved = await _finish(context, caller, row.moves, new._replace(score=after.score), contest)
    else:
        saved = await _advance(context, caller, row.moves, new)
    if saved is None:
        return None
    recent_games(context).move_on(row.moves, after, moves)
    return StoredGame(saved, contest, after, owner)


async def _advance(context: Context, caller: Caller, before: str, row: GameRow) -> GameRow | None:
    token_hash = caller.token_hash if isinstance(caller, PlayerCaller) else None
    if await statements.advance(context.db, row, before, token_hash):
        return row
    await check_again(context.db, caller)
    return None


async def _finish(
    context: Context, caller: Caller, before: str, row: GameRow, contest: Contest | None
) -> GameRow | None:
    """The last move and its entries on the boards are one transaction."""

    async def apply(tx: Transaction) -> GameRow | None:
        ranked = row._replace(ranked=True, finished_at=context.clock())
        result = _result(ranked, contest)
        if result and (saved := await statements.finish_in_time(tx, ranked, before)):
            if saved.voided_at is None:
                await scoring.add(tx, credits_for([result]))
            return saved
        return await statements.finish(tx, ranked._replace(ranked=False), before)

    return await commit(context, caller, apply)


def _result(row: GameRow, contest: Contest | None) -> Result | None:
    """What a finished game would put on the boards, if it competes."""
    if contest is None or row.contest_id is None or row.player_id is None:
        return None
    outcome = row.score, row.finished_at, contest.standard
    return Result(row.player_id, row.id, contest.id, contest.date, row.variant, *outcome)


def _without_idle_cells(move: Move, game: Game) -> Move:
    """Only the cells under the card can be served, so no others are worth storing."""
    if not move.prefer:
        return move
    rows = rotated(game.edition.cards[move.card - 1], move.rotation)
    columns, lines = range(move.x, move.x + len(rows[0])), range(move.y, move.y + len(rows))
    covered = (cell for cell in move.prefer if cell.x in columns and cell.y in lines)
    return replace(move, prefer=tuple(dict.fromkeys(covered)))


def _was_made(game: Game, move: Move) -> bool:
    return any(
        made.card == move.card
        and (made.x, made.y, made.rotation) == (move.x, move.y, move.rotation)
        for made in game.moves
    )


def _check_in_turn(game: Game, move: Move, turn: int | None) -> None:
    for made in game.moves:
        if made.card == move.card:
            raise CardAlreadyPlayed(
                f"Card {made.card} went to {made.x},{made.y} at rotation {made.rotation} "
                f"on turn {made.turn}. Get the game again to see where it stands."
            )
    if game.finished:
        raise GameFinished("The game is over. Start a new one.")
    if turn is not None and turn != game.turn:
        raise StaleTurn(f"The game is at turn {game.turn}, not {turn}. Get the game again.")
