"""Finding games, and deciding who may see them."""

from operator import attrgetter

from citrusy.clock import DAY, Clock, Instant
from citrusy.errors import Forbidden, NotFound
from citrusy.service import cursors, keys
from citrusy.service.contests import Contests
from citrusy.service.editions import Editions
from citrusy.service.playback import RecentGames
from citrusy.service.results import standing
from citrusy.service.stored_game import StoredGame
from citrusy.service.views import games as views
from citrusy.service.views.boards import Standing
from citrusy.store import boards, games
from citrusy.store.boards import Tally
from citrusy.store.games import GameRow
from citrusy.store.players import Player
from citrusy.store.session import Database

_UNOWNED_GAME_KEPT = 30 * DAY
_NO_SUCH_GAME = "There is no such game, or it is not yours. Check the id and the token."


def expiry(player_id: str | None, last_move: Instant) -> Instant | None:
    return None if player_id else last_move + _UNOWNED_GAME_KEPT


class Games:
    def __init__(self, db: Database, clock: Clock, contests: Contests, editions: Editions) -> None:
        self._db = db
        self._clock = clock
        self._contests = contests
        self._editions = editions
        self.recent = RecentGames()

    async def to_read(self, player: Player | None, game_id: str) -> StoredGame:
        row = await self._db.first(games.BY_ID, id=game_id) if keys.is_id(game_id) else None
        if row is None or (row.expires_at is not None and row.expires_at <= self._clock()):
            raise NotFound(_NO_SUCH_GAME)
        stored = await self.load(row)
        if not (_belongs_to(row, player) or await self._is_published_to(stored, player)):
            raise NotFound(_NO_SUCH_GAME)
        return stored

    async def to_play(self, player: Player | None, game_id: str) -> StoredGame:
        stored = await self.to_read(player, game_id)
        if not _belongs_to(stored.row, player):
            raise Forbidden("This is another player's game. You can read it, but not play it.")
        return stored

    async def load(self, row: GameRow) -> StoredGame:
        contest_id = row.contest_id or row.practice_of
        contest = await self._contests.get(contest_id) if contest_id else None
        seed = contest.seed if contest else row.seed
        assert seed is not None
        edition = await self._editions.get(row.edition_id)
        return StoredGame(row, contest, self.recent.get(edition, row.variant, seed, row.moves))

    async def history(
        self, player: Player, status: views.Status | None, limit: int, cursor: str | None
    ) -> tuple[list[StoredGame], str | None]:
        """A page of the player's games, newest first, and the cursor of the next."""
        scope = f"games:{player.id}"
        start = cursors.resume(scope, cursor)
        rows = await self._db.all(
            games.BEFORE,
            player_id=player.id,
            time=start.time,
            id=start.id,
            playing=status != "finished",
            finished=status != "playing",
            limit=limit + 1,
        )
        rows, following = cursors.cut_page(scope, rows, limit, attrgetter("started_at", "id"))
        return [await self.load(row) for row in rows], following

    async def standing(self, stored: StoredGame) -> Standing | None:
        """Where a finished game stands now or, if it was practice, would have stood."""
        row, contest, _ = stored
        if contest is None or row.score is None or not (row.ranked or row.practice_of):
            return None
        if row.ranked:
            tally = await boards.tally(self._db, contest.id, row.score)
            return standing(tally) if tally.level else None  # none if banned a moment ago
        async with self._db.read() as snapshot:
            above, level, players = await boards.tally(snapshot, contest.id, row.score)
            own = await snapshot.first(boards.ENTRY, board=contest.id, player_id=row.player_id)
        if own:  # the practice game takes the place of the player's real one
            above -= own.score > row.score
            level -= own.score == row.score
            players -= 1
        return standing(Tally(above, level + 1, players + 1))

    async def _is_published_to(self, stored: StoredGame, player: Player | None) -> bool:
        row, contest, _ = stored
        if not (contest and contest.final and stored.ranked):
            return False
        if not await self._db.first(boards.ENTRY, board=contest.id, player_id=row.player_id):
            return False  # its player is banned
        if contest.date:
            return True
        return player is not None and bool(
            await self._db.first(games.IN_CONTEST, player_id=player.id, contest_id=contest.id)
        )


def _belongs_to(row: GameRow, player: Player | None) -> bool:
    """A game without a player belongs to whoever knows its id."""
    return row.player_id is None or (player is not None and player.id == row.player_id)
