"""Games, legal moves and leaderboards drawn as text, for the terminal and for `?format=text`.

A drawing is for people, and may change. Colour only repeats what the letters say.
"""

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from citrusy.engine import Card, Cell, Event, Face, Game, GroveCell, LegalMove, Preview, rotated
from citrusy.engine.cards import ROTATIONS

_LETTERS = {"orange": "O", "lemon": "Y", "lime": "G"}
_INKS = {"orange": "38;5;208", "lemon": "38;5;178", "lime": "38;5;34"}
_BOLD, _DIM, _REVERSE = "1", "2", "7"
_LINE_WIDTH = 79
_CELL_WIDTH = 6
_VIEW_GAP = 2
_LEGEND = (
    "O orange, Y lemon, G lime, each with its fruit;  .. glade;  SQ squirrel",
    "[4] a die;  [15] the wheelbarrow;  .. O4 a piece on a glade, worth nothing",
)
_EVENTS = {
    "piece_removed": "{fruit} {before} at {at} is knocked off",
    "squirrel_placed": "the squirrel sits at {at}",
    "piece_lifted": "{fruit} {before} at {at} moves up",
    "die_grown": "{fruit} {before} at {at} grows to {after}",
    "wheelbarrow_won": "the wheelbarrow at {at}",
    "die_placed": "a new {fruit} {after} at {at}",
    "no_die_left": "no {fruit} die is left for {at}",
}
_LEFT_TO_RIGHT_MARK = "\u200e"
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@dataclass(frozen=True, slots=True)
class BoardLine:
    """One player on a leaderboard. `mine` marks the reader's own line."""

    rank: int
    name: str
    score: int
    games: int
    mine: bool = False
    rating: float | None = None


def escape_controls(text: str) -> str:
    """One line of someone's text, with whatever could steer a terminal spelled as an escape."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _steers(char) else char for char in text)


def _steers(char: str) -> bool:
    return (
        unicodedata.category(char) in {"Cc", "Cs", "Zl", "Zp"}
        or unicodedata.bidirectional(char) in _BIDI_CONTROLS
    )


def draw_game(game: Game, *, colour: bool = False, notes: Sequence[str] = ()) -> str:
    """Draw all that a player may see of a game, which leaves out the seed; `notes` come last."""
    pen = _Pen(colour)
    return _page(
        [pen.write(_heading(game), _BOLD), *_last_move(game)],
        [*_grove(game, pen), *(pen.write(line, _DIM) for line in _LEGEND)],
        _recipes(game),
        [] if game.finished else [*_hand(game.hand, pen), _supply(game)],
        [_score(game), *(pen.write(line, _BOLD) for line in _result(game))],
        [escape_controls(note) for note in notes],
    )


def draw_legal_moves(moves: Sequence[LegalMove]) -> str:
    """Draw moves as a table, with the score after each where it has a preview."""
    if not moves:
        return _page(["No legal moves."])
    heading = "card    x    y  rotation" + ("  score" if moves[0].preview else "")
    return _page(
        [f"Turn {moves[0].turn}: {len(moves)} legal move{'s' * (len(moves) != 1)}"],
        [heading, *map(_legal_move, moves)],
    )


def draw_preview(preview: Preview) -> str:
    """Draw what a move would do."""
    return _page(_outcome(preview))


def draw_hint(move: LegalMove) -> str:
    """Draw an advised move, with all that it takes to play it."""
    advice = f"Turn {move.turn}: card {move.card} to {move.x},{move.y} at rotation {move.rotation}"
    advice += ", with the squirrel" * move.squirrel
    advice += f", preferring {_cells(move.prefer)}" * bool(move.prefer)
    return _page(_wrapped(f"{advice}."), _outcome(move.preview) if move.preview else [])


def draw_leaderboard(heading: str, rows: Sequence[BoardLine], me: BoardLine | None) -> str:
    """Draw a page of a board, and the reader's own line beside it if it is on another page."""
    lines: list[BoardLine | None] = list(rows)
    if me and not any(row.mine for row in rows):
        lines = [me, None, *rows] if rows and me.rank < rows[0].rank else [*rows, None, me]
    if not lines:
        return _page([escape_controls(heading)], ["Nobody is on this board yet."])
    width = max(len("Rank"), *(len(str(line.rank)) for line in lines if line))
    # The name comes last: terminals disagree on how wide an emoji is, and there it moves nothing.
    table = [
        f"{'>' if line.mine or line is me else ' '} {line.rank:>{width}}{_rating(line)} "
        f"{line.score:>6} {line.games:>6}  {_name(line.name)}"
        if line
        else f"  {'...':>{width}}"
        for line in lines
    ]
    rated = "  Rating" * any(line and line.rating is not None for line in lines)
    head = f"  {'Rank':>{width}}{rated}  Score  Games  Player"
    return _page([escape_controls(heading)], [head, *table])


