"""Making and finding challenges."""

from operator import attrgetter

from citrusy.core import cursors
from citrusy.core.context import Context
from citrusy.core.retries import Retry
from citrusy.db.session import Session, Transaction
from citrusy.engine import Variant
from citrusy.errors import LimitReached
from citrusy.features.access.callers import PlayerCaller
from citrusy.features.access.commit import commit
from citrusy.features.challenges import statements, views
from citrusy.features.contests import contests, par
from citrusy.features.contests import statements as contest_rows
from citrusy.features.contests.statements import Contest
from citrusy.features.days import summaries
from citrusy.features.days.views import ParLine
from citrusy.features.players import statements as player_rows
from citrusy.features.players.statements import Player

MAX_OPEN_CHALLENGES = 20


async def create(
    context: Context,
    caller: PlayerCaller,
    variant: Variant,
    hours: int,
    retry: Retry[views.Challenge] | None = None,
) -> views.Challenge:
    context.limits.count_creation(caller.address, caller.player_id)
    maker = caller.player
    await _check_room(context, context.db, maker)  # before the work of a search
    contest = await contests.draft_challenge(context, caller, variant, hours)

    async def apply(tx: Transaction) -> views.Challenge:
        await _check_room(context, tx, maker)
        kilobytes = contests.CHALLENGE_KILOBYTES
        await context.limits.count_storage(tx, caller.address, maker.id, kilobytes)
        await contests.add(context, tx, contest)
        await contest_rows.add_challenger(tx, maker.id, contest)
        summary = summaries.summary_with(context, contest, players=0, my_game=None)
        return views.Challenge(**vars(summary), id=contest.id, created_by=maker.ref)

    view = await commit(context, caller, apply, retry)
    par.want(context, contest)
    return view


async def get(context: Context, player: Player | None, challenge_id: str) -> views.Challenge:
    contest = await contests.challenge(context, challenge_id)
    par.want(context, contest)
    return await _view(context, player, contest)


async def of_player(
    context: Context, player: Player, limit: int, cursor: str | None
) -> views.ChallengeList:
    scope = f"challenges:{player.id}"
    start = cursors.resume(scope, cursor)
    found = await statements.before(context.db, player.id, start.time, start.id, limit + 1)
    found, following = cursors.cut_page(scope, found, limit, attrgetter("opens_at", "id"))
    page = [await _view(context, player, await contests.sealed_if_due(context, c)) for c in found]
    return views.ChallengeList(page, following)


async def par_line(context: Context, challenge_id: str) -> ParLine:
    return await summaries.par_line(context, await contests.challenge(context, challenge_id))


async def _view(context: Context, player: Player | None, contest: Contest) -> views.Challenge:
    maker = await player_rows.by_id(context.db, contest.created_by) if contest.created_by else None
    shown = maker.ref if maker and maker.banned_at is None else None
    summary = await summaries.summary(context, player, contest)
    return views.Challenge(**vars(summary), id=contest.id, created_by=shown)


async def _check_room(context: Context, session: Session, player: Player) -> None:
    count = await statements.count_open(session, player.id, context.clock())
    if count >= MAX_OPEN_CHALLENGES:
        raise LimitReached(
            f"You have {MAX_OPEN_CHALLENGES} open challenges. Wait for one to close."
        )
