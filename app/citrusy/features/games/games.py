"""Finding games, and deciding who may see them."""

from operator import attrgetter

from citrusy.clock import DAY, Instant
from citrusy.core import cursors, keys
from citrusy.core.context import Context
from citrusy.errors import Forbidden, NotFound
from citrusy.features.access.callers import Caller, identify, with_token
from citrusy.features.boards import friends
from citrusy.features.boards import statements as board_rows
from citrusy.features.contests import contests, editions
from citrusy.features.contests.statements import Contest
from citrusy.features.games import statements, views
from citrusy.features.games.recent import recent_games
from citrusy.features.games.standings import standing_of
from citrusy.features.games.statements import FoundGame, GameRow
from citrusy.features.games.stored_game import ShownGame, StoredGame, positions_of
from citrusy.features.players.statements import Player
from citrusy.features.players.views import PlayerRef
from citrusy.logs import note_for_a_refusal
from citrusy.settings import rates

_UNOWNED_GAME_KEPT = 30 * DAY
_NO_SUCH_GAME = "There is no such game, or it is not yours. Check the id and the token."


def expiry(player_id: str | None, last_move: Instant) -> Instant | None:
    return None if player_id else last_move + _UNOWNED_GAME_KEPT


async def find(context: Context, game_id: str) -> FoundGame | None:
    return await statements.with_contest(context.db, game_id) if keys.is_id(game_id) else None


async def find_with_caller(
    context: Context, address: str, token: str | None, game_id: str
) -> tuple[Caller, FoundGame | None]:
    """`identify` and `find` in one statement, which spares each move a round trip."""
    if token is None or not keys.is_id(game_id):
        return await identify(context, address, token), _noted(await find(context, game_id))
    context.limits.count_in_worker(rates.REQUESTS, address)
    token_hash = keys.digest(token)
    player, found = await statements.with_player_of_token(context.db, game_id, token_hash)
    _noted(found if player else await find(context, game_id))
    return with_token(context, address, token_hash, player), found


def _noted(found: FoundGame | None) -> FoundGame | None:
    """The id of a game without a player gives control of it, so it stays out of the log."""
    if found and found.row.player_id:
        note_for_a_refusal(game_id=found.row.id)
    return found


async def to_read(context: Context, player: Player | None, game_id: str) -> StoredGame:
    return await _if_readable(context, player, await find(context, game_id))


async def _if_readable(
    context: Context, player: Player | None, found: FoundGame | None
) -> StoredGame:
    if found is None:
        raise NotFound(_NO_SUCH_GAME)
    row, contest = found
    if row.expires_at is not None and row.expires_at <= context.clock():
        raise NotFound(_NO_SUCH_GAME)
    contest = contest and await contests.sealed_if_due(context, contest)
    if _belongs_to(row, player):
        owner = player.ref if player and row.player_id else None
    elif not (owner := await _owner_if_published(context, row, contest, player)):
        raise NotFound(_NO_SUCH_GAME)
    return await played_back(context, row, contest, owner)


async def to_play(context: Context, player: Player | None, found: FoundGame | None) -> StoredGame:
    stored = await _if_readable(context, player, found)
    if not _belongs_to(stored.row, player):
        raise Forbidden("This is another player's game. You can read it, but not play it.")
    return stored


async def played_back(
    context: Context, row: GameRow, contest: Contest | None, owner: PlayerRef | None = None
) -> StoredGame:
    seed = contest.seed if contest else row.seed
    assert seed is not None
    edition = await editions.get(context, row.edition_id)
    return StoredGame(row, contest, recent_games(context).get(row, edition, seed), owner)


async def load(context: Context, row: GameRow) -> StoredGame:
    contest_id = row.contest_id or row.practice_of
    return await played_back(
        context, row, await contests.get(context, contest_id) if contest_id else None
    )


async def show(context: Context, stored: StoredGame) -> ShownGame:
    return stored.show(await standing_of(context.db, stored.row))


async def history(
    context: Context, player_id: str, status: views.Status | None, limit: int, cursor: str | None
) -> tuple[list[StoredGame], str | None]:
    """A page of the player's games, newest first, and the cursor of the next."""
    scope = f"games:{player_id}"
    start = cursors.resume(scope, cursor)
    rows = await statements.before(
        context.db,
        player_id,
        start.time,
        start.id,
        limit + 1,
        playing=status != "finished",
        finished=status != "playing",
    )
    rows, following = cursors.cut_page(scope, rows, limit, attrgetter("started_at", "id"))
    return [await load(context, row) for row in rows], following


async def summaries(
    context: Context, player: Player, status: views.Status | None, limit: int, cursor: str | None
) -> views.GameList:
    page, following = await history(context, player.id, status, limit, cursor)
    return views.GameList([stored.summary() for stored in page], following)


async def get(context: Context, player: Player | None, game_id: str) -> ShownGame:
    return await show(context, await to_read(context, player, game_id))


async def legal_moves(
    context: Context, player: Player | None, game_id: str, card: int | None, *, preview: bool
) -> views.LegalMoves:
    game = (await to_read(context, player, game_id)).game
    moves = [move for move in game.legal_moves(preview) if card in (None, move.card)]
    return views.LegalMoves(game.turn, tuple(moves))


async def positions(context: Context, player: Player | None, game_id: str) -> views.Positions:
    return views.Positions(positions_of((await to_read(context, player, game_id)).game))


async def replay(context: Context, player: Player | None, game_id: str) -> views.Replay:
    return (await to_read(context, player, game_id)).replay()


async def _owner_if_published(
    context: Context, row: GameRow, contest: Contest | None, reader: Player | None
) -> PlayerRef | None:
    """Others may read a game that stands on a board: once it is final, or as a friend."""
    if not (contest and row.player_id):
        return None
    entry = await board_rows.entry(context.db, contest.id, row.player_id)
    if entry is None or entry.game_id != row.id:
        return None
    if not contest.final:
        may_read = await friends.in_open_contest(context.db, reader, contest)
        return entry.player if may_read(row.player_id) else None
    if contest.date or (reader and await statements.in_contest(context.db, reader.id, contest.id)):
        return entry.player
    return None


def _belongs_to(row: GameRow, player: Player | None) -> bool:
    """A game without a player belongs to whoever knows its id."""
    return row.player_id is None or (player is not None and player.id == row.player_id)
