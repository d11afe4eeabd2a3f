"""Leaderboards: pages, the caller's own entry, and the distribution of scores."""

from collections import Counter
from typing import NamedTuple

from citrusy.clock import to_datetime
from citrusy.core.context import Context
from citrusy.core.cursors import Cursor, read_cursor, write_cursor
from citrusy.db.session import Session
from citrusy.engine import Variant
from citrusy.features.boards import paging, statements, views
from citrusy.features.boards.paging import LeagueBoard, Page, Rows, WholeBoard
from citrusy.features.boards.results import standing
from citrusy.features.boards.statements import Entry, Key, Tally
from citrusy.features.contests import contests
from citrusy.features.leagues.membership import require_member
from citrusy.features.players.statements import Player

PAGE_SIZE = 25


class Board(NamedTuple):
    name: str
    period: str
    variant: Variant
    final: bool


class PageQuery(NamedTuple):
    """A cursor wins over `around_me`, so a client may keep both in its URL."""

    limit: int = PAGE_SIZE
    cursor: str | None = None
    around_me: bool = False
    league_id: str | None = None


async def of_period(context: Context, text: str, variant: Variant) -> Board:
    """A period is final when its last day is."""
    period = context.calendar.read_period(text)
    if period.last_day >= context.calendar.today():
        final = False
    elif period.last_day < context.calendar.first_date:
        final = True
    else:
        final = (await contests.day(context, period.last_day, variant, recent=True)).final
    return Board(period.board(variant), period.name, variant, final)


async def of_challenge(context: Context, challenge_id: str) -> Board:
    contest = await contests.challenge(context, challenge_id, recent=True)
    return Board(contest.id, "challenge", contest.variant, contest.final)


async def page(
    context: Context, board: Board, player: Player | None, query: PageQuery
) -> views.Leaderboard:
    scope = f"{board.name}:{query.league_id}"
    cursor = None if query.cursor is None else read_cursor(scope, query.cursor)
    player_id = player.id if player else None
    rows: Rows = WholeBoard(context.db, board.name, player_id)
    if query.league_id is not None:
        async with context.db.read() as snapshot:
            entries = await _league_entries(snapshot, board, player, query.league_id)
        rows = LeagueBoard(entries, player_id)
    found = await _find_page(rows, query.limit, cursor, query.around_me and player is not None)
    return views.Leaderboard(
        period=board.period,
        variant=board.variant,
        final=board.final,
        players=found.players,
        entries=[
            _listed(rank, entry, board)
            for rank, entry in zip(found.ranks, found.entries, strict=True)
        ],
        me=_my_entry(*found.mine, board) if found.mine else None,
        next=_cursor(scope, found.next, backwards=False),
        previous=_cursor(scope, found.previous, backwards=True),
    )


async def distribution(
    context: Context, board: Board, player: Player | None, league_id: str | None
) -> views.Distribution:
    if league_id is None:
        counts = await statements.distribution(context.db, board.name)
    else:
        entries = await _league_entries(context.db, board, player, league_id)
        counts = sorted(Counter(entry.score for entry in entries).items())
    return views.Distribution([views.ScoreCount(*count) for count in counts])


async def _league_entries(
    session: Session, board: Board, player: Player | None, league_id: str
) -> list[Entry]:
    await require_member(session, player, league_id)
    return await statements.of_league(session, board.name, league_id)


async def _find_page(rows: Rows, limit: int, cursor: Cursor | None, around_me: bool) -> Page:
    if cursor:
        find = paging.page_before if cursor.backwards else paging.page_after
        return await find(rows, Key(cursor.number, cursor.time, cursor.id), limit)
    if around_me:
        return await paging.page_around_me(rows, limit)
    return await paging.first_page(rows, limit)


def _cursor(scope: str, key: Key | None, *, backwards: bool) -> str | None:
    return write_cursor(scope, Cursor(backwards, *key)) if key else None


def _listed(rank: int, entry: Entry, board: Board) -> views.Entry:
    game_id = entry.game_id if board.final else None
    finished_at = to_datetime(entry.finished_at)
    return views.Entry(rank, entry.player, entry.score, entry.games, finished_at, game_id)


def _my_entry(entry: Entry, tally: Tally, board: Board) -> views.MyEntry:
    place = standing(tally)
    return views.MyEntry(**vars(_listed(place.rank, entry, board)), percentile=place.percentile)