def _rating(line: BoardLine) -> str:
    return "" if line.rating is None else f"{line.rating:>8.1f}"


def _name(name: str) -> str:
    """A line whose first letter reads from the right would be mirrored, numbers and all."""
    from_the_right = any(unicodedata.bidirectional(char) in {"R", "AL"} for char in name)
    return _LEFT_TO_RIGHT_MARK * from_the_right + escape_controls(name)


@dataclass(frozen=True, slots=True)
class _Pen:
    colour: bool

    def write(self, text: str, *styles: str) -> str:
        return f"\x1b[{';'.join(styles)}m{text}\x1b[0m" if self.colour else text

    def face(self, face: Face | GroveCell) -> str:
        if face.fruit is None:
            return ".."
        return self.write(f"{_LETTERS[face.fruit]}{face.count}", _INKS[face.fruit])


def _page(*paragraphs: Sequence[str]) -> str:
    drawn = ("\n".join(line.rstrip() for line in lines) for lines in paragraphs if lines)
    return "\n\n".join(drawn) + "\n"


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        escape_controls(text), _LINE_WIDTH, initial_indent=indent, subsequent_indent="  "
    )


def _heading(game: Game) -> str:
    if game.finished:
        return f"Citrusy, {game.variant}: finished"
    turns = len(game.moves) + len(game.hand) + game.pile
    return f"Citrusy, {game.variant}: turn {game.turn} of {turns}, {game.pile} left to draw"


def _last_move(game: Game) -> list[str]:
    if not game.moves:
        return []
    move = game.moves[-1]
    where = f"Card {move.card} went to {move.x},{move.y} at rotation {move.rotation}"
    return _wrapped(f"{where}: {describe_events(move.events)}.")


def describe_events(events: Iterable[Event]) -> str:
    """What a move does, in words."""
    phrases = (
        _EVENTS[event.type].format(
            at=f"{event.x},{event.y}", fruit=event.fruit, before=event.before, after=event.after
        )
        for event in events
    )
    return "; ".join(phrases) or "no piece changes"


def _outcome(preview: Preview) -> list[str]:
    lines = [f"With this move, {describe_events(preview.events)}."]
    for choice in preview.contested:
        piece = f"{choice.fruit} {choice.kind}" if choice.fruit else choice.kind
        lines.append(
            f"Only {choice.available} of {_cells(choice.cells)} can have a {piece}: "
            "choose with prefer."
        )
    return [*(part for line in lines for part in _wrapped(line)), f"Score then: {preview.score}"]


def _cells(cells: Iterable[Cell]) -> str:
    return " and ".join(f"{cell.x},{cell.y}" for cell in cells)


