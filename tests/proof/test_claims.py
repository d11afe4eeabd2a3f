"""True files hold, and each false claim is named."""

import pytest

from citrusy.engine import VARIANTS
from citrusy.proof import Refuted, Unreadable
from tests.proof.files import COMMITMENT, SEED, checked, random_game, record, replay
from tests.support.documents import MISSING, changed


@pytest.mark.parametrize("variant", VARIANTS)
def test_true_files_hold(variant):
    assert checked(replay(variant), commitment=COMMITMENT).game == random_game(0, variant)
    document = record(variant=variant)
    day = checked(document, commitment=COMMITMENT.upper())
    assert [entry["rank"] for entry in document["entries"]] == [1, 2, 2, 4]
    assert (str(day.date), day.players, day.start.variant) == ("2026-12-25", 4, variant)
    assert day.best == document["entries"][0]["score"]


def test_a_day_that_nobody_played_holds():
    day = checked(record(0))
    assert (day.players, day.best) == (0, None)


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("seed", SEED[::-1], "seed does not match the record's commitment"),
        ("commitment", "0" * 64, f"its SHA-256 is {COMMITMENT}"),
        ("entries.1.moves.2.x", 40, r"Entry 2 \(蜜柑\), move 3 is illegal \(no_overlap\)"),
        ("entries.1.moves.0.card", 99, r"Entry 2 .* move 1 is illegal \(card_not_in_hand\)"),
        ("entries.0.score", 99, r"Entry 1 \(Žofie\): the score is given as 99, but the moves make"),
        ("entries.2.rank", 3, "Entry 3 .* rank is given as 3, but it is 2"),
        ("entries.3.rank", 3, "Entry 4 .* rank is given as 3, but it is 4"),
        ("entries.0.rank", 0, "Entry 1 .* rank is given as 0, but it is 1"),
        ("entries.3.moves.7", MISSING, "Entry 4 .* not finished; move 8 is missing"),
        ("entries.2.finished_at", "2026-12-25T08:30:00+01:00", "Entry 3 .* out of order"),
        ("players", 5, "counts 5 players, but lists 4"),
        ("entries.3", MISSING, "counts 4 players, but lists 3"),
        ("variant", "recipes", "Entry 1 .* score is given as"),
    ],
)
def test_a_false_record_is_refuted(path, value, complaint):
    with pytest.raises(Refuted, match=complaint):
        checked(changed(record(), path, value))


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("seed", "lemon", "The replay, move 1 is illegal"),
        ("moves.4.y", -(2**62), r"move 5 is illegal \(no_overlap\)"),
        ("score", 99, f"given as 99, but the moves make {random_game(0).score}"),
        ("moves", [], "not finished; move 1 is missing"),
        ("moves", replay()["moves"] * 2, r"move 9 is illegal \(game_finished\)"),
    ],
)
def test_a_false_replay_is_refuted(path, value, complaint):
    with pytest.raises(Refuted, match=complaint):
        checked(changed(replay(), path, value))


@pytest.mark.parametrize("make", [replay, record])
def test_another_commitment_is_refuted(make):
    with pytest.raises(Refuted, match="does not match your commitment"):
        checked(make(), commitment="ab" * 32)


def test_a_better_score_below_a_worse_one_is_refuted():
    document = record(2)
    best, worst = document["entries"]
    document["entries"] = [worst | {"rank": 1}, best | {"rank": 2}]
    with pytest.raises(Refuted, match=f"out of order: {best['score']} comes after"):
        checked(document)


@pytest.mark.parametrize(("field", "kind"), [("player", "player"), ("game_id", "game")])
def test_nothing_is_listed_twice(field, kind):
    document = record()
    document["entries"][3][field] = document["entries"][0][field]
    with pytest.raises(Refuted, match=f"Entry 4 .* this {kind} is already listed as entry 1"):
        checked(document)


def test_the_first_of_two_faults_is_named():
    with pytest.raises(Refuted, match=r"^Entry 2 "):
        checked(changed(changed(record(), "entries.3.score", 99), "entries.1.rank", 9))


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("format", "citrusy-backup", "not a replay or a record"),
        ("format", [], "not a replay or a record"),
        ("format_version", 2, "format version 2, .* Upgrade Citrusy"),
        ("rules_version", 2, "rules version 2, .* Upgrade Citrusy"),
        ("rules_version", 0, '"rules_version" must be 1 or more'),
        ("variant", "speed", '"variant" must be classic or recipes'),
        ("seed", SEED.upper(), '"seed" must be canonical'),
        ("seed", "", "no valid seed"),
        ("edition.squirrel_cost", 1, "no valid edition.* id does not match"),
        ("date", "Friday", '"date" must be a date'),
        ("entries", MISSING, '"entries" is missing'),
        ("entries", {}, '"entries" must be a list'),
        ("entries.1", 7, "Entry 2 must be an object"),
        ("entries.0.rank", True, '"rank" must be a whole number'),
        ("entries.0.player.id", MISSING, 'Entry 1, player: "id" is missing'),
        ("entries.0.finished_at", "2026-12-25T08:00:00", '"finished_at" must be a time'),
        ("entries.0.moves.0.rotation", 45, 'move 1: "rotation" must be 0, 90, 180 or 270'),
        ("entries.0.moves.0.prefer", [{"x": 1}], 'preferred cell: "y" is missing'),
    ],
)
def test_a_malformed_record_is_refused(path, value, complaint):
    with pytest.raises(Unreadable, match=complaint):
        checked(changed(record(), path, value))


def test_a_newer_format_is_named_even_if_all_else_has_changed():
    with pytest.raises(Unreadable, match="format version 2"):
        checked({"entries": 5, "seed": [], "format": "citrusy-record", "format_version": 2})


def test_unknown_fields_are_ignored_and_defaults_may_be_left_out():
    document = {"note": {"seed": [1, {}]}} | record() | {"par": 70}
    for entry in document["entries"]:
        entry["country"] = entry["player"]["flag"] = "CZ"
        entry["moves"] = [
            {key: value for key, value in move.items() if value or key in "xy"} | {"events": []}
            for move in entry["moves"]
        ]
    assert checked(document).players == 4
