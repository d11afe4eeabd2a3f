"""Finding players, and acting on them, their games and their leagues."""

from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import Field

from citrusy.features.accounts import exports
from citrusy.features.accounts.views import Export, NewRecoveryCode
from citrusy.features.games.answers import GameOptions, game_response
from citrusy.features.games.views import Game
from citrusy.features.leagues.views import LeagueRef
from citrusy.features.moderation import league_sanctions, look_ups, name_matches, sanctions, views
from citrusy.features.players import players
from citrusy.features.staff.bodies import Reason, ReasonOption, StaffNote
from citrusy.features.staff.guards import MODERATORS, Staff, admin_router, open_to
from citrusy.http.bodies import Body, example
from citrusy.http.dependencies import ContextDep, is_head
from citrusy.http.downloads import json_download
from citrusy.http.parameters import CursorOption, DateText, Id, Limit, VariantOption
from citrusy.http.retries import OnceDep, json_answer

admin = admin_router()

_READERS = open_to("moderator", "backend")
_ANSWERING_A_REPORT = open_to("moderator", refusals=("already_handled",))

ReportOption = Annotated[
    str | None,
    Query(
        description="The id of a report that this action answers. It is closed, and so are its "
        "duplicates. If it is closed already, the answer is `already_handled` and nothing changes."
    ),
]


class Sanction(Body):
    reason: Reason


class PlayerChanges(StaffNote):
    model_config = example(name_locked=True, reason="An insult, for the second time")

    name: str | None = None
    name_locked: bool | None = Field(None, description="A locked player cannot rename.")


class LeagueRenaming(StaffNote):
    model_config = example(name="The Orchard", reason="An insult")

    name: str


class LockedOutPlayer(StaffNote):
    revoke_tokens: bool = Field(
        False,
        description="Sign all their devices out, and unlink the identities added later.",
    )


@admin.get("/players", openapi_extra=_READERS)
async def search_players(
    context: ContextDep,
    q: Annotated[
        str,
        Query(
            max_length=400, description="An id, an external id, or the start of any word of a name."
        ),
    ] = "",
    limit: Limit = 25,
) -> views.FoundPlayers:
    """Find players, banned ones too."""
    return await look_ups.search(context, q, limit)


@admin.get("/players/{id}", openapi_extra=_READERS)
async def get_player_file(context: ContextDep, id_: Id) -> views.PlayerFile:
    """A player, with their identities and results, the reports about them, and their sanctions."""
    return await look_ups.player_file(context, id_)


@admin.patch(
    "/players/{id}", openapi_extra=open_to("moderator", refusals=("name_taken", "already_handled"))
)
async def update_player(
    staff: Staff, context: ContextDep, id_: Id, body: PlayerChanges, report: ReportOption = None
) -> views.PlayerFile:
    """Rename a player, or lock or unlock their name."""
    await sanctions.set_name(context, staff, id_, body.reason, body.name, body.name_locked, report)
    return await look_ups.player_file(context, id_)


@admin.put("/players/{id}/ban", openapi_extra=_ANSWERING_A_REPORT)
async def ban_player(
    staff: Staff, context: ContextDep, id_: Id, body: Sanction, report: ReportOption = None
) -> views.PlayerFile:
    """Take a player off every board, and refuse their requests. Their games are kept."""
    await sanctions.set_ban(context, staff, id_, body.reason, report, banned=True)
    return await look_ups.player_file(context, id_)


@admin.delete("/players/{id}/ban", status_code=204, openapi_extra=MODERATORS)
async def unban_player(
    staff: Staff, context: ContextDep, id_: Id, reason: ReasonOption = None
) -> None:
    """Lift a ban, and put the player's results back."""
    await sanctions.set_ban(context, staff, id_, reason, banned=False)


