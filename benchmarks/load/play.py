"""Plans rounds in which every request is a new legal move, and undoes them afterwards."""

import json
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from benchmarks.load import bulk
from benchmarks.load.client import Connection, share_out
from benchmarks.load.counts import take_off_the_boards
from benchmarks.load.people import SEED, Account, Line, account, line
from benchmarks.load.stock import MOVERS, Filled
from benchmarks.load.wrk import Request
from citrusy.engine import BUILTIN_EDITION, RULES_VERSION
from citrusy.features.contests.playback import read_moves, write_moves
from tests.support.databases import sql

TURNS = 8
_AT_ONCE = 1000
_LINES = 7000

_SET_GAME = (
    "INSERT INTO games (id, player_id, mode, contest_id, seed, seed_chosen, ranked, moves, "
    "started_at, variant, edition_id, rules_version) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, "
    f"'classic', '{BUILTIN_EDITION.id}', {RULES_VERSION}) ON CONFLICT (id) DO UPDATE SET "
    "mode = $3, contest_id = $4, seed = $5, seed_chosen = $6, ranked = $7, moves = $8, "
    "score = NULL, finished_at = NULL"
)


class Seat(NamedTuple):
    """A player, the line that they follow, and how many of its moves are made as a round begins."""

    player: Account
    line: Line
    made: int

    def look(self) -> Request:
        return Request("GET", f"/v1/games/{self.player.game_id}", self.player.token)

    def move(self, index: int, options: str, game_id: str = "") -> Request:
        move = self.line.moves[index]
        body = {name: getattr(move, name) for name in ("card", "x", "y", "rotation", "squirrel")}
        path = f"/v1/games/{game_id or self.player.game_id}/moves{options}"
        return Request("POST", path, self.player.token, json.dumps(body | {"turn": index + 1}))


class Plan(NamedTuple):
    seats: list[Seat]
    requests: list[Request]

    def show_to(self, port: int) -> None:
        """The server sees each game under way, as it would have when the move before was made."""
        share_out(port, (seat.look() for seat in self.seats if seat.made), Connection.send)


class Movers:
    """Takes players and lines in rotation, so that no round repeats what a cache still holds."""

    def __init__(self, database: Filled) -> None:
        self._url = database.url
        self._day = database.day
        self._players = cycle(map(account, range(database.size, database.size + MOVERS)))
        self._lines = cycle(map(line, range(_LINES)))
        self._own_deals = cycle(line(number, f"deal-{number}") for number in range(_LINES))

    def all_turns(self, options: str = "", *, passes: int = 4, own_deals: bool = False) -> Plan:
        """A thousand games at once, spread over the turns. A new one replaces each that ends.

        With `own_deals` they are free games, and no two of them have a position in common.
        """
        lines = self._own_deals if own_deals else self._lines
        seats = [Seat(next(self._players), next(lines), n % TURNS) for n in range(_AT_ONCE)]

        def moves_from(seat: Seat) -> Iterator[Request]:
            while True:
                yield from (seat.move(index, options) for index in range(seat.made, TURNS))
                seats.append(seat := Seat(next(self._players), next(lines), 0))

        tables = [moves_from(seat) for seat in seats]
        return Plan(seats, [next(table) for _ in range(passes) for table in tables])

    def last_moves(self, count: int) -> Plan:
        seats = self.seats(count, made=TURNS - 1)
        return Plan(seats, [seat.move(TURNS - 1, "") for seat in seats])

    def seats(self, count: int, made: int) -> list[Seat]:
        return [Seat(next(self._players), next(self._lines), made) for _ in range(count)]

    def seats_of(self, players: list[Account]) -> list[Seat]:
        return [Seat(player, next(self._lines), 0) for player in players]

    def set_up(self, seats: list[Seat]) -> None:
        bulk.execute(self._url, _SET_GAME, map(self._game, seats))

    def delete_games(self, seats: list[Seat]) -> None:
        sql(self._url, f"DELETE FROM games WHERE {_of_players(seats)}")

    def clear_away(self, seats: list[Seat]) -> int:
        """Take the round's results off the boards again. Gives the number of moves it stored."""
        theirs = _of_players(seats)
        games = sql(self._url, f"SELECT moves FROM games WHERE {theirs}")
        take_off_the_boards(self._url, theirs)
        return sum(len(read_moves(moves)) for (moves,) in games) - sum(s.made for s in seats)

    def _game(self, seat: Seat) -> tuple[object, ...]:
        player, (seed, moves, *_), made = seat
        daily = seed == SEED
        deal = ("daily", self._day.id, None) if daily else ("free", None, seed)
        state = (not daily, daily, write_moves(moves[:made]), self._day.opens_at)
        return player.game_id, player.id, *deal, *state


def _of_players(seats: list[Seat]) -> str:
    ids = ", ".join(f"'{seat.player.id}'" for seat in seats)
    return f"player_id IN ({ids})"
