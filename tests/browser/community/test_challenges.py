"""Challenges."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.community.crowds import MARKUP
from tests.support.client import ok

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("root_path", ["", "/citrusy"])
def test_a_friend_follows_a_challenge_link(serve, visit, root_path):
    site = serve(root_path=root_path)
    host = visit(site, f"{root_path}/#/account")
    host.submit("Your name", MARKUP)
    expect(host.heading(f"Hello, {MARKUP}")).to_be_visible()
    host.link("Friends").click()
    host.button("Make a challenge").click()
    link = host.page.locator(".copyable code").inner_text()
    assert re.fullmatch(rf"{site.url}{root_path}/c/[\w-]+", link)

    friend = visit(site, link.removeprefix(site.url))
    expect(friend.heading(f"{MARKUP} challenges you")).to_be_visible()
    friend.button("Play the challenge").click()
    game = friend.game()
    assert game["challenge_id"] == link.rpartition("/")[2]
    assert friend.page.url.startswith(f"{site.url}{root_path}/#/game/")
    friend.api.play(game)

    expect(host.row(ok(friend.api.get("/v1/players/me"))["name"])).to_be_visible()


def test_challenges_are_told_apart_and_only_their_players_get_replays(site, visit):
    ann = site.sign_up("Ann")
    played, begun, _ = (ann.challenge(hours=1) for _ in range(3))
    site.finish(ann, 30, mode="challenge", challenge_id=played["id"])
    ann.start("challenge", challenge_id=begun["id"])
    owner = visit(site, "/#/friends", player=ann)
    expect(owner.page.locator(".entries a")).to_have_text(
        [re.compile(text) for text in (r"^3\..*Not played$", r"^2\..*Unfinished$", r"^1\..*30$")]
    )

    stranger = visit(site, f"/c/{played['id']}")
    expect(stranger.button("Play the challenge")).to_be_visible()
    site.clock.advance(hours=3)
    stranger.come_back()
    expect(stranger.button("Practise this deal")).to_be_visible()
    expect(stranger.button("Play the challenge")).to_have_count(0)
    expect(stranger.row("Ann")).to_be_visible()
    expect(stranger.link("Watch the game of Ann")).to_have_count(0)
    owner.go(f"/#/challenge/{played['id']}")
    expect(owner.link("Watch the game of Ann")).to_be_visible()
