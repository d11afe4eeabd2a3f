"""A final day's record: all that anyone needs to check its board."""

from collections.abc import AsyncGenerator
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from citrusy.clock import to_datetime
from citrusy.core.context import Context
from citrusy.db.session import Database
from citrusy.engine import Edition, Variant
from citrusy.features.access.callers import Caller
from citrusy.features.boards import statements as board_rows
from citrusy.features.boards.statements import Entry
from citrusy.features.contests import contests, editions
from citrusy.features.contests.playback import read_moves
from citrusy.features.contests.statements import Contest
from citrusy.features.days import statements
from citrusy.features.days.summaries import commitment, require_final
from citrusy.features.days.views import DayRecord, RecordEntry
from citrusy.proof import FORMAT_VERSION, RECORD_FORMAT
from citrusy.settings import rates

_BATCH = 100


class RecordParts(NamedTuple):
    """The parts come from one snapshot, and differ only in their `entries`."""

    filename: str
    parts: AsyncGenerator[DayRecord]


async def of_day(context: Context, caller: Caller, day: str, variant: Variant) -> RecordParts:
    context.limits.count_in_worker(rates.DOWNLOADS, caller.address)
    contest = await contests.named_day(context, day, variant)
    require_final(contest)
    parts = _parts(context.db, contest, await editions.get(context, contest.edition_id))
    return RecordParts(f"citrusy-{contest.date}-{variant}.json", parts)


async def _parts(db: Database, contest: Contest, edition: Edition) -> AsyncGenerator[DayRecord]:
    assert contest.date is not None
    async with db.long_read() as snapshot:
        record = DayRecord(
            format=RECORD_FORMAT,
            format_version=FORMAT_VERSION,
            rules_version=contest.rules_version,
            date=date.fromisoformat(contest.date),
            variant=contest.variant,
            seed=contest.seed,
            commitment=commitment(contest),
            edition=edition,
            players=await board_rows.count_players(snapshot, contest.id),
            entries=[],
        )
        key, listed, rank = board_rows.START, 0, 0
        while True:
            rows = await statements.games_after(snapshot, contest.id, key, _BATCH)
            entries = []
            for entry, moves in rows:
                listed += 1
                if -entry.score != key.negated_mark:
                    rank = listed
                key = entry.key
                entries.append(_listed(rank, entry, moves))
            yield replace(record, entries=entries)
            if len(rows) < _BATCH:
                return


def _listed(rank: int, entry: Entry, moves: str) -> RecordEntry:
    assert entry.game_id is not None
    finished_at = to_datetime(entry.finished_at)
    return RecordEntry(
        rank, entry.player, entry.score, finished_at, entry.game_id, read_moves(moves)
    )
