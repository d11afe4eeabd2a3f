"""Recovery and invite codes, as people type and paste them."""

import pytest

from citrusy.core.keys import read_invite_code, read_recovery_code
from citrusy.errors import InvalidCode
from tests.support.client import ok, refused

INVITE = "AB01E-FGHJK"
RECOVERY = "AB01E-FGHJK-MNPQR-STVWX"
WRAPPINGS = [
    *("{}", '"{}"', "'{}',", "„{}“", "«{}»", "`{}`", "*{}*", "({})", "{}.", "{}。", " {}\r\n"),
    *("\u202a{}\u202c", "{}\u200b", "My code: {}. Keep it!"),
]
LINKS = [
    "https://example.org/#/join/{}",
    "<https://example.org/citrusy/#/join/{}/>.",
    "example.org/join/{}?from=chat-group",
    "https://example.org/?to=https%3A%2F%2Fexample.org%2F%23%2Fjoin%2F{}",
    "Join my league Green-Trees!\nhttps://green-trees.example/#/join/{}",
]


@pytest.mark.parametrize("wrapping", WRAPPINGS, ids=ascii)
def test_what_is_pasted_with_a_code_is_ignored(wrapping):
    assert read_invite_code(wrapping.format(INVITE)) == INVITE
    assert read_recovery_code(wrapping.format(RECOVERY)) == RECOVERY


@pytest.mark.parametrize("link", LINKS)
def test_a_whole_invite_link_gives_its_code(link):
    assert read_invite_code(link.format(INVITE)) == INVITE


@pytest.mark.parametrize("typed", ["abolefghjk", "ab oIe\u2013fgh jk", "ＡＢ０１Ｅ－ＦＧＨＪＫ"])
def test_a_code_is_read_however_it_was_typed(typed):
    assert read_invite_code(typed) == INVITE


@pytest.mark.parametrize("typed", ["", "AB01E", "AB01E-FGHJKK", "AB01E-FGHJU", "ж" * 10, RECOVERY])
def test_what_cannot_be_a_code_is_refused_with_the_form_of_one(typed):
    with pytest.raises(InvalidCode, match="10 letters and digits"):
        read_invite_code(typed)


def test_only_what_could_be_a_code_counts_as_a_guess(serve):
    server = serve(rate_limits="wrong_codes=1")
    ann, bob = server.sign_up(), server.sign_up()
    link = f"https://example.org/#/join/{ann.found_league()['invite_code']}"
    for typed in ("oops", "https://example.org/"):
        refused(bob.join({"invite_code": typed}), 422, "invalid_code")
        refused(bob.post("/v1/tokens", {"recovery_code": typed}), 422, "invalid_code")
    ok(bob.join({"invite_code": link}))
    ok(server.nobody.post("/v1/tokens", {"recovery_code": f'"{ann.recovery_code}".'}), 201)
    refused(bob.join({"invite_code": INVITE}), 422, "invalid_code")
    refused(bob.join({"invite_code": INVITE}), 429, "rate_limited")
