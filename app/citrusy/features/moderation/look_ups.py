"""Finding players, and what staff may read of them and of a day."""

import asyncio
from datetime import date

from citrusy.clock import SECOND, to_datetime
from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.engine import Variant
from citrusy.errors import NotFound, StillSecret
from citrusy.features.contests import contests, par
from citrusy.features.foresight.evidence import evidence_by_game, foresight_of
from citrusy.features.games import games
from citrusy.features.games import statements as game_rows
from citrusy.features.games.statements import GameRow
from citrusy.features.games.stored_game import ShownGame
from citrusy.features.identities import statements as identity_rows
from citrusy.features.identities.credentials import of_studio
from citrusy.features.identities.identities import identities_of
from citrusy.features.moderation import statements, views
from citrusy.features.players import players
from citrusy.features.players import statements as player_rows
from citrusy.features.players.name_keys import keys_of
from citrusy.features.players.name_words import search_key
from citrusy.features.players.statements import Player
from citrusy.features.reports import statements as report_rows
from citrusy.features.reports.reports import report_view
from citrusy.features.staff import statements as staff_rows
from citrusy.features.staff.action_log import SANCTIONS, action_view

_NEWEST = 100


async def search(context: Context, typed: str, limit: int) -> views.FoundPlayers:
    """By id, by external id, by the start of a name, and then by the start of any word in one."""
    text = " ".join(typed.replace("\0", "").split())
    found = [await player_rows.by_id(context.db, text)] if keys.is_id(text) else []
    for external_id in dict.fromkeys([typed, typed.strip()]):
        if identity := await identity_rows.by_hash(context.db, of_studio(external_id).hash):
            found.append(await player_rows.by_id(context.db, identity.player_id))
    found += await statements.players_by_name_start(context.db, keys_of(text).spelling_key, limit)
    if key := search_key(text):  # a name may have several words that fit
        found += await statements.players_by_word_start(context.db, key, 4 * limit)
    unique = dict.fromkeys(player for player in found if player)
    return views.FoundPlayers([_found(player) for player in unique][:limit])


async def player_file(context: Context, player_id: str) -> views.PlayerFile:
    async with context.db.read() as snapshot:
        player = await players.get(snapshot, player_id)
        rows = await statements.contest_games_of(snapshot, player_id, _NEWEST)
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
        results=[await _result(context, row) for row in rows],
        reports=[report_view(report) for report in about],
        sanctions=[action_view(action, player.name) for action in sanctions[:_NEWEST]],
        foresight=foresight,
        weighed_games=weighed_games,
    )


async def result(context: Context, game_id: str) -> views.Result:
    return await _result(context, await _contest_game(context, game_id))


async def final_game(context: Context, game_id: str) -> ShownGame:
    """Also one that stands on no board. Staff may play too, so an open contest's is secret."""
    row = await _contest_game(context, game_id)
    owner = await players.get(context.db, str(row.player_id))
    stored = await games.load(context, row)
    if not stored.seed_is_public:
        raise StillSecret("This game's contest is still open. Ask again once it is final.")
    return await games.show(context, stored._replace(owner=owner.ref))


async def _contest_game(context: Context, game_id: str) -> GameRow:
    row = await game_rows.by_id(context.db, game_id) if keys.is_id(game_id) else None
    if row is None or row.contest_id is None:
        raise NotFound("No game of a day or a challenge has this id. Check it.")
    return row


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


async def _result(context: Context, row: GameRow) -> views.Result:
    await asyncio.sleep(0)  # SQLite's reads never give way to a request by themselves
    game = (await games.load(context, row)).summary()
    return views.Result(
        game_id=game.id,
        mode=game.mode,
        date=game.date,
        variant=game.variant,
        score=row.score,
        ranked=game.ranked,
        voided=game.voided,
        started_at=game.started_at,
        seconds=None if row.finished_at is None else (row.finished_at - row.started_at) // SECOND,
        status=game.status,
        turn=game.turn,
    )
