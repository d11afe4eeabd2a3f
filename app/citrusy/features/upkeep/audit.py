"""`citrusy db check`: replays every game, and derives every board from the games again."""

from collections.abc import Callable
from typing import NamedTuple

from citrusy.core.context import Context
from citrusy.db.scan import count_rows, scan
from citrusy.db.session import Session
from citrusy.engine import Edition, IllegalMove
from citrusy.errors import CitrusyError, UnsupportedRules
from citrusy.features.boards.ratings import as_shown
from citrusy.features.boards.results import credits_for
from citrusy.features.boards.scoring import add_up
from citrusy.features.contests import editions
from citrusy.features.contests import statements as contest_rows
from citrusy.features.contests.playback import replay
from citrusy.features.games.deletion_statements import of_an_erased_player
from citrusy.features.games.statements import GameRow
from citrusy.features.games.tables import games
from citrusy.features.players.tables import players
from citrusy.features.upkeep import statements
from citrusy.features.upkeep.statements import StoredEntry


class Damaged(CitrusyError):
    """The first thing found that does not follow from the games."""


class Checked(NamedTuple):
    games: int
    players: int


async def check(context: Context, progress: Callable[[int, int], None]) -> Checked:
    """Works on one snapshot, so the server can go on serving. Raises `Damaged`."""
    if damage := await context.db.find_damage():
        raise Damaged(f"The database is damaged: {damage}.")
    async with context.db.read() as snapshot:
        if game_id := await statements.game_of_nobody(snapshot):
            raise Damaged(f"The database is damaged: the player of game {game_id} is gone.")
        kept = ~of_an_erased_player
        checked = Checked(
            await count_rows(snapshot, games, kept), await count_rows(snapshot, players)
        )
        done = 0
        async for batch in scan(snapshot, games, kept):
            await _check_games(context, snapshot, [GameRow(**row) for row in batch])
            progress(done := done + len(batch), sum(checked))
        async for batch in scan(snapshot, players):
            listed = {row["id"] for row in batch if row["banned_at"] is None}
            await _check_entries(snapshot, batch[0]["id"], batch[-1]["id"], listed)
            progress(done := done + len(batch), sum(checked))
        await _check_counts(snapshot)
    return checked


async def _check_games(context: Context, snapshot: Session, rows: list[GameRow]) -> None:
    contest_ids = {row.contest_id or row.practice_of for row in rows}
    dealt_from = [await contest_rows.by_id(snapshot, id_) for id_ in contest_ids if id_]
    seeds: dict[str | None, str] = {each.id: each.seed for each in dealt_from if each}
    for row in rows:
        seed = row.seed or seeds[row.contest_id or row.practice_of]
        _check_game(row, seed, await editions.get(context, row.edition_id))


def _check_game(row: GameRow, seed: str, edition: Edition) -> None:
    try:
        game = replay(row.rules_version, edition, row.variant, seed, row.moves)
    except IllegalMove as error:
        raise Damaged(f"Game {row.id} has an illegal move: {error}") from None
    except UnsupportedRules as error:
        raise Damaged(f"Game {row.id} cannot be checked. {error}") from None
    except (ValueError, TypeError):
        raise Damaged(f"Game {row.id} cannot be read.") from None
    score = game.score if game.finished else None
    if row.score != score or (row.finished_at is not None) != game.finished:
        truth = f"give {score}" if game.finished else "do not finish it"
        raise Damaged(f"Game {row.id} is stored with the score {row.score}, but its moves {truth}.")
    if row.forfeited and (row.mode != "daily" or (row.ranked and game.finished)):
        raise Damaged(f"Game {row.id} is counted as a daily game that was not finished in time.")


async def _check_entries(snapshot: Session, first: str, last: str, listed: set[str]) -> None:
    results = await statements.results_between(snapshot, first, last)
    totals = add_up(credits_for(each for each in results if each.player_id in listed))
    expected = {key: StoredEntry(total, total.rating) for key, total in totals.items()}
    for entry in await statements.entries_between(snapshot, first, last):
        player_id, board = entry.total[:2]
        if (due := expected.pop((player_id, board), None)) != entry:
            raise Damaged(
                f"Board {board} lists player {player_id} with {_describe(entry)}, "
                f"but the games give {_describe(due) if due else 'no entry'}."
            )
    for player_id, board in expected:
        raise Damaged(f"Board {board} lacks the entry of player {player_id}.")


def _describe(entry: StoredEntry) -> str:
    total, rating = entry
    details = [f"games {total.games}", f"time {total.finished_at}", f"game {total.game_id}"]
    if total.points or total.forfeits or rating:
        details += [f"points {total.points}", f"forfeits {total.forfeits}"]
        details.append(f"rating {as_shown(rating)}")
    if total.days is not None:
        details += [f"best {total.best}", f"days {total.days:b}"]
    return f"score {-total.negated_score} ({', '.join(details)})"


async def _check_counts(snapshot: Session) -> None:
    if wrong := await statements.wrong_count(snapshot):
        low, high = wrong.bucket << wrong.shift, ((wrong.bucket + 1) << wrong.shift) - 1
        scores = f"the score {low}" if low == high else f"scores from {low} to {high}"
        amount = f"{abs(wrong.excess)} {'more' if wrong.excess > 0 else 'fewer'}"
        raise Damaged(f"Board {wrong.board} counts {amount} with {scores} than it lists.")
