"""Which names a listed word stops, and how a pasted list is read."""

import pytest

from citrusy.errors import InvalidRequest
from citrusy.features.words.matching import Forbidden
from citrusy.features.words.pasted import read_words

CASES = {
    "idiot": (
        "idiot1, idiot1990, 1idiot, BigIdiot, BIGIdiot, IDIOTFan, iDiOt, idi0t, idiot!, 笨idiot, "
        "id\u200biot, 𝐢𝐝𝐢𝐨𝐭",
        "Idiotic, bigidiot, i d i o t",
    ),
    "rat": ("Big RАT, rat_man, rat$man, O'Rat", "Pirate, PiRate, Rats, RATs"),
    "bum": ("BUM, Big Bum, BUМ", "Slow Burn, Album"),
    "burn": ("Slow Burn", "Big Bum"),
    "笨蛋": ("你是笨蛋, 笨 蛋, Ann笨蛋1", "笨鸟, 蛋笨"),
    "バカ": ("おまえはバカだ, ﾊﾞｶ", "ハカ, バガ"),
    "바보": ("너는바보야", "바복"),
    "ควาย": ("ไอ้ควายโง่", "ความสุข"),
    "a$$": ("A$$, Big a$$, a$$man", "Plan A, a$, La$$"),
    "f***": ("F*** off", "Plan F"),
    "100%": ("100% Ann", "Ann 100"),
    "lol": ("LOL, l0l, IoI", "Lime 101"),
    "idiot*": ("An Idiot", "Idiotic"),
    '"moron",': ("A Moron", "Oxymoron"),
    "citrusy support": ("Citrusy-Support, CitrusySupport, Citrusy!Support", "Citrusy, Support"),
}


@pytest.mark.parametrize("entry", CASES)
def test_an_entry_stops_its_word_and_no_other(entry):
    stopped, passed = (names.split(", ") for names in CASES[entry])
    assert list(filter(Forbidden([entry]).stands_in, stopped + passed)) == stopped


@pytest.mark.parametrize(
    "lines",
    [
        ["rat\ttoad\tbig bat"],
        ["rat, toad, big bat,"],
        ['"rat";"toad";"big bat"', ""],
        ["rat，toad、big bat"],
        ["rat,", "toad;;", "\tbig bat\t"],
        ["\ufeffrat\r\ntoad\r\nrat\r\nbig\u00a0bat"],
    ],
)
def test_a_row_or_a_column_gives_its_words(lines):
    assert read_words(lines) == ["rat", "toad", "big bat"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("toad\tinsult", "“toad” has “insult” beside it"),
        ("toad;3", "“toad” has “3” beside it"),
        ("$$$", "“$$$” needs a letter"),
        ("x" * 41, "is longer than any name"),
        ("a\x1bb", "“a\ufffdb” has a control character"),
    ],
)
def test_what_is_unclear_or_cannot_work_is_named(line, said):
    with pytest.raises(InvalidRequest) as refusal:
        read_words(["rat", line])
    assert (refusal.value.field, said in refusal.value.message) == ("words.1", True)
