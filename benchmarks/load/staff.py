"""How long the staff's heavier questions take, and how long they keep a player waiting."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from statistics import median

import httpx

from benchmarks.load.people import account
from benchmarks.load.stage import Site


def time_staff(site: Site, rounds: int) -> None:
    key = site.server.staff("moderator").token
    today, someone = date.fromisoformat(site.database.day.date), account(2)
    questions = {
        "A search by a common start of a name": "players?q=Sunny",
        "A search by a whole name": f"players?q={someone.name}",
        "A search by the start of a later word": "players?q=mand",
        "The day's review": "daily/today/review",
        "30 days of stats": f"stats?from={today - timedelta(days=29)}&to={today}",
    }
    print("\n| | First, ms | Median, ms | A player's longest wait, ms |\n|---|---|---|---|")
    with (
        _client(site, key) as staff,
        _client(site, someone.token) as player,
        ThreadPoolExecutor(1) as thread,
    ):
        for name, path in questions.items():
            asked = [thread.submit(_time, staff, f"/v1/admin/{path}") for _ in range(rounds)]
            waits = [_time(player, f"/v1/games/{someone.game_id}")]
            while not asked[-1].done():
                waits.append(_time(player, f"/v1/games/{someone.game_id}"))
                time.sleep(0.002)
            times = [each.result() for each in asked]
            print(f"| {name} | {times[0]:.0f} | {median(times):.0f} | {max(waits):.0f} |")
    print(flush=True)


def _client(site: Site, token: str) -> httpx.Client:
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=site.server.url, headers=headers, timeout=120, trust_env=False)


def _time(client: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    client.get(path).raise_for_status()
    return (time.perf_counter() - began) * 1000
