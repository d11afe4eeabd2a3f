"""The word list."""

from citrusy.features.moderation import name_matches
from citrusy.features.players import names
from citrusy.features.words import words
from tests.support.client import invalid, ok, refused

WORDS = "/v1/admin/words"


def test_whole_words_are_refused_by_their_looks_in_every_new_name(server):
    moderator, old = server.staff("moderator"), server.sign_up("Old Rat")
    league = old.found_league()
    assert ok(moderator.get(WORDS)) == {"words": []}
    pasted = ["\ufeffrat\r", "", " rat ", "Citrusy  Support", "git", "🐀", "100%"]
    ok(moderator.put(WORDS, {"words": pasted}))
    assert ok(moderator.get(WORDS))["words"] == ["rat", "Citrusy Support", "git", "🐀", "100%"]

    stopped = [
        "Big RAT",
        "Big RАT",
        "rat",
        "ｒａｔ_man",
        "Rat99",
        "GIT",
        "citrusy-support 2",
        "A🐀",
    ]
    for name in stopped:
        refused(server.nobody.post("/v1/players", {"name": name}), 422, "name_not_allowed")
    for name in ("Pirate", "Rats", "Citrusy Fan", "Digit"):
        server.sign_up(name)
    for answer in (
        old.patch("/v1/players/me", {"name": "New Rat"}),
        old.post("/v1/leagues", {"name": "Rat Race"}),
        old.patch(f"/v1/leagues/{league['id']}", {"name": "Rat Race"}),
    ):
        refused(answer, 422, "name_not_allowed")
    assert ok(old.patch("/v1/players/me", {"name": "Old Rat"}))["name"] == "Old Rat"


def test_the_list_takes_ten_thousand_words_and_a_bad_one_changes_nothing(server):
    moderator = server.staff("moderator")
    words = [f"word {number}" for number in range(10_000)]
    ok(moderator.put(WORDS, {"words": words}))
    invalid(moderator.put(WORDS, {"words": [*words, "more"]}), "words")
    for bad in ("x" * 65, "a\0b", "?!"):
        invalid(moderator.put(WORDS, {"words": ["fine", bad]}), "words.1")
    assert ok(moderator.get(WORDS))["words"] == words
    refused(server.nobody.post("/v1/players", {"name": "WORD 9999"}), 422, "name_not_allowed")


def test_a_made_up_name_never_holds_a_listed_word(server):
    moderator = server.staff("moderator")
    adjectives = [each for each in names._ENGLISH[0].split() if each != "Zesty"]
    ok(moderator.put(WORDS, {"words": adjectives}))
    assert {server.sign_up().name.split()[0] for _ in range(5)} == {"Zesty"}
    ok(moderator.put(WORDS, {"words": [*adjectives, "Zesty"]}))
    assert server.sign_up().name.isdigit()


def test_the_names_in_use_that_break_the_list_come_in_pages(server, monkeypatch):
    moderator, typed = server.staff("moderator"), ["Rat 1", "Pirate", "BigRat", "Ann", "rat3"]
    ann, *_ = map(server.sign_up, typed)
    for name in ("Rat Race", "The Grove"):
        ann.found_league(name=name)
    ok(moderator.put(WORDS, {"words": ["rat"]}))

    def pages(limit):
        return [
            [(match["league"] or match["player"])["name"] for match in page["matches"]]
            for page in moderator.pages(f"{WORDS}/matches", limit=limit)
        ]

    [whole] = pages(4)
    assert (whole[0], sorted(whole[1:])) == ("Rat Race", ["BigRat", "Rat 1", "rat3"])
    assert pages(3) == [whole[:3], whole[3:]]
    monkeypatch.setattr(name_matches, "NAMES_FOR_A_PAGE", 1)
    assert sorted(pages(4)) == sorted([[], [], [], *([name] for name in whole)])


def test_others_write_while_a_long_list_is_prepared_for_a_name(server, monkeypatch):
    admin, ann, bystander = server.staff(), server.sign_up(), server.sign_up()
    league, prepare, started = ann.found_league(), words._prepared, []
    ok(admin.put(WORDS, {"words": [f"word{number}" for number in range(200)]}))

    def prepare_while_a_game_starts(entries):
        started.append(bystander.start("free"))
        return prepare(entries)

    monkeypatch.setattr(words, "_prepared", prepare_while_a_game_starts)
    answers = [
        ann.patch("/v1/players/me", {"name": "Ann"}),
        ann.post("/v1/leagues", {"name": "Orchard"}),
        ann.patch(f"/v1/leagues/{league['id']}", {"name": "Meadow"}),
        admin.post("/v1/admin/tokens", {"external_id": "1"}),
    ]
    assert [answer.status_code for answer in answers] == [200, 201, 200, 201]
    assert len(started) == len(answers)
