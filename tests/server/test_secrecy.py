"""Nothing that a player can get during the day gives the deal away."""

import json

from citrusy.engine import shuffle
from tests.operations.scene import Scene, routes
from tests.support.client import ok
from tests.support.lines import line
from tests.support.system import eventually

MADE_LAST = [
    ("DELETE", "/v1/players/me/identities/{id}"),
    ("DELETE", "/v1/leagues/{id}/members/{player_id}"),
    ("DELETE", "/v1/leagues/{id}"),
    ("DELETE", "/v1/tokens/current"),
    ("DELETE", "/v1/players/me"),
]


def calls(player, rival, game, move, challenge, league):
    """For each route: the values that its path is tried with, and its bodies."""
    games = [game["id"], rival.game["id"], rival.challenge_game["id"]]
    contests = [{"date": "today"}, {"challenge_id": challenge["id"]}]
    starts = [{"mode": m} | c for m in ("daily", "challenge", "practice") for c in contests]
    reads = {
        "/healthz /readyz /metrics /v1 /v1/editions/current /v1/games /v1/daily": [""],
        "/v1/challenges /v1/leagues /v1/players/me /v1/players/me/export": [""],
        "/v1/players/me/blocks /v1/players/me/identities /v1/players/me/standings": [""],
        "/v1/editions/{id}": [game["edition"]],
        "/v1/games/{id} /v1/games/{id}/legal-moves /v1/games/{id}/positions": games,
        "/v1/games/{id}/replay /v1/games/{id}/hint /v1/games/{id}/analysis": games,
        "/v1/daily/{date} /v1/daily/{date}/par /v1/daily/{date}/record": ["today"],
        "/v1/leaderboards/{period} /v1/leaderboards/{period}/distribution": ["today", "all-time"],
        "/v1/leaderboards/{period}/events": ["today"],
        "/v1/challenges/{id} /v1/challenges/{id}/par /v1/challenges/{id}/leaderboard": [
            challenge["id"]
        ],
        "/v1/challenges/{id}/leaderboard/distribution /v1/challenges/{id}/leaderboard/events": [
            challenge["id"]
        ],
        "/v1/players/{id} /v1/players/{id}/results": [rival.id],
        "/v1/leagues/{id} /v1/leagues/{id}/results /v1/leagues/{id}/winners": [league["id"]],
    }
    return {
        ("GET", path): (ids, [None]) for paths, ids in reads.items() for path in paths.split()
    } | {
        ("POST", "/v1/games"): ([""], starts),
        ("POST", "/v1/games/{id}/preview"): (games, [move, move | {"x": 99}]),
        ("POST", "/v1/games/{id}/moves"): (games, [move | {"x": 99}]),
        ("POST", "/v1/challenges"): ([""], [None]),
        ("POST", "/v1/players"): ([""], [None]),
        ("POST", "/v1/tokens"): ([""], [{"recovery_code": player.recovery_code}]),
        ("POST", "/v1/players/me/recovery-code"): ([""], [None]),
        ("POST", "/v1/players/me/recovery-code/check"): ([""], [{"recovery_code": "0" * 20}]),
        ("POST", "/v1/players/me/identities"): ([""], [{"passkey": {}}]),
        ("POST", "/v1/players/me/passkey-options"): ([""], [None]),
        ("POST", "/v1/tokens/passkey-options"): ([""], [None]),
        ("POST", "/v1/players/{id}/reports"): ([rival.id], [{"reason": "cheating"}]),
        ("POST", "/v1/leagues/{id}/reports"): ([league["id"]], [{"reason": "name"}]),
        ("PUT", "/v1/players/me/blocks/{id}"): ([rival.id], [None]),
        ("DELETE", "/v1/players/me/blocks/{id}"): ([rival.id], [None]),
        ("POST", "/v1/leagues/preview"): ([""], [{"invite_code": league["invite_code"]}]),
        ("PATCH", "/v1/players/me"): ([""], [None]),
        ("POST", "/v1/leagues"): ([""], [{"name": "Another"}]),
        ("POST", "/v1/leagues/join"): ([""], [{"invite_code": league["invite_code"]}]),
        ("PATCH", "/v1/leagues/{id}"): ([league["id"]], [None]),
        ("POST", "/v1/leagues/{id}/invite-code"): ([league["id"]], [None]),
    }


