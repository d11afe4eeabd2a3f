"""Real people and things for every route to act on, and a well-formed request for each."""

from functools import cached_property
from typing import NamedTuple

from tests.support.client import Client, ok
from tests.support.databases import sql


class Route(NamedTuple):
    method: str
    path: str


def routes(server):
    """By operation id."""
    return {
        operation["operationId"]: Route(method.upper(), path)
        for path, operations in ok(server.nobody.get("/openapi.json"))["paths"].items()
        for method, operation in operations.items()
    }


class Scene:
    """The owner has a game, a challenge and a league, with the member and the banned in it."""

    def __init__(self, server):
        self.nobody = server.nobody
        self.forger = Client(server.http, token="ctr_" + "0" * 40)
        self.owner, self.member, self.stranger, self.banned = (server.sign_up() for _ in range(4))
        self.league = ok(self.owner.post("/v1/leagues", {"name": "Orchard"}), 201)
        for player in (self.member, self.banned):
            ok(player.post("/v1/leagues/join", {"invite_code": self.league["invite_code"]}))
        sql(server.database_url, f"UPDATE players SET banned_at = 1 WHERE id = '{self.banned.id}'")

    @cached_property
    def game(self):
        return self.owner.start("free", seed="lemon")

    @cached_property
    def challenge(self):
        return ok(self.owner.post("/v1/challenges", {"hours": 1}), 201)

    @cached_property
    def move(self):
        return ok(self.owner.get(f"/v1/games/{self.game['id']}/legal-moves"))["moves"][0]

    def path_parameters(self, route):
        known = {"date": "yesterday", "period": "today", "player_id": self.member.id}
        if "{id}" in route.path:
            kind = route.path.split("/")[2].removesuffix("s")
            ids = {"player": lambda: self.owner.id, "edition": lambda: self.game["edition"]}
            known["id"] = ids[kind]() if kind in ids else getattr(self, kind)["id"]
        return {name: value for name, value in known.items() if f"{{{name}}}" in route.path}

    def path(self, route):
        return route.path.format(**self.path_parameters(route))

    def body(self, route):
        if route.path.endswith(("/moves", "/preview")):
            return self.move
        return {
            ("POST", "/v1/leagues"): {"name": "Grove"},
            ("POST", "/v1/leagues/join"): {"invite_code": self.league["invite_code"]},
            ("POST", "/v1/tokens"): {"recovery_code": self.owner.recovery_code},
        }.get(route)
