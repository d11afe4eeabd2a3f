"""Random histories, checked after every step against a naive recount of who finished what."""

import random
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from itertools import count

import pytest

from tests.support.client import ok, refused
from tests.support.commands import succeeds
from tests.support.editions import edition_file
from tests.support.servers import SettableClock

# With a squirrel that costs 100, totals cross the runs of 128 scores that ranks are counted by.
SCORES = (44, 44, 44, 43, 30, -70, -70)
DAY = timedelta(days=1)


@dataclass(eq=False)
class Result:
    player: object
    day: date
    score: int
    game: dict
    last_move: dict
    voided: bool = False


def periods_of(day):
    return f"{day}", f"{day:%G-W%V}", f"{day:%Y-%m}", "all-time"


def rating_of(points):
    mean = Decimal(40 + sum(points)) / (1 + len(points))
    return float(mean.quantize(Decimal("0.1"), ROUND_HALF_UP))


class World:
    """The server, and all that a naive observer has noted down about it."""

    def __init__(self, server, chance):
        self.server, self.chance = server, chance
        self.names = (f"Player {number}" for number in count(1000))
        self.players = [server.sign_up(next(self.names)) for _ in range(5)]
        self.banned, self.started, self.unfinished, self.results = [], set(), [], []
        self.late, self.standards = [], {}
        self.periods = set(periods_of(self.today))
        self.met = set()
        self.moderator = server.staff("moderator")

    @property
    def today(self):
        return self.server.clock.now().date()

    @property
    def active(self):
        return [player for player in self.players if player not in self.banned]

    def is_final(self, day):
        return day < (self.server.clock.now() - timedelta(hours=1)).date()

    def pick(self, things):
        return self.chance.choice(things) if things else None

    def start(self):
        if player := self.pick([p for p in self.active if (p, self.today) not in self.started]):
            score = self.chance.choice(SCORES)
            self.started.add((player, self.today))
            self.standards[self.today] = player.day()["standard"]
            self.unfinished.append(
                Result(player, self.today, score, *self.server.nearly_finish(player, score))
            )
        return player

    def finish(self, result=None):
        if not (result := result or self.pick(self.unfinished)):
            return
        answer = result.player.move(result.game, result.last_move)
        if result.player in self.banned:
            refused(answer, 403, "banned")
            return
        self.unfinished.remove(result)
        result.game = ok(answer)
        in_time = not self.is_final(result.day)
        assert result.game["ranked"] is (in_time and not result.voided)
        (self.results if in_time else self.late).append(result)

    def play(self):
        if self.start():
            self.finish(self.unfinished[-1])

    def retry(self):
        if result := self.pick([r for r in self.results if r.player in self.active]):
            ok(result.player.move(result.game, result.last_move))

    def rename(self):
        player = self.pick(self.active)
        player.name = next(self.names)
        ok(player.patch("/v1/players/me", {"name": player.name}))

    def ban(self):
        if len(self.active) > 3:
            self.banned.append(self.pick(self.active))
            self.server.ban(self.banned[-1])

    def unban(self):
        if player := self.pick(self.banned):
            self.banned.remove(player)
            self.server.unban(player)

    def void(self):
        """Or undo a void. The game may be unfinished, and its player banned."""
        if result := self.pick(self.results + self.unfinished + self.late):
            path = f"/v1/admin/games/{result.game['id']}/void"
            result.voided = not result.voided
            if result.voided:
                ok(self.moderator.put(path, {"reason": "Scouted"}))
            else:
                ok(self.moderator.delete(path), 204)

    @property
    def standing(self):
        return [result for result in self.results if not result.voided]

    def erase(self):
        self.players.remove(player := self.pick(self.players))
        player.erase()
        for noted in (self.results, self.unfinished, self.late):
            noted[:] = [result for result in noted if result.player is not player]
        self.players.append(self.server.sign_up(next(self.names)))
        self.banned = [each for each in self.banned if each is not player]

    def midnight(self):
        """To the grace period of the day that ends, or past it."""
        tomorrow = self.server.clock.now() + DAY
        self.server.clock.set(tomorrow.replace(hour=self.chance.choice([0, 12]), minute=1))
        self.periods.update(periods_of(self.today))
        self.server.settle()

    def points_by_day(self, player, period="all-time"):
        given_up = [r for r in self.unfinished + self.late if self.is_final(r.day) and not r.voided]
        return {
            r.day: max(30, 50 + r.score - self.standards[r.day]) if r in self.standing else 30
            for r in self.standing + given_up
            if r.player is player and period in periods_of(r.day)
        }

    def rating(self, player, period="all-time"):
        return rating_of(self.points_by_day(player, period).values())

    def recount(self, period, rank_by="total"):
        """Each listed player's entry, in the board's order."""
        rows = {}
        for result in self.standing:
            if result.player in self.active and period in periods_of(result.day):
                rows[result.player] = [*rows.pop(result.player, []), result]
        totals = {player: sum(r.score for r in results) for player, results in rows.items()}
        ratings = {player: self.rating(player, period) for player in rows if rank_by == "rating"}
        marks = ratings or totals
        return {
            player: {
                "rank": 1 + sum(other > marks[player] for other in marks.values()),
                "rating": ratings.get(player),
                "player": {"id": player.id, "name": player.name},
                "score": totals[player],
                "games": len(rows[player]),
                "finished_at": rows[player][-1].game["finished_at"],
                "game_id": last.game["id"]
                if period == f"{last.day}" and self.is_final(last.day)
                else None,
            }
            for player in sorted(rows, key=lambda player: -marks[player])
            for last in rows[player][-1:]
        }

    def check_board(self, period, rank_by, reader):
        entries, board = self.recount(period, rank_by), reader.board(period, rank_by=rank_by)
        scores = [entry["score"] for entry in entries.values()]
        assert (board["entries"], board["players"]) == (list(entries.values()), len(entries))
        assert reader.distribution(period) == sorted(Counter(scores).items())
        if mine := entries.get(reader):
            lower = sum(entry["rank"] > mine["rank"] for entry in entries.values())
            others = len(scores) - 1
            mine = mine | {"percentile": round(100 * lower / others, 1) if others else None}
        assert board["me"] == mine
        self.met.update(score >> 7 for score in scores)

    def check_player(self, player):
        scores = {result.day: result.score for result in self.standing if result.player is player}

        def run_ending(day):
            return 1 + run_ending(day - DAY) if day in scores else 0

        assert player.stats() == {
            "played": len(scores),
            "best": max(scores.values(), default=None),
            "average": round(sum(scores.values()) / len(scores), 2) if scores else None,
            "streak": run_ending(self.today) or run_ending(self.today - DAY),
            "longest_streak": max(map(run_ending, scores), default=0),
            "rating": self.rating(player) if scores else None,
        }
        results = ok(player.get(f"/v1/players/{player.id}/results"))["results"]
        assert [(each["date"], each["score"], each["points"]) for each in results] == [
            (f"{day}", scores.get(day), points)
            for day, points in sorted(self.points_by_day(player).items())
        ]
        self.met.update("forfeit" for each in results if each["score"] is None)

    def check_calendar(self, reader):
        for day in ok(reader.get("/v1/daily"))["days"]:
            entries = self.recount(day["date"])
            assert day["players"] == len(entries)
            assert (day["my_game"] or {}).get("rank") == entries.get(reader, {}).get("rank")

    def check(self):
        for period in sorted(self.periods):
            for rank_by in ("total",) if period.count("-") == 2 else ("total", "rating"):
                self.check_board(period, rank_by, self.pick(self.active))
        for player in self.active:
            self.check_player(player)
        self.check_calendar(self.pick(self.active))


@pytest.mark.parametrize(
    ("seed", "steps_a_day"),
    [(43, 5), *(pytest.param(seed, 20, marks=pytest.mark.slow) for seed in (2, 4))],
)
def test_every_board_rank_count_streak_and_rating_equals_a_recount(
    serve_here, tmp_path, seed, steps_a_day
):
    clock = SettableClock(datetime(2026, 12, 31, 12, tzinfo=UTC))  # a Thursday; Monday is day 5
    server = serve_here(clock=clock, edition=edition_file(tmp_path, squirrel_cost=100))
    world = World(server, chance := random.Random(seed))
    weights = {"play": 8, "start": 2, "finish": 2, "retry": 1, "rename": 1, "ban": 2, "unban": 2}
    for day in range(5):
        steps = chance.choices(list(weights), list(weights.values()), k=steps_a_day)
        for step in [*steps, *["void"] * (steps_a_day // 5), *["erase"] * (day % 2), "midnight"]:
            getattr(world, step)()
            world.check()
    assert {-1, 0, 1, "forfeit"} <= world.met, "the history no longer meets every case"
    succeeds(server, "db", "check")
