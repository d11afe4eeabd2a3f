"""The rules of Citrusy, after Mark Tuck's Grove: pure, immutable and free of frameworks.

>>> game = Game.deal("lemon")
>>> len(game.legal_moves())
89
>>> game.play(game.legal_moves()[0]).turn
2

The names in `__all__` are the public interface. The modules behind them are private.
"""

from citrusy.engine.cards import Card, Face, Fruit, Rotation, rotated
from citrusy.engine.edition import Edition, Title
from citrusy.engine.edition_file import (
    BUILTIN_EDITION,
    MAX_EDITION_BYTES,
    edition_toml,
    parse_edition,
)
from citrusy.engine.errors import EditionError, IllegalMove, SeedError
from citrusy.engine.game import RULES_VERSION, VARIANTS, Game, Variant
from citrusy.engine.recipes import Recipe, RecipeParams, ScoredRecipe
from citrusy.engine.seeds import canonical_seed, shuffle
from citrusy.engine.values import (
    Cell,
    Contested,
    Event,
    GroveCell,
    LegalMove,
    Move,
    Piece,
    PlayedMove,
    Preview,
    ScoreParts,
    Supply,
)

__all__ = [
    "BUILTIN_EDITION",
    "MAX_EDITION_BYTES",
    "RULES_VERSION",
    "VARIANTS",
    "Card",
    "Cell",
    "Contested",
    "Edition",
    "EditionError",
    "Event",
    "Face",
    "Fruit",
    "Game",
    "GroveCell",
    "IllegalMove",
    "LegalMove",
    "Move",
    "Piece",
    "PlayedMove",
    "Preview",
    "Recipe",
    "RecipeParams",
    "Rotation",
    "ScoreParts",
    "ScoredRecipe",
    "SeedError",
    "Supply",
    "Title",
    "Variant",
    "canonical_seed",
    "edition_toml",
    "parse_edition",
    "rotated",
    "shuffle",
]
