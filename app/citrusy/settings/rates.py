"""The rate limits, which leave room for a class of 40 behind one address, and how to set them."""

import re
from typing import NamedTuple

from citrusy.clock import DAY, HOUR, MINUTE


class Rate(NamedTuple):
    """`what` completes the refusal "Too many ...", and may be reworded. Settings name the `id`."""

    id: str
    what: str
    most: int
    window: int = MINUTE


REQUESTS = Rate("requests", "requests from your address", 6000)
PLAYER_REQUESTS = Rate("player_requests", "requests", 600)
CREATIONS = Rate("creations", "new games, challenges and leagues from your address", 400)
PLAYER_CREATIONS = Rate("player_creations", "new games, challenges and leagues", 60)
SOLVING = Rate("solving", "hints and analyses from your address", 400)
PLAYER_SOLVING = Rate("player_solving", "hints and analyses", 30)
DOWNLOADS = Rate("downloads", "records and exports from your address", 100)
SIGN_UPS = Rate("sign_ups", "sign-ups from your address", 120, HOUR)
WRONG_CODES = Rate("wrong_codes", "wrong codes from your address", 80, 10 * MINUTE)
PLAYER_WRONG_CODES = Rate("player_wrong_codes", "wrong codes", 10, 10 * MINUTE)
REPORTS = Rate("player_reports", "reports", 30, HOUR)
STORAGE = Rate("storage", "new games and other changes for one day from your address", 50_000, DAY)
PLAYER_STORAGE = Rate("player_storage", "new games and other changes for one day", 5_000, DAY)
WRONG_STAFF_KEYS = Rate("wrong_staff_keys", "wrong staff keys from your address", 20, 10 * MINUTE)
EVENT_STREAMS = Rate("event_streams", "event streams from your address", 200, window=0)  # at once

RATES = {rate.id: rate for rate in list(globals().values()) if isinstance(rate, Rate)}


def read_rate_limits(value: object) -> object:
    """Turns `sign_ups=2000, requests=9000` into a mapping. A plain `on` or `off` is left alone."""
    if not isinstance(value, str) or "=" not in value:
        return value
    limits = {}
    for item in re.sub(r"\s*=\s*", "=", value.lower()).replace(",", " ").split():
        name, _, most = item.partition("=")
        if item == "on":
            continue
        if name not in RATES:
            raise ValueError(f"{name!r} is no limit. The limits are {', '.join(RATES)}")
        if not re.fullmatch(r"[0-9]{1,9}", most) or not int(most):
            raise ValueError(f"{name} needs a whole number above 0, as in {name}=2000")
        limits[name] = int(most)
    return limits
