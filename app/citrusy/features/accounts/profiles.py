"""A player's public profile, with the stats of their ranked daily games."""

from datetime import date
from itertools import pairwise

from citrusy.clock import to_datetime
from citrusy.core.calendar import ONE_DAY
from citrusy.core.context import Context
from citrusy.features.accounts import views
from citrusy.features.boards.results import Result
from citrusy.features.games import statements as game_rows
from citrusy.features.players import players
from citrusy.features.players.statements import Player


async def public(context: Context, player_id: str) -> views.Profile:
    player = await players.get(context.db, player_id)
    if player.banned_at is not None:
        raise players.no_such_player()
    return await of(context, player)


async def of(context: Context, player: Player) -> views.Profile:
    results = await game_rows.results_of(context.db, player.id)
    today = context.calendar.today()
    stats = views.Stats(_stats(results, "classic", today), _stats(results, "recipes", today))
    name_locked = player.name_locked_at is not None
    return views.Profile(player.id, player.name, to_datetime(player.created_at), stats, name_locked)


def _stats(results: list[Result], variant: str, today: date) -> views.VariantStats:
    scores = {
        date.fromisoformat(r.date): r.score for r in results if r.date and r.variant == variant
    }
    if not scores:
        return views.VariantStats(played=0, best=None, average=None, streak=0, longest_streak=0)
    days = sorted(scores)
    runs = [1]
    for earlier, later in pairwise(days):
        if later - earlier == ONE_DAY:
            runs[-1] += 1
        else:
            runs.append(1)
    return views.VariantStats(
        played=len(scores),
        best=max(scores.values()),
        average=round(sum(scores.values()) / len(scores), 2),
        streak=runs[-1] if today - days[-1] <= ONE_DAY else 0,
        longest_streak=max(runs),
    )
