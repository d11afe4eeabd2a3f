"""The rules once more, as slowly and literally as can be. It shares no code with the engine."""

from hashlib import sha256

FRUITS = ("orange", "lemon", "lime")
TURNED = {0: "ab cd ef", 90: "eca fdb", 180: "fe dc ba", 270: "bdf ace"}


def sides(place):
    x, y = place
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def reading_order(place):
    return place[1], place[0]


class NaiveGame:
    def __init__(self, seed, variant, edition_data):
        order = sorted(range(1, 19), key=lambda n: sha256(f"{seed}:{n}".encode()).hexdigest())
        self.cards = {card["id"]: card["cells"] for card in edition_data["cards"]}
        self.squirrel_cost = edition_data["squirrel_cost"]
        by_card = {recipe["card"]: recipe for recipe in edition_data["recipes"]}
        self.recipes = [by_card[n] for n in order[9:11]] if variant == "recipes" else []
        self.hand, self.pile = order[1:3], order[3:9]
        self.faces = self.laid_out(order[0], 0, 0, 0)  # place -> (fruit, count)
        self.pieces = {}  # place -> (fruit, value)
        self.squirrel = None
        self.wheelbarrow_won = False

    def laid_out(self, card, x, y, rotation):
        cells = [(cell["fruit"], cell["count"]) for row in self.cards[card] for cell in row]
        return {
            (x + dx, y + dy): cells["abcdef".index(letter)]
            for dy, row in enumerate(TURNED[rotation].split())
            for dx, letter in enumerate(row)
        }

    def colour(self, place):
        if place in self.pieces:
            return self.pieces[place][0]
        return self.faces[place][0] if place in self.faces else None

    def dice_left(self, fruit):
        return 5 - sum(f == fruit and value != 15 for f, value in self.pieces.values())

    def clashes(self, laid):
        return [
            p for p, (fruit, _) in laid.items() if fruit and self.colour(p) not in (None, fruit)
        ]

    def fault(self, card, x, y, rotation, squirrel):
        if card not in self.hand:
            return "card_not_in_hand"
        laid = self.laid_out(card, x, y, rotation)
        if not any(place in self.faces for place in laid):
            return "no_overlap"
        if self.squirrel in laid:
            return "covers_squirrel"
        clashes = len(self.clashes(laid))
        if clashes > (0 if self.squirrel else 1):
            return "too_many_clashes"
        if clashes != squirrel:
            return "squirrel_required" if clashes else "squirrel_not_needed"
        return None

    def legal_moves(self):
        xs, ys = zip(*self.faces, strict=True)
        return [
            (card, x, y, rotation, fault == "squirrel_required")
            for card in self.hand
            for rotation in TURNED
            for y in range(min(ys) - 2, max(ys) + 1)
            for x in range(min(xs) - 2, max(xs) + 1)
            if (fault := self.fault(card, x, y, rotation, False)) in (None, "squirrel_required")
        ]

    def play(self, card, x, y, rotation, prefer=()):
        """The next game, the move's events, and its contests."""
        game = object.__new__(NaiveGame)
        vars(game).update(vars(self), faces=dict(self.faces), pieces=dict(self.pieces))
        laid = self.laid_out(card, x, y, rotation)
        events, contests = [], []

        def choice(place):
            return prefer.index(place) if place in prefer else len(prefer)

        for place in self.clashes(laid):
            if place in game.pieces:
                events.append(("piece_removed", *place, *game.pieces.pop(place), None))
            game.squirrel = place
            events.append(("squirrel_placed", *place, None, None, None))

        old = [place for place in laid if place in game.pieces]
        tens = [place for place in old if laid[place][0] and game.pieces[place][1] == 10]
        if len(tens) > 1 and not self.wheelbarrow_won:
            contests.append(("wheelbarrow", None, 1, tuple(tens)))
        for place in old:
            fruit, before = game.pieces[place]
            what, after = "piece_lifted", before
            if place in tens and not self.wheelbarrow_won and place == min(tens, key=choice):
                what, after, game.wheelbarrow_won = "wheelbarrow_won", 15, True
            elif laid[place][0] and before <= 6:
                what, after = "die_grown", before + laid[place][1]
                after = 10 if after > 6 else after
            game.pieces[place] = fruit, after
            events.append((what, *place, fruit, before, after))

        earned = {
            place: (fruit, count + self.faces[place][1])
            for place, (fruit, count) in laid.items()
            if fruit and place not in self.pieces and self.colour(place) == fruit
        }
        for fruit in FRUITS:
            wanting = [place for place in earned if earned[place][0] == fruit]
            if 0 < game.dice_left(fruit) < len(wanting):
                contests.append(("die", fruit, game.dice_left(fruit), tuple(wanting)))
            for place in sorted(wanting, key=lambda p: (choice(p), -earned[p][1], p[1], p[0])):
                if game.dice_left(fruit):
                    game.pieces[place] = earned[place]
        events += [
            ("die_placed", *p, f, None, v) for p, (f, v) in earned.items() if p in game.pieces
        ]
        events += [
            ("no_die_left", *p, f, None, None)
            for p, (f, _) in earned.items()
            if p not in game.pieces
        ]

        game.faces.update(laid)
        game.hand = [held for held in self.hand if held != card] + self.pile[:1]
        game.pile = self.pile[1:]
        return game, events, contests

    def standing(self):
        return {place: piece for place, piece in self.pieces.items() if self.faces[place][0]}

    def score_parts(self):
        standing, squirrel = self.standing(), 0
        if self.squirrel:
            dice = [p for p in sides(self.squirrel) if p in standing and standing[p][1] != 15]
            squirrel = -len(dice) - self.squirrel_cost
        recipes = sum(
            r["params"]["reward"] * self.count(r["kind"], r["params"]) for r in self.recipes
        )
        return sum(value for _, value in standing.values()), squirrel, recipes

    def count(self, kind, params):
        def pick(pieces, fruit):
            lowest, highest = params.get("min_value") or 0, params.get("max_value") or 99
            return {
                place: value
                for place, (colour, value) in pieces.items()
                if fruit in (None, colour) and lowest <= value <= highest
            }

        fruit, size = params.get("fruit"), params.get("size")
        standing = self.standing()
        chosen = pick(standing, fruit)
        values = list(chosen.values())
        glades = [place for place, (tree, _) in self.faces.items() if not tree]
        # Along a row, x (axis 0) changes.
        axes = {"rows": [0], "columns": [1], None: [0, 1]}[params.get("direction")]

        def group(place):
            found = [place]
            for member in found:
                found += [p for p in sides(member) if p in chosen and p not in found]
            return frozenset(found)

        def run(place, axis):
            following = (place[0] + (axis == 0), place[1] + (axis == 1))
            return 1 + run(following, axis) if place in chosen else 0

        def extent(axis):
            return len({place[axis] for place in self.faces})

        def lines(axis):
            numbers = [place[1 - axis] for place in chosen]
            return sum(numbers.count(number) >= size for number in set(numbers))

        others = pick(standing, params.get("other_fruit"))
        return {
            "pieces": lambda: len(chosen),
            "fruit_sets": lambda: min(len(pick(standing, each)) for each in FRUITS),
            "equal_values": lambda: sum(values.count(value) // size for value in set(values)),
            "different_values": lambda: len(set(values)),
            "neighbours": lambda: len(
                {frozenset((a, b)) for a in chosen for b in sides(a) if b in others}
            ),
            "largest_group": lambda: max((len(group(place)) for place in chosen), default=0),
            "groups": lambda: sum(len(g) >= size for g in {group(place) for place in chosen}),
            "lone_pieces": lambda: sum(all(p not in standing for p in sides(c)) for c in chosen),
            "edge_pieces": lambda: sum(any(p not in self.faces for p in sides(c)) for c in chosen),
            "inner_pieces": lambda: sum(all(p in self.faces for p in sides(c)) for c in chosen),
            "lines": lambda: sum(map(lines, axes)),
            "longest_run": lambda: max((run(c, axis) for c in chosen for axis in axes), default=0),
            "glades": lambda: sum(place not in self.pieces for place in glades),
            "glade_pieces": lambda: sum(place in glades for place in pick(self.pieces, fruit)),
            "beside_glade": lambda: sum(any(p in glades for p in sides(c)) for c in chosen),
            "bare_trees": lambda: sum(
                tree is not None
                and fruit in (None, tree)
                and p not in (*self.pieces, self.squirrel)
                for p, (tree, _) in self.faces.items()
            ),
            "grove_length": lambda: max(map(extent, axes)),
            "beside_squirrel": lambda: sum(self.squirrel in sides(place) for place in chosen),
            "all_dice": lambda: sum(
                sum(colour == each and value < 15 for colour, value in standing.values()) == 5
                for each in ([fruit] if fruit else FRUITS)
            ),
            "piece_values": lambda: sum(values),
            "no_squirrel": lambda: int(self.squirrel is None),
        }[kind]()
