"""What may be a name, and when two names are one."""

import subprocess
import sys

import emoji
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from citrusy.errors import InvalidRequest
from citrusy.features.players.name_keys import keys_of
from citrusy.features.players.names import made_up_name, player_name

ORDINARY = [
    *("Jo", "x" * 24, "Ann Lee", "Jean-Luc", "Nguyễn Thị Ánh", "İpek", "Straße", "Ольга", "Σοφία"),
    *(
        "蜜柑",
        "さくら",
        "山田 太郎",
        "ユーザー1",
        "佐々木カエデ",
        "김민준",
        "محمد",
        "عَبْدُ الله",
        "שָׂרָה",
    ),
    *("प्रिया", "श्री", "लक्ष्मी", "น้ำผึ้ง", "สมศักดิ์", "தமிழ்"),
    *("Ann ❤️", "👩‍🌾 Ann", "Ann 👍🏽", "🇨🇿🇸🇰", "No 1️⃣", "🏳️‍🌈🍋", "👨‍👩‍👧‍👦" * 24),
    "Ann 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    *("王", "준", "ကျော့်", "ᠮᠣᠩᠭ\u180bᠣᠯ", "ᠬᠠᠷ\u180eᠠ", "\u1112\u119e\u11ab\u1100\u1173\u11af"),
    *("علی\u200cرضا", "ශ්\u200dරී", "क्\u200cष", "র\u200d্যাব", "രാമന്\u200d", "कार्त्स्न्य"),
    *(
        "葛\U000e0100城",
        "辻\U000e0100",
        "神\ufe00田",
        "Ann ❤\ufe0e",
        "Ann 🍋\ufe0f",
        "Ann 🙂\u200d↔\ufe0f",
    ),
]
PADDING = (
    "\t\n\x85\xad\u200b\u200c\u200d\u200e\u202e\u2028\u2060\ufeff\u3164\u2800\U000e0041\U00013441"
)
NO_NAMES = [
    *("", "A", "   ", " A ", "e\u0301", "x" * 25, "🍋" * 25),
    *(f"An{char}n" for char in "\0\t\n\x1b\x7f\x85\xad\u200b\u200d\u202e\u2028\u2060\ufeff\ufe0f"),
    *("\u3164\u3164", "\u2800\u2800", "A\u200b", "Ann\ud800", "Ann\0", "\x1bAnn", "🍋\u200d🍊"),
    *(
        "An\U00013441n",
        "An\u200cn",
        "ر\u200cضا",
        "علی\u200c\u200cرضا",
        "क\u200dष",
        "क्\u200d\u200dष",
    ),
    *("An\U000e0100n", "葛\U000e0100\U000e0100城", "さ\ufe00く", "1\ufe0f2"),
    *("\u1100" * 400, "\u1100" * 25, "가" + "\u11a8" * 30, "क्" * 30, "An" + "🏽" * 30),
    *("An" + "\u0903" * 12, "\u200b\u0301Ann", "\u200b" * 16_000),
    *("\u0301Ann", "An" + "\u0301" * 12),
]
ALIKE = [
    ("Žofie", "Z\u030cOFIE"),
    ("Straße", "STRASSE"),
    ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
    ("Ann", "Ａｎｎ"),
    ("カエデ", "ｶｴﾃﾞ"),
    ("Ann Lee", " Ann\u00a0 Lee "),
    ("Ann ❤️", "Ann ❤"),
    ("Anna", "\u0410nn\u0430"),
    ("Pepa", "\u0420\u0435\u0440\u0430"),
    ("Ann", "𝐀𝐧𝐧"),
    ("Tom", "\u03a4\u03bfm"),
    ("Bill", "BiII"),
    ("علی\u200cرضا", "علیرضا"),
    ("ශ්\u200dරී", "ශ්රී"),
    ("葛\U000e0100城", "葛城"),
    ("Alice", "Alice\U00013441"),
    ("Bob", "B0b"),
    ("O'Neil", "O’Neil"),
    ("カエデ", "力エデ"),
]
DISTINCT = [
    ("Kai", "Kal"),
    ("Žofie", "Zofie"),
    ("Ann 🍋", "Ann 🍊"),
    ("はな", "ハナ"),
    ("ハル", "パル"),
    ("حسن", "حسين"),
    ("राम", "रमा"),
    ("ใหม่", "ไหม"),
]


def collide(one, other):
    one, other = player_name(one), player_name(other)
    return one.spelling_key == other.spelling_key or one.look_key == other.look_key


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_name_is_kept_as_typed(name):
    assert player_name(name).name == name


@pytest.mark.parametrize("name", ["Mira", "王", "Ann ❤️", "🏳️‍🌈🍋", "辻\U000e0100", "علی", "No 1️⃣"])
def test_invisible_characters_at_the_ends_are_dropped(name):
    for padding in [*PADDING, f" {PADDING} "]:
        assert player_name(f"{padding}{name}{padding}").name == name


def test_every_emoji_may_end_a_name():
    for each in emoji.EMOJI_DATA:
        assert player_name(f"Jo {each}\u200b").name == f"Jo {each}"


@given(
    st.text(st.sampled_from(f"{PADDING} a\u0301王\ufe0f\U000e0100❤🔥علरक्\u1100\u1161"), max_size=4)
)
def test_a_name_that_was_given_can_be_sent_back_unchanged(typed):
    try:
        name = player_name(f"Jo{typed}")
    except InvalidRequest:
        reject()
    assert player_name(name.name) == name


@pytest.mark.parametrize("name", NO_NAMES, ids=lambda name: ascii(name)[:40])
def test_a_name_of_the_wrong_length_or_with_hidden_characters_is_refused(name):
    with pytest.raises(InvalidRequest) as refusal:
        player_name(name)
    assert refusal.value.field == "name"
    assert refusal.value.message.isprintable()


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_another_spelling_or_an_imitation_is_the_same_name(one, other):
    assert collide(one, other)


@pytest.mark.parametrize(("one", "other"), DISTINCT)
def test_names_that_a_reader_tells_apart_are_two(one, other):
    assert not collide(one, other)


def test_a_name_that_is_refused_still_has_keys():
    assert keys_of("AL\U00013441ICE \U00013441")[1:] == player_name("ALICE")[1:]
    assert keys_of("\u1100" * 400).spelling_key


@pytest.mark.parametrize("language", ["cs", "cs-CZ", "CS_cz", "cs,en;q=0.9"])
def test_a_czech_name_is_made_up_with_the_adjective_agreeing(language):
    endings = {"a": "á", "o": "é"}
    for _ in range(100):
        adjective, fruit, number = made_up_name(language).name.split()
        assert adjective[-1] == endings.get(fruit[-1], "ý")
        assert len(adjective + fruit) + len("  999999") <= 24
        assert number.isdigit()


@pytest.mark.parametrize("language", [None, "", "en-GB", "de", "csb", "*"])
def test_any_other_language_gets_an_english_name(language):
    assert made_up_name(language).name.isascii()


@pytest.mark.slow
def test_once_the_tables_are_loaded_no_name_opens_a_file():
    program = f"""
import sys
from citrusy.features.players.names import load_tables, made_up_name, player_name
load_tables()
sys.addaudithook(lambda event, details: event == "open" and print(details))
print(len([made_up_name("cs"), *map(player_name, {ORDINARY!a})]))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == f"{len(ORDINARY) + 1}\n"
