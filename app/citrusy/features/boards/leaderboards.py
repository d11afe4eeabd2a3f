"""Leaderboards: pages, the caller's own entry, and the distribution of scores."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from citrusy.clock import MINUTE, to_datetime
from citrusy.core.calendar import ONE_DAY, Period, day_period
from citrusy.core.context import Context
from citrusy.core.cursors import Cursor, read_cursor, write_cursor
from citrusy.db.session import Session
from citrusy.engine import Variant
from citrusy.features.boards import friends, paging, statements, views
from citrusy.features.boards.friends import MayRead
from citrusy.features.boards.paging import LeagueBoard, Page, Rows, WholeBoard
from citrusy.features.boards.results import standing
from citrusy.features.boards.statements import RATINGS, Entry, Key, RankBy, Tally
from citrusy.features.contests import contests
from citrusy.features.leagues.membership import require_member
from citrusy.features.players.statements import Player

PAGE_SIZE = 25


class Board(NamedTuple):
    name: str
    period: str
    variant: Variant
    final: bool
    rank_by: RankBy = "total"
    day: date | None = None


class PageQuery(NamedTuple):
    """A cursor wins over `around_me`, so a client may keep both in its URL."""

    limit: int = PAGE_SIZE
    cursor: str | None = None
    around_me: bool = False
    league_id: str | None = None


async def of_period(
    context: Context, text: str, variant: Variant, rank_by: RankBy = "total"
) -> Board:
    period = context.calendar.read_period(text)
    name = period.board(variant)
    if period.name == period.last_day.isoformat():
        final = await _has_ended(context, period, variant)
        return Board(name, period.name, variant, final, day=period.last_day)
    final = await (is_settled if rank_by == "rating" else _has_ended)(context, period, variant)
    return Board(name, period.name, variant, final, rank_by)


async def is_settled(context: Context, period: Period, variant: Variant) -> bool:
    """Whether its ratings are final, which they are once its unfinished games are counted."""
    if not await _has_ended(context, period, variant):
        return False
    oldest = await statements.next_unsettled_day(context.db)
    return oldest is None or oldest > (period.last_day + ONE_DAY).isoformat()


async def _has_ended(context: Context, period: Period, variant: Variant) -> bool:
    """A period is final when its last day is. Nobody has played a day that was never dealt."""
    calendar = context.calendar
    if period.last_day >= calendar.today():
        return False
    last_day = day_period(period.last_day).board(variant)
    if last := await contests.find(context, last_day, recent=True):
        return last.final
    if period.last_day < calendar.first_date:
        return True
    grace = context.settings.grace_minutes * MINUTE
    return context.clock() >= calendar.start_of(period.last_day + ONE_DAY) + grace


async def of_challenge(context: Context, challenge_id: str) -> Board:
    contest = await contests.challenge(context, challenge_id, recent=True)
    return Board(contest.id, "challenge", contest.variant, contest.final)


async def page(
    context: Context, board: Board, player: Player | None, query: PageQuery
) -> views.Leaderboard:
    scope = f"{board.name}:{query.league_id}" + RATINGS * (board.rank_by == "rating")
    cursor = None if query.cursor is None else read_cursor(scope, query.cursor)
    player_id = player.id if player else None
    rows: Rows = WholeBoard(context.db, board.name, board.rank_by, player_id)
    if query.league_id is not None:
        async with context.db.read() as snapshot:
            entries = await _league_entries(snapshot, board, player, query.league_id)
        rows = LeagueBoard(entries, player_id)
    found = await _find_page(rows, query.limit, cursor, query.around_me and player is not None)
    may_read = await _whose_games(context, board, found, query)
    return views.Leaderboard(
        period=board.period,
        variant=board.variant,
        final=board.final,
        players=found.players,
        entries=[
            _listed(rank, entry, board, may_read)
            for rank, entry in zip(found.ranks, found.entries, strict=True)
        ],
        me=_my_entry(*found.mine, board, may_read) if found.mine else None,
        next=_cursor(scope, found.next, backwards=False),
        previous=_cursor(scope, found.previous, backwards=True),
        rank_by=board.rank_by,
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
    return await statements.of_league(session, board.name, board.rank_by, league_id)


async def _find_page(rows: Rows, limit: int, cursor: Cursor | None, around_me: bool) -> Page:
    if cursor:
        find = paging.page_before if cursor.backwards else paging.page_after
        return await find(rows, Key(cursor.number, cursor.time, cursor.id), limit)
    if around_me:
        return await paging.page_around_me(rows, limit)
    return await paging.first_page(rows, limit)


def _cursor(scope: str, key: Key | None, *, backwards: bool) -> str | None:
    return write_cursor(scope, Cursor(backwards, *key)) if key else None


async def _whose_games(context: Context, board: Board, found: Page, query: PageQuery) -> MayRead:
    """A day's public board names no game until it is final, not even a friend's."""
    if board.final or (found.mine and board.period == "challenge"):
        return friends.everyone
    if found.mine and board.day and query.league_id:
        opens_at = context.calendar.start_of(board.day)
        return await friends.on_a_day(context.db, found.mine[0].player.id, opens_at)
    return friends.nobody


def _listed(rank: int, entry: Entry, board: Board, may_read: MayRead) -> views.Entry:
    game_id = entry.game_id if may_read(entry.player.id) else None
    rating = entry.mark / 10 if board.rank_by == "rating" else None
    finished_at = to_datetime(entry.finished_at)
    return views.Entry(rank, entry.player, entry.score, entry.games, finished_at, game_id, rating)


def _my_entry(entry: Entry, tally: Tally, board: Board, may_read: MayRead) -> views.MyEntry:
    place = standing(tally)
    return views.MyEntry(
        **vars(_listed(place.rank, entry, board, may_read)), percentile=place.percentile
    )
