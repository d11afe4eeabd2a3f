"""A game's row, its contest and the engine's view of it, and what of that may be shown."""

from datetime import date
from typing import NamedTuple

from citrusy.clock import to_datetime
from citrusy.engine import Game
from citrusy.errors import GameNotFinished, StillSecret
from citrusy.features.boards.ratings import points_of
from citrusy.features.boards.views import Standing
from citrusy.features.contests.statements import Contest
from citrusy.features.games import views
from citrusy.features.games.statements import GameRow
from citrusy.features.players.views import PlayerRef
from citrusy.proof import FORMAT_VERSION, REPLAY_FORMAT


class ShownGame(NamedTuple):
    """An answer, with the engine's game for those who want it drawn."""

    view: views.Game
    game: Game


class StoredGame(NamedTuple):
    row: GameRow
    contest: Contest | None
    """The one it competes in, or practises."""
    game: Game
    owner: PlayerRef | None = None

    @property
    def status(self) -> views.Status:
        return "finished" if self.game.finished else "playing"

    @property
    def voided(self) -> bool:
        return self.row.voided_at is not None

    @property
    def ranked(self) -> bool:
        if not self.row.ranked or self.contest is None or self.voided:
            return False
        return self.game.finished or not self.contest.final

    @property
    def points(self) -> int | None:
        """None until it is settled, and in a game that counts for no rating."""
        row, contest, game, _ = self
        if not row.contest_id or contest is None or contest.standard is None or self.voided:
            return None
        if self.ranked:
            return points_of(game.score, contest.standard) if game.finished else None
        return points_of(None, contest.standard)

    @property
    def seed_is_public(self) -> bool:
        if self.contest:
            return self.contest.final
        return bool(self.row.seed_chosen) or self.game.finished

    def require_finished(self) -> None:
        if not self.game.finished:
            raise GameNotFinished("This game is not over yet. Play it to its end first.")

    def summary(self) -> views.GameSummary:
        row, contest, game, _ = self
        day = contest.date if contest else None
        return views.GameSummary(
            id=row.id,
            mode=row.mode,
            variant=row.variant,
            edition=row.edition_id,
            date=date.fromisoformat(day) if day else None,
            challenge_id=contest.id if contest and not day else None,
            seed=game.seed if self.seed_is_public else None,
            ranked=self.ranked,
            voided=self.voided,
            status=self.status,
            turn=game.turn,
            score=game.score,
            won=game.won,
            started_at=to_datetime(row.started_at),
            finished_at=None if row.finished_at is None else to_datetime(row.finished_at),
            ranked_until=to_datetime(contest.final_at) if contest and row.contest_id else None,
            points=self.points,
        )

    def show(self, standing: Standing | None) -> ShownGame:
        """The legal moves are left out. The API writes them straight into its answer."""
        game = self.game
        view = views.Game(
            **vars(self.summary()),
            pile=game.pile,
            hand=game.hand,
            grove=game.grove,
            supply=game.supply,
            first_card=game.first_card,
            moves=game.moves,
            score_parts=game.score_parts,
            recipes=game.recipes,
            target=game.target,
            title=game.title,
            standing=standing,
            legal_moves=None,
            player=self.owner,
        )
        return ShownGame(view, game)

    def replay(self) -> views.Replay:
        self.require_finished()
        if not self.seed_is_public:
            raise StillSecret("A replay shows the seed. Ask again once the contest is final.")
        game = self.game
        return views.Replay(
            format=REPLAY_FORMAT,
            format_version=FORMAT_VERSION,
            rules_version=self.row.rules_version,
            edition=game.edition,
            variant=game.variant,
            seed=game.seed,
            moves=[played.move for played in game.moves],
            score=game.score,
        )


def positions_of(game: Game) -> list[views.Position]:
    return [
        views.Position(at.hand, at.grove, at.supply, at.score, at.score_parts, at.recipes)
        for at in game.history()
    ]
