"""Replays and records as docs/proof.md describes them, written without the server's code."""

import hashlib
import io
import json
import random
from datetime import UTC, datetime, timedelta
from functools import cache

from citrusy.engine import BUILTIN_EDITION, Game
from citrusy.proof import check

SEED = "6f1c0b7a9d2e4c58a3b1f0e9d8c7b6a5"
COMMITMENT = hashlib.sha256(SEED.encode()).hexdigest()
NAMES = ["Žofie", "蜜柑", "O'Neil 🍋", "[bold]", "Ada", "Bo"]


@cache
def random_game(line, variant="classic"):
    rng, game = random.Random(line), Game.deal(SEED, variant)
    while not game.finished:
        game = game.play(rng.choice(game.legal_moves()))
    return game


def _head(name, variant):
    versions = {"format": name, "format_version": 1, "rules_version": 1}
    return versions | {"edition": BUILTIN_EDITION.to_data(), "variant": variant, "seed": SEED}


def _line(game):
    moves = [played.move for played in game.moves]
    fields = ("card", "x", "y", "rotation", "squirrel", "prefer")
    return {"moves": [{f: getattr(move, f) for f in fields} for move in moves], "score": game.score}


def replay(variant="classic"):
    return _head("citrusy-replay", variant) | _line(random_game(0, variant))


def record(players=4, variant="classic"):
    """Four players have the ranks 1, 2, 2 and 4."""
    by_score = {game.score: game for game in (random_game(line, variant) for line in range(6))}
    high, middle, low = (by_score[score] for score in sorted(by_score, reverse=True)[:3])
    games = [high, *[middle] * (players - 2), low][:players]
    ranks = {high.score: 1, middle.score: 2, low.score: players}
    morning = datetime(2026, 12, 25, 8, tzinfo=UTC)
    entries = [
        {
            "rank": ranks[game.score],
            "player": {"id": _id("player", number), "name": NAMES[number % len(NAMES)]},
            "finished_at": f"{morning + timedelta(seconds=number / 10):%Y-%m-%dT%H:%M:%S.%fZ}",
            "game_id": _id("game", number),
            **_line(game),
        }
        for number, game in enumerate(games)
    ]
    day = {"date": "2026-12-25", "commitment": COMMITMENT, "players": players}
    return _head("citrusy-record", variant) | day | {"entries": entries}


def _id(kind, number):
    return hashlib.sha256(f"{kind}{number}".encode()).hexdigest()[:22]


def saved(document, **style):
    return json.dumps(document, ensure_ascii=False, **style).encode()


def checked(content, **options):
    return check(io.BytesIO(content if isinstance(content, bytes) else saved(content)), **options)