@admin.get(
    "/games/{id}",
    response_model=Game,
    openapi_extra=open_to("moderator", refusals=("still_secret",)),
)
async def get_any_game(
    context: ContextDep, id_: Id, options: Annotated[GameOptions, Query()]
) -> Response:
    """Any game of a final day or challenge, also a late, abandoned or voided one."""
    return game_response(await look_ups.final_game(context, id_), options)


@admin.put("/games/{id}/void", openapi_extra=MODERATORS)
async def void_game(staff: Staff, context: ContextDep, id_: Id, body: Sanction) -> views.Result:
    """Take one ranked result off every board. The player cannot play that contest again."""
    await sanctions.set_void(context, staff, id_, body.reason, voided=True)
    return await look_ups.result(context, id_)


@admin.delete("/games/{id}/void", status_code=204, openapi_extra=MODERATORS)
async def unvoid_game(
    staff: Staff, context: ContextDep, id_: Id, reason: ReasonOption = None
) -> None:
    """Put a voided result back."""
    await sanctions.set_void(context, staff, id_, reason, voided=False)


@admin.get("/players/{id}/export", response_model=Export, openapi_extra=open_to("backend"))
async def export_player(
    request: Request, staff: Staff, context: ContextDep, id_: Id, reason: ReasonOption = None
) -> Response:
    """The player's export, without their games in contests that are not final."""
    if is_head(request):
        player = await players.get(context.db, id_)
    else:
        player = await sanctions.note_export(context, staff, id_, reason)
    parts = exports.parts(context, player, open_contests=False)
    # A studio's backend exports many players from one address, so each is counted apart.
    return json_download(context, parts, exports.FILENAME, player.id)


@admin.delete("/players/{id}", status_code=204, openapi_extra=open_to("backend"))
async def erase_player(
    staff: Staff, context: ContextDep, id_: Id, reason: ReasonOption = None
) -> None:
    """Delete a player's name, games, tokens and identities for good."""
    await sanctions.erase(context, staff, id_, reason)


@admin.post(
    "/players/{id}/recovery-code",
    response_model=NewRecoveryCode,
    openapi_extra=open_to(refusals=("idempotency_key_reused",)),
)
async def issue_recovery_code(
    staff: Staff, context: ContextDep, once: OnceDep, id_: Id, body: LockedOutPlayer
) -> Response:
    """A new recovery code for a locked-out player. Whoever gets it has the account."""
    return await once.answer(
        staff.signature,
        lambda retry: sanctions.replace_recovery_code(
            context, staff, id_, body.reason, retry, revoke_tokens=body.revoke_tokens
        ),
        lambda code: json_answer(NewRecoveryCode(code), about=id_),
    )


@admin.get("/daily/{date}/review", openapi_extra=MODERATORS)
async def review_day(
    context: ContextDep, date: DateText, variant: VariantOption = "classic", limit: Limit = 25
) -> views.DayReview:
    """The top of a day's board, also while the day is open."""
    return await look_ups.review(context, date, variant, limit)


@admin.patch("/leagues/{id}", openapi_extra=_ANSWERING_A_REPORT)
async def rename_league(
    staff: Staff, context: ContextDep, id_: Id, body: LeagueRenaming, report: ReportOption = None
) -> LeagueRef:
    """Give any league another name."""
    return await league_sanctions.rename(context, staff, id_, body.name, body.reason, report)


@admin.delete("/leagues/{id}", status_code=204, openapi_extra=_ANSWERING_A_REPORT)
async def end_league(
    staff: Staff,
    context: ContextDep,
    id_: Id,
    reason: ReasonOption = None,
    report: ReportOption = None,
) -> None:
    """End any league. The reports about it go with it."""
    await league_sanctions.end(context, staff, id_, reason, report)


@admin.get("/words/matches", openapi_extra=MODERATORS)
async def list_word_matches(
    context: ContextDep, limit: Limit = 25, cursor: CursorOption = None
) -> views.WordMatches:
    """The leagues and players whose names the word list would refuse."""
    return await name_matches.page(context, limit, cursor)
