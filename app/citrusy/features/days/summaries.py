"""What is told of any contest, be it a day or a challenge, before it is final and after."""

from citrusy.clock import to_datetime
from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.core.times import opening
from citrusy.errors import StillSecret, Unavailable
from citrusy.features.boards import statements as board_rows
from citrusy.features.contests import par
from citrusy.features.contests.statements import Contest
from citrusy.features.days import views
from citrusy.features.games import games
from citrusy.features.games import statements as game_rows
from citrusy.features.games.stored_game import positions_of
from citrusy.features.players.statements import Player
from citrusy.solver.lines import as_legal_move

_PAR_RETRY_SECONDS = 5


def commitment(contest: Contest) -> str:
    return keys.digest(contest.seed).hex()


def require_final(contest: Contest) -> None:
    if not contest.final:
        final_at = to_datetime(contest.final_at)
        raise StillSecret(f"This is secret until the contest is final, at {final_at:%F %R} UTC.")


async def par_line(context: Context, contest: Contest) -> views.ParLine:
    require_final(contest)
    par.want(context, contest)
    line = await par.line(context, contest)
    if line is None:
        raise Unavailable("The best line is not computed yet. Try again soon.", _PAR_RETRY_SECONDS)
    moves = [
        as_legal_move(before, played.move)
        for before, played in zip(line.history(), line.moves, strict=False)
    ]
    return views.ParLine(line.score, moves, positions_of(line))


async def summary(context: Context, player: Player | None, contest: Contest) -> views.Contest:
    return summary_with(context, contest, *await _players_and_my_game(context, player, contest))


def summary_with(
    context: Context, contest: Contest, players: int, my_game: views.MyGame | None
) -> views.Contest:
    return views.Contest(
        variant=contest.variant,
        edition=contest.edition_id,
        opens_at=opening(contest.opens_at, contest.closes_at),
        closes_at=to_datetime(contest.closes_at),
        final_at=to_datetime(contest.final_at),
        final=contest.final,
        server_time=to_datetime(context.clock()),
        commitment=commitment(contest),
        seed=contest.seed if contest.final else None,
        par=contest.par,
        players=players,
        my_game=my_game,
    )


async def _players_and_my_game(
    context: Context, player: Player | None, contest: Contest
) -> tuple[int, views.MyGame | None]:
    if player is None:
        return await board_rows.count_players(context.db, contest.id), None
    row, above, players = await game_rows.in_contest_with_place(context.db, player.id, contest.id)
    if row is None:
        return players, None
    stored = await games.played_back(context, row, contest)
    rank = above + 1 if stored.ranked and stored.game.finished else None
    my_game = views.MyGame(
        row.id, stored.status, stored.ranked, stored.game.score, rank, stored.voided, stored.points
    )
    return players, my_game
