"""How the evidence of single games adds up.

The Shiryaev-Roberts sum, `(1 + sum) * evidence` for each game, forgets honest years at once, yet
grows by only 1 a game on average for an honest player. So their chance of reaching `FLAG_AT`
within n games is at most n / FLAG_AT.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from citrusy.db.session import Session
from citrusy.features.foresight import statements
from citrusy.features.foresight.statements import GameEvidence
from citrusy.features.foresight.views import Foresight, WeighedGame

FLAG_AT = 100_000

# A year of scouting would overflow a float. Holding a sum down cannot harm the honest.
_CEILING = 1e15


def running_totals(games: Iterable[GameEvidence]) -> Iterator[float]:
    """The total after each game.

    Honest challenges, or an honest variant, would hide a scouted one in a sum over all games. So
    each kind of contest has a sum of its own too, and the two views share the total equally.
    """
    overall = 0.0
    by_kind: dict[tuple[bool, str], float] = defaultdict(float)
    for game in games:
        kind = game.date is None, game.variant
        overall = min(_CEILING, (1 + overall) * game.evidence)
        by_kind[kind] = min(_CEILING, (1 + by_kind[kind]) * game.evidence)
        yield (overall + sum(by_kind.values())) / 2


def deserves_a_flag(games: Iterable[GameEvidence]) -> bool:
    return any(total >= FLAG_AT for total in running_totals(games))


async def foresight_of(session: Session, player_id: str) -> Foresight:
    found = await statements.finding(session, player_id)
    if found is None:
        return Foresight(evidence=1.0, games=0, flagged=False)
    flagged = found.flagged_until is not None and await statements.has_open_flag(session, player_id)
    return Foresight(found.evidence, found.games, flagged)


async def evidence_by_game(session: Session, player_id: str) -> list[WeighedGame]:
    """Oldest first."""
    games = await statements.evidence(session, player_id)
    return [
        WeighedGame(
            game.game_id,
            date.fromisoformat(game.date) if game.date else None,
            game.variant,
            game.evidence,
            total,
        )
        for game, total in zip(games, running_totals(games), strict=True)
    ]
