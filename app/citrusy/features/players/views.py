"""How a player is named in any answer."""

from dataclasses import dataclass


@dataclass(slots=True)
class PlayerRef:
    id: str
    """The player's id, which never changes."""
    name: str
    """Their name now. Show it as text, never as markup."""
