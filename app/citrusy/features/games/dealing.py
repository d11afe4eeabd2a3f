"""Starting games."""

from typing import Literal, NamedTuple

from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.core.retries import Retry
from citrusy.db.session import Transaction
from citrusy.engine import RULES_VERSION, Edition, Variant
from citrusy.errors import ContestClosed, StillSecret
from citrusy.features.access.callers import Caller, signed_in
from citrusy.features.access.commit import commit
from citrusy.features.contests import contests, editions, par, site
from citrusy.features.contests import statements as contest_rows
from citrusy.features.contests.statements import Contest
from citrusy.features.games import statements
from citrusy.features.games.games import expiry
from citrusy.features.games.recent import recent_games
from citrusy.features.games.standings import ranked_standing
from citrusy.features.games.statements import GameRow
from citrusy.features.games.stored_game import ShownGame, StoredGame
from citrusy.features.identities.tries import take_try

Mode = Literal["free", "daily", "challenge", "practice"]

_RANKED_MODES = ("daily", "challenge")

_KILOBYTES = {"free": 1, "practice": 1, "challenge": contests.CHALLENGE_KILOBYTES}


class GameRequest(NamedTuple):
    """`seed` is canonical. Without one we pick it, and keep it secret until the end."""

    mode: Mode
    variant: Variant = "classic"
    seed: str | None = None
    date: str | None = None
    challenge_id: str | None = None


class Started(NamedTuple):
    game: ShownGame
    is_new: bool


async def start(
    context: Context, caller: Caller, request: GameRequest, retry: Retry[Started] | None = None
) -> Started:
    """A new game or, in a contest, the one game that the player has there."""
    context.limits.count_creation(caller.address, caller.player_id)
    if request.mode in _RANKED_MODES:
        signed_in(caller)
    contest = await _contest(context, request)
    edition = (
        await editions.get(context, contest.edition_id) if contest else editions.current(context)
    )
    draft = _draft(context, caller, request, contest, edition)
    seed = contest.seed if contest else draft.seed
    assert seed is not None
    owner = caller.player.ref if caller.player else None

    async def apply(tx: Transaction) -> Started:
        row = await _enter(context, tx, caller, draft, contest)
        stored = StoredGame(row, contest, recent_games(context).get(row, edition, seed), owner)
        shown = stored.show(await ranked_standing(tx, row))
        return Started(shown, row.id == draft.id)

    started = await commit(
        context, caller, apply, retry, even_past_the_limit=request.mode == "daily"
    )
    if contest and draft.ranked:
        par.want(context, contest)
    return started


async def _contest(context: Context, request: GameRequest) -> Contest | None:
    if request.mode == "free":
        return None
    if request.challenge_id is not None:
        contest = await contests.challenge(context, request.challenge_id)
    else:
        day = "today" if request.date is None else request.date
        contest = await contests.named_day(context, day, request.variant)
    if request.mode == "practice" and not contest.final:
        raise StillSecret("This deal is still being played for rank. Practise it once it is final.")
    return contest


async def _enter(
    context: Context, tx: Transaction, caller: Caller, draft: GameRow, contest: Contest | None
) -> GameRow:
    await site.check_new_game(context, tx, contest)
    if contest and draft.ranked and draft.player_id:
        if row := await statements.in_contest(tx, draft.player_id, contest.id):
            return row
        if contest.final or context.clock() >= contest.closes_at:
            raise ContestClosed("This contest is closed. Once it is final, you can practise it.")
        await take_try(tx, draft.player_id, contest)
    if draft.mode != "daily":
        kilobytes = _KILOBYTES[draft.mode]
        await context.limits.count_storage(tx, caller.address, caller.player_id, kilobytes)
    if contest and draft.mode == "challenge":
        await contest_rows.add_challenger(tx, str(draft.player_id), contest)
    await statements.add(tx, draft)
    return draft


def _draft(
    context: Context,
    caller: Caller,
    request: GameRequest,
    contest: Contest | None,
    edition: Edition,
) -> GameRow:
    now = context.clock()
    ranked = request.mode in _RANKED_MODES
    return GameRow(
        id=keys.new_id(),
        player_id=caller.player_id,
        mode=request.mode,
        contest_id=contest.id if contest and ranked else None,
        practice_of=contest.id if contest and not ranked else None,
        variant=contest.variant if contest else request.variant,
        edition_id=edition.id,
        rules_version=contest.rules_version if contest else RULES_VERSION,
        seed=None if contest else request.seed or keys.new_seed(),
        seed_chosen=request.seed is not None,
        moves="",
        ranked=ranked,
        score=None,
        started_at=now,
        finished_at=None,
        expires_at=expiry(caller.player_id, now),
    )
