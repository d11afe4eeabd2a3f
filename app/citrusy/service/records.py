"""A final day's record: all that anyone needs to check its board."""

from collections.abc import AsyncGenerator
from dataclasses import replace
from datetime import date

from citrusy.clock import to_datetime
from citrusy.engine import Edition
from citrusy.proof import FORMAT_VERSION, RECORD_FORMAT
from citrusy.service.contest_reports import commitment, require_final
from citrusy.service.views.boards import PlayerRef
from citrusy.service.views.contests import DayRecord, RecordEntry
from citrusy.store import boards
from citrusy.store.boards import Key
from citrusy.store.contests import Contest
from citrusy.store.notation import read_moves
from citrusy.store.session import Database

_BATCH = 100


async def record_parts(
    db: Database, contest: Contest, edition: Edition
) -> AsyncGenerator[DayRecord]:
    """The record from one snapshot, in parts that differ only in their `entries`."""
    require_final(contest)
    assert contest.date is not None
    async with db.read() as snapshot:
        record = DayRecord(
            format=RECORD_FORMAT,
            format_version=FORMAT_VERSION,
            rules_version=contest.rules_version,
            date=date.fromisoformat(contest.date),
            variant=contest.variant,
            seed=contest.seed,
            commitment=commitment(contest),
            edition=edition,
            players=await snapshot.one(boards.PLAYERS, board=contest.id),
            entries=[],
        )
        key, listed, rank = boards.START, 0, 0
        while True:
            rows = await snapshot.all(
                boards.GAMES_AFTER, board=contest.id, limit=_BATCH, **key._asdict()
            )
            entries = []
            for score, finished_at, player_id, name, game_id, moves in rows:
                listed += 1
                if -score != key.negated_score:
                    rank = listed
                key = Key(-score, finished_at, player_id)
                player, time = PlayerRef(player_id, name), to_datetime(finished_at)
                entries.append(RecordEntry(rank, player, score, time, game_id, read_moves(moves)))
            yield replace(record, entries=entries)
            if len(rows) < _BATCH:
                return
