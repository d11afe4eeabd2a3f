"""Starting games."""

from citrusy.clock import Clock
from citrusy.engine import RULES_VERSION, Variant
from citrusy.errors import ContestClosed, StillSecret
from citrusy.service import keys
from citrusy.service.access import lock_active
from citrusy.service.editions import Editions
from citrusy.service.games import expiry
from citrusy.service.par import Par
from citrusy.store import games
from citrusy.store.contests import Contest
from citrusy.store.games import GameRow
from citrusy.store.players import Player
from citrusy.store.session import Database


class Dealing:
    def __init__(self, db: Database, clock: Clock, editions: Editions, par: Par) -> None:
        self._db = db
        self._clock = clock
        self._editions = editions
        self._par = par

    async def free(self, player: Player | None, variant: Variant, seed: str | None) -> GameRow:
        """`seed` is canonical. Without one we pick it, and keep it secret until the end."""
        row = self._new_row(player, "free", variant, self._editions.current.id, RULES_VERSION)
        row = row._replace(seed=seed or keys.new_seed(), seed_chosen=seed is not None)
        return await self._add(player, row)

    async def practice(self, player: Player | None, contest: Contest) -> GameRow:
        if not contest.final:
            raise StillSecret(
                "This deal is still being played for rank. Practise it once it is final."
            )
        row = self._row_for(player, "practice", contest)._replace(practice_of=contest.id)
        return await self._add(player, row)

    async def ranked(self, player: Player, contest: Contest) -> tuple[GameRow, bool]:
        """The player's one game in a contest, and whether it is new."""
        async with self._db.write() as tx:
            await lock_active(tx, player)
            if row := await tx.first(games.IN_CONTEST, player_id=player.id, contest_id=contest.id):
                return row, False
            if contest.final or self._clock() >= contest.closes_at:
                raise ContestClosed(
                    "This contest is closed. Once it is final, you can practise it."
                )
            row = self._row_for(player, "daily" if contest.date else "challenge", contest)
            row = row._replace(contest_id=contest.id, ranked=True)
            await tx.run(games.ADD, **row._asdict())
        self._par.want(contest)
        return row, True

    async def _add(self, player: Player | None, row: GameRow) -> GameRow:
        async with self._db.write() as tx:
            if player:
                await lock_active(tx, player)
            await tx.run(games.ADD, **row._asdict())
        return row

    def _row_for(self, player: Player | None, mode: str, contest: Contest) -> GameRow:
        return self._new_row(
            player, mode, contest.variant, contest.edition_id, contest.rules_version
        )

    def _new_row(
        self,
        player: Player | None,
        mode: str,
        variant: Variant,
        edition_id: str,
        rules_version: int,
    ) -> GameRow:
        now = self._clock()
        player_id = player.id if player else None
        return GameRow(
            id=keys.new_id(),
            player_id=player_id,
            mode=mode,
            contest_id=None,
            practice_of=None,
            variant=variant,
            edition_id=edition_id,
            rules_version=rules_version,
            seed=None,
            seed_chosen=False,
            moves="",
            ranked=False,
            score=None,
            started_at=now,
            finished_at=None,
            expires_at=expiry(player_id, now),
        )
