"""Finding players, and what staff may read of them and of a day."""

from datetime import date

from citrusy.clock import SECOND, to_datetime
from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.engine import Variant
from citrusy.errors import NotFound
from citrusy.features.contests import contests, par
from citrusy.features.foresight.evidence import evidence_by_game, foresight_of
from citrusy.features.identities import statements as identity_rows
from citrusy.features.identities.credentials import of_studio
from citrusy.features.identities.identities import identities_of
from citrusy.features.moderation import statements, views
from citrusy.features.moderation.statements import ContestGame
from citrusy.features.players import players
from citrusy.features.players import statements as player_rows
from citrusy.features.players.name_keys import keys_of
from citrusy.features.players.statements import Player
from citrusy.features.reports import statements as report_rows
from citrusy.features.reports.reports import report_view
from citrusy.features.staff import statements as staff_rows
from citrusy.features.staff.action_log import SANCTIONS, action_view

_NEWEST = 100


async def search(context: Context, typed: str, limit: int) -> views.FoundPlayers:
    """By id, by external id, and then by the start of a name, however that is cased."""
    text = " ".join(typed.replace("\0", "").split())
    found = [await player_rows.by_id(context.db, text)] if keys.is_id(text) else []
    for external_id in dict.fromkeys([typed, typed.strip()]):
        if identity := await identity_rows.by_hash(context.db, of_studio(external_id).hash):
            found.append(await player_rows.by_id(context.db, identity.player_id))
    found += await statements.players_by_name_start(context.db, keys_of(text).spelling_key, limit)
    unique = dict.fromkeys(player for player in found if player)
    return views.FoundPlayers([_found(player) for player in unique][:limit])


async def player_file(context: Context, player_id: str) -> views.PlayerFile:
    async with context.db.read() as snapshot:
        player = await players.get(snapshot, player_id)
        games = await statements.contest_games_of(snapshot, player_id, _NEWEST)
        about = await report_rows.about(snapshot, player_id, _NEWEST)
        actions = await staff_rows.actions_about(snapshot, player_id)
        linked = await identities_of(snapshot, player_id)
        foresight = await foresight_of(snapshot, player_id)
        weighed_games = await evidence_by_game(snapshot, player_id)
    sanctions = [action for action in reversed(actions) if action.action in SANCTIONS]
    return views.PlayerFile(
        **vars(_found(player)),
        external_id=next((each.external_id for each in linked if each.external_id), None),
        identities=linked,
        results=[_result(game) for game in games],
        reports=[report_view(report) for report in about],
        sanctions=[action_view(action, player.name) for action in sanctions[:_NEWEST]],
        foresight=foresight,
        weighed_games=weighed_games,
    )


async def result(context: Context, game_id: str) -> views.Result:
    if not (game := await statements.contest_game(context.db, game_id)):
        raise NotFound("There is no such game. Check the id.")
    return _result(game)


async def review(context: Context, day: str, variant: Variant, limit: int) -> views.DayReview:
    contest = await contests.named_day(context, day, variant)
    par.want(context, contest)
    leaders = await statements.leaders(context.db, contest.id, limit)
    scores = [leader.score for leader in leaders]
    entries = [
        views.ReviewEntry(
            rank=scores.index(leader.score) + 1,
            player=leader.player,
            score=leader.score,
            game_id=leader.game_id,
            seconds=(leader.finished_at - leader.started_at) // SECOND,
            below_par=None if contest.par is None else contest.par - leader.score,
            foresight=await foresight_of(context.db, leader.player.id),
        )
        for leader in leaders
    ]
    day_shown = date.fromisoformat(str(contest.date))
    return views.DayReview(day_shown, variant, contest.final, contest.par, entries)


def _found(player: Player) -> views.FoundPlayer:
    return views.FoundPlayer(
        id=player.id,
        name=player.name,
        created_at=to_datetime(player.created_at),
        banned=player.banned_at is not None,
        name_locked=player.name_locked_at is not None,
    )


def _result(game: ContestGame) -> views.Result:
    voided = game.voided_at is not None
    return views.Result(
        game_id=game.id,
        mode=game.mode,
        date=date.fromisoformat(game.date) if game.date else None,
        variant=game.variant,
        score=game.score,
        ranked=bool(game.ranked) and not voided,
        voided=voided,
        started_at=to_datetime(game.started_at),
        seconds=None
        if game.finished_at is None
        else (game.finished_at - game.started_at) // SECOND,
    )
