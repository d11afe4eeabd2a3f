"""Every kind of caller reads every route in odd ways. None crashes it, and none learns too much."""

import random

import pytest

from citrusy.engine import shuffle
from tests.operations.helpers import finish
from tests.operations.scene import ROLES
from tests.server.test_secrecy import cards_in
from tests.support.client import Client, ok

pytestmark = pytest.mark.slow

NOT_READ = ("/events", "/par", "/editions/current", "/editions/{id}")
ODD = ["", "0", "-1", "me", "9" * 30, "0001-01-01", "9999-12-31", "2026-02-30", "a\0b", "🍋", "%"]
DATES = ["today", "yesterday", "2026-12-25", "2026-12-31", "2025-12-27"]
USUAL = {
    **dict.fromkeys(["date", "from", "to"], DATES),
    "period": [*DATES, "this-week", "last-week", "this-month", "all-time", "9999-W52", "0001-01"],
    "rank_by": ["rating", "total"],
    "variant": ["classic", "recipes"],
    "around": ["me"],
    "include": ["legal_moves"],
    "status": ["playing", "finished"],
    "limit": ["1", "100"],
    "q": ["a", "riv"],
}
TRIES = 6


def crowd(server):
    """Each caller with the most cards of today that they may know, and the ids of all things."""
    rival, veteran, *members = (server.sign_up(name) for name in ["Rival", *[None] * 6])
    league = rival.found_league(veteran, *members)
    finish(veteran, veteran.start())
    server.clock.advance(days=1, hours=2)
    challenge = rival.challenge()
    games = [server.finish(rival, mode="challenge", challenge_id=challenge["id"])]
    games.append(server.finish(rival))
    idle, begun, half_way, banned, other_variant = members
    games += [begun.start(), finish(half_way, half_way.start(), until_turn=3)]
    server.ban(banned)
    stranger = server.sign_up()
    callers = {
        "nobody": (server.nobody, 0),
        "a forger": (Client(server.http, "ctr_" + "0" * 40), 0),
        "a stranger": (stranger, 0),
        "an idle member": (idle, 0),
        "a member who has begun": (begun, 3),
        "a member half-way": (half_way, 5),
        "a banned member": (banned, 0),
        "a member who finished the other variant": (other_variant, None),
        **{role: (server.staff(role), 0) for role in ROLES},
    }
    games.append(server.finish(other_variant, variant="recipes"))
    ids = {
        "games": [game["id"] for game in games],
        "players": [rival.id, half_way.id, banned.id],
        "leagues": [league["id"]],
        "challenges": [challenge["id"]],
    }
    return callers, ids, games[:2]


def requests(template, operation, ids, cursors, chance):
    """First one for each real id, and then some with any parameters."""
    things = ids.get(template.partition("/{id}")[0].rpartition("/")[2], [""])
    usual = USUAL | {"league": ids["leagues"], "player": ids["players"], "cursor": cursors}
    names = [each["name"] for each in operation.get("parameters", []) if each["in"] == "query"]

    def value(name):
        return chance.choice(ODD if chance.random() < 0.15 else usual.get(name) or ODD)

    for id_ in things:
        yield template.format(id=id_, date="today", period="today"), {}
    for _ in range(TRIES if names else 0):
        date, period = (chance.choice(USUAL[name]) for name in ("date", "period"))
        path = template.format(id=chance.choice(things), date=date, period=period)
        yield path, {name: value(name) for name in names if chance.random() < 0.4}


def test_nobody_who_has_not_finished_learns_the_pile_and_no_answer_is_a_5xx(server):
    callers, ids, secret_games = crowd(server)
    seeds = [server.deal_of(game)[0] for game in secret_games]
    paths = ok(server.nobody.get("/openapi.json"))["paths"]
    reads = {
        path: methods["get"]
        for path, methods in paths.items()
        if "get" in methods and path.startswith("/v1") and not path.endswith(NOT_READ)
    }
    chance, cursors, answered, seen = random.Random(1), [], set(), set()
    for name, (caller, known) in callers.items():
        for template, operation in reads.items():
            for path, query in requests(template, operation, ids, cursors, chance):
                answer, asked = caller.get(path, **query), (name, path, query)
                assert answer.status_code < 500, (asked, answer.text)
                assert not any(seed in answer.text for seed in seeds), asked
                if any(game["id"] in path for game in secret_games):
                    assert not answer.is_success, asked
                if known is not None and not template.endswith("/record"):
                    seen |= (cards := cards_in(f"\n{answer.text}"))
                    assert cards <= set(shuffle(seeds[1])[:known]), asked
                if answer.is_success:
                    answered.add(template)
                    cursors += filter(None, [answer.json().get("next")])
    assert len(seen) == 5
    assert {path for path in reads if "/games/" not in path} <= answered
