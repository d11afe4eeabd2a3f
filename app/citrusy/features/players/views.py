"""How a player is named in any answer."""

from dataclasses import dataclass


@dataclass(slots=True)
class PlayerRef:
    id: str
    name: str