def _grove(game: Game, pen: _Pen) -> list[str]:
    cells = {(cell.x, cell.y): cell for cell in game.grove}
    margin = 0 if game.finished else 1
    columns = range(min(x for x, _ in cells) - margin, max(x for x, _ in cells) + margin + 1)
    rows = range(min(y for _, y in cells) - margin, max(y for _, y in cells) + margin + 1)
    bar = pen.write("|", _DIM)
    return [
        "     " + " ".join(f"x={x}".center(_CELL_WIDTH) for x in columns),
        *(
            f"y={y}".ljust(5)
            + bar.join(["", *(_cell(cells.get((x, y)), pen) for x in columns), ""])
            for y in rows
        ),
    ]


def _cell(cell: GroveCell | None, pen: _Pen) -> str:
    if cell is None:
        return " " * _CELL_WIDTH
    piece = cell.piece
    if cell.squirrel:
        return f"{pen.face(cell)} {pen.write('SQ', _BOLD, _REVERSE)} "
    if piece is None:
        return pen.face(cell) + " " * (_CELL_WIDTH - 2)
    if cell.fruit is None:
        label = f"{_LETTERS[piece.fruit]}{piece.value}"
        return f".. {pen.write(label.ljust(3), _INKS[piece.fruit])}"
    label = f"[{piece.value}]"
    gap = " " * (_CELL_WIDTH - 2 - len(label))
    return pen.face(cell) + gap + pen.write(label, _INKS[piece.fruit], _BOLD, _REVERSE)


def _hand(hand: Sequence[Card], pen: _Pen) -> list[str]:
    cards = [_card(card, pen) for card in hand]
    return [
        *("  ".join(row) for row in zip(*cards, strict=True)),
        pen.write("A move's x and y are those of the card's top left cell, as turned.", _DIM),
    ]


def _card(card: Card, pen: _Pen) -> list[str]:
    """The card in its four rotations, as lines of one width."""
    views = []
    for rotation in ROTATIONS:
        rows = rotated(card, rotation)
        width = len("O1 ") * len(rows[0]) + _VIEW_GAP
        faces = ["".join(f"{pen.face(face)} " for face in row) + " " * _VIEW_GAP for row in rows]
        views.append([str(rotation).ljust(width), *faces, " " * width][:4])
    labels, *lines = ("".join(row) for row in zip(*views, strict=True))
    return [pen.write(f"Card {card.id}, turned by".ljust(len(labels)), _BOLD), labels, *lines]


def _supply(game: Game) -> str:
    supply = game.supply
    return (
        f"Supply: dice {supply.orange} orange, {supply.lemon} lemon, {supply.lime} lime; "
        f"wheelbarrow {supply.wheelbarrow}; squirrel {supply.squirrel}"
    )


def _recipes(game: Game) -> list[str]:
    return [
        line
        for recipe in game.recipes
        for line in (
            f"Recipe: {escape_controls(recipe.name)} (target {recipe.target}). "
            f"Points: {recipe.points}",
            *_wrapped(recipe.text, indent="  "),
        )
    ]


def _score(game: Game) -> str:
    parts = game.score_parts
    extras = [f"squirrel {parts.squirrel}"] * (not game.supply.squirrel)
    extras += [f"recipes {parts.recipes}"] * bool(game.recipes)
    detail = f" (pieces {parts.pieces}, {', '.join(extras)})" if extras else ""
    goal = "" if game.target is None or game.finished else f"; you win above {game.target}"
    return f"Score: {game.score}{detail}{goal}"


def _result(game: Game) -> list[str]:
    if game.won is not None:
        return [f"You {'won' if game.won else 'lost'}: the target to beat was {game.target}."]
    return [f"Title: {escape_controls(game.title.text)}"] if game.title else []


def _legal_move(move: LegalMove) -> str:
    line = f"{move.card:>4} {move.x:>4} {move.y:>4} {move.rotation:>9}"
    remarks = ["needs the squirrel"] * move.squirrel
    if move.preview:
        line += f" {move.preview.score:>6}"
        remarks += ["a choice of cells (prefer)"] * bool(move.preview.contested)
    return f"{line}  {', '.join(remarks)}"
