from citrusy.engine import BUILTIN_EDITION, MAX_EDITION_BYTES
from tests.cli.shell import citrusy


def test_the_shown_edition_checks_as_the_built_in_one_on_any_console(tmp_path):
    shown = citrusy("edition", "show", encoding="utf-16").out
    (tmp_path / "mine.toml").write_bytes(shown.encode())
    outcome = citrusy("edition", "check", tmp_path / "mine.toml")
    assert outcome.code == 0
    assert f"{BUILTIN_EDITION.id} (the built-in one)" in outcome.out


def test_a_wrong_file_is_named_with_its_card(tmp_path):
    wrong = citrusy("edition", "show").out.replace("O2 O1 / G1 Y2", "O3 O1 / G1 Y2")
    (tmp_path / "mine.toml").write_bytes(wrong.encode())
    outcome = citrusy("edition", "check", tmp_path / "mine.toml")
    assert outcome.code == 1
    assert "mine.toml: Card 1: row 1" in outcome.err


def test_a_file_one_byte_over_the_limit_is_refused_not_cut_short(tmp_path):
    file = tmp_path / "mine.toml"
    largest = (citrusy("edition", "show").out.encode() + b"#").ljust(MAX_EDITION_BYTES)
    file.write_bytes(largest)
    assert citrusy("edition", "check", file).code == 0
    file.write_bytes(largest + b" ")
    assert "larger than 256 kB" in citrusy("edition", "check", file).err
