"""A player's public profile, with the stats of their ranked daily games."""

from citrusy.clock import to_datetime
from citrusy.core.context import Context
from citrusy.features.accounts import views
from citrusy.features.boards import careers
from citrusy.features.boards.results import credits_for
from citrusy.features.boards.scoring import add_up
from citrusy.features.games import statements as game_rows
from citrusy.features.players import players
from citrusy.features.players.statements import Player


async def public(context: Context, player_id: str) -> views.Profile:
    return await of(context, await players.get_public(context.db, player_id))


async def of(context: Context, player: Player) -> views.Profile:
    if player.banned_at is None:
        months = await careers.months_of(context, player.id)
    else:  # they are on no board, but may export their data
        results = await game_rows.results_of(context.db, player.id)
        months = list(add_up(credits_for(results)).values())
    today = context.calendar.today()
    stats = views.Stats(
        careers.stats_of(months, "classic", today), careers.stats_of(months, "recipes", today)
    )
    name_locked = player.name_locked_at is not None
    return views.Profile(player.id, player.name, to_datetime(player.created_at), stats, name_locked)