def ask(player, method, template, value, body=None, **params):
    path = template.format(id=value, date=value, period=value, player_id=player.id)
    if not path.endswith("/events"):
        answer = player.request(method, path, body, **params)
        assert answer.status_code < 500, answer.text
        return f"{answer.headers.multi_items()}\n{answer.text}"
    with player.http.stream("GET", path) as stream:
        return "\n" + next(text[5:] for text in stream.iter_lines() if text.startswith("data:"))


def cards_in(answer):
    """The number of each card that a JSON answer shows, or places."""
    cards = set()

    def note(fields):
        cards.update(fields[k] for k in ("id", "card", "first_card") if type(fields.get(k)) is int)

    if (body := answer.partition("\n")[2].strip()).startswith("{"):
        json.loads(body, object_hook=note)
    return cards


def test_no_answer_holds_a_seed_an_undrawn_card_a_rivals_moves_or_the_best_line(serve_here):
    server = serve_here(par_width=1)
    [rival], ann = server.finishers(40), server.sign_up()
    challenge, league = rival.challenge(), ann.found_league(rival)
    rival.challenge_game = server.finish(rival, 40, mode="challenge", challenge_id=challenge["id"])
    seeds = [server.deal_of(game)[0] for game in (rival.game, rival.challenge_game)]
    eventually(lambda: ann.day()["par"] and ok(ann.get(f"/v1/challenges/{challenge['id']}"))["par"])
    game = ann.start()
    first, *rest = line(*server.deal_of(game), 30)
    table = calls(ann, rival, game, first, challenge, league)

    documented = ok(server.http.get("/openapi.json"))["paths"]
    listed = {(method.upper(), path) for path, methods in documented.items() for method in methods}
    listed = {route for route in listed if not route[1].startswith("/v1/admin")}
    assert listed == {*table, *MADE_LAST}, "add each new route to `calls`"

    # A start in the challenge rightly shows its first three cards, and so does the export after it.
    in_hand, in_challenge = (set(shuffle(seed)[:3]) for seed in seeds)
    seen = set()
    for (method, path), (values, bodies) in table.items():
        for value, body in ((value, body) for value in values for body in bodies):
            answer = ask(ann, method, path, value, body)
            assert not any(seed in answer for seed in seeds), (method, path)
            assert rival.game["id"] not in answer
            if "editions" not in path:
                allowed = in_challenge if body and "challenge_id" in body else in_hand
                assert cards_in(answer) <= allowed, (method, path)
                seen |= cards_in(answer)
    assert in_hand <= seen

    for card in set(range(1, 19)) - in_hand:  # a refusal must not tell the pile from the rest
        answer = ann.post(f"/v1/games/{game['id']}/preview", first | {"card": card})
        assert answer.json()["code"] == "card_not_in_hand"
        seen.add(answer.json()["detail"].replace(str(card), "N", 1))
    assert sum(isinstance(each, str) for each in seen) == 1

    for move in (first, *rest):
        ok(ann.move(game, move))
    answers = [
        ask(ann, method, path, value)
        for (method, path), (values, _) in table.items()
        for value in values
        if method == "GET"
    ]
    answers += [ask(ann, "GET", "/v1/games/{id}", game["id"], format="text")]
    assert '"best_move":null' in "".join(answers)
    for method, path in MADE_LAST:
        answers.append(ask(rival if "tokens" in path else ann, method, path, league["id"]))
    for secret in (*seeds, '"best_move":{', '"blind_move":{', rival.game["id"]):
        assert [answer for answer in answers if secret in answer] == []


def test_no_answer_to_staff_holds_a_seed_or_a_card_of_an_open_contest(server):
    scene = Scene(server)
    games = [
        server.finish(scene.owner, 40),
        server.finish(scene.owner, 40, mode="challenge", challenge_id=scene.challenge["id"]),
    ]
    scene.ranked_game = games[0]
    seeds = [server.deal_of(game)[0] for game in games]
    for_staff = [route for route in routes(server).values() if route.is_for_staff]
    answers = []
    for route in sorted(for_staff, key=lambda route: (route.method == "DELETE", -len(route.path))):
        path = scene.path(route).replace("yesterday", "today")
        answer = scene.admin.request(route.method, path, scene.body(route))
        assert answer.is_success or answer.json()["code"] == "still_secret", (route, answer.text)
        answers.append(f"\n{answer.text}")
    assert games[0]["id"] in "".join(answers)
    assert [
        answer for answer in answers if cards_in(answer) or any(s in answer for s in seeds)
    ] == []
