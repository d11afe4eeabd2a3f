"""A visitor without an account may have one, and is never given a second in silence."""

import pytest
from playwright.sync_api import expect

from tests.browser.community.crowds import finisher
from tests.browser.visitor import BLANK
from tests.support.client import ok
from tests.support.copies import count

pytestmark = pytest.mark.slow

CODE = "Code from your other device"


def test_every_way_in_offers_signing_in_and_a_taken_name_makes_no_account(site, visit):
    ann = site.sign_up("Ann")
    league, challenge = ann.found_league(), ann.challenge()
    visitor = visit(site, f"/c/{challenge['id']}.")
    expect(visitor.heading("Ann challenges you")).to_be_visible()
    for path in (f"challenge/{challenge['id']}).", "", "friends", f"league/{league['id']}"):
        visitor.go(f"/#/{path}")
        expect(visitor.page.locator("main[aria-busy]")).to_have_count(0)
        expect(visitor.button("I already play")).to_be_visible()

    visitor.go("/#/friends")
    visitor.submit("Invite code", f"The code is {league['invite_code']}. See you/all?")
    visitor.submit("Your name", "Ann")
    expect(visitor.page.get_by_role("alert")).to_contain_text("If it is yours, sign in")
    assert count(site.database_url, "players") == 1

    visitor.button("I already play").click()
    expect(visitor.page.locator("dialog:not(.opening)")).to_be_visible()
    visitor.submit(CODE, f"Hello! My code is {ann.recovery_code.lower()}, keep it safe.")
    expect(visitor.link("Open the league")).to_be_visible()
    assert visitor.api.recoveryCode == ann.recovery_code


def test_a_code_that_was_stored_as_typed_is_shown_as_it_was_made(site, visit):
    ann = site.sign_up("Ann")
    code, ann.recovery_code = ann.recovery_code, f"it is {ann.recovery_code.lower()} I think"
    visitor = visit(site, "/#/account", player=ann)
    expect(visitor.page.locator(".copyable code")).to_have_text(code)


def test_a_player_who_was_signed_out_from_elsewhere_is_asked_first(site, visit):
    ann = finisher(site, "Ann")
    league = ann.found_league()
    visitor = visit(site, f"/#/league/{league['id']}", player=ann, with_clock=True)
    expect(visitor.heading("The Grove")).to_be_visible()
    ok(ann.delete("/v1/tokens/current"), 204)
    visitor.wait(seconds=11)
    expect(visitor.heading("Sign in to see this league")).to_be_visible()
    expect(visitor.page.locator("#welcome")).to_contain_text("was signed out")

    visitor.link("Today").click()
    visitor.button("Play today’s deal").click()
    expect(visitor.heading("Have you played before?")).to_be_visible()
    visitor.answer("Close")
    visitor.button("Play today’s deal").click()
    expect(visitor.page.locator("dialog:not(.opening)")).to_be_visible()
    visitor.submit(CODE, ann.recovery_code)
    expect(visitor.link("See your result")).to_be_visible()
    expect(visitor.page.locator("#welcome")).to_be_hidden()
    assert count(site.database_url, "players") == 1


def test_an_installed_app_with_empty_storage_offers_signing_in(site, visit):
    visitor = visit(site, BLANK)
    visitor.page.add_init_script(
        "const real = matchMedia; window.matchMedia = (query) =>"
        " query.includes('standalone') ? { matches: true } : real(query);"
    )
    visitor.go("/")
    expect(visitor.button("Sign in to my account")).to_be_visible()
    visitor.button("Play today’s deal").click()
    visitor.answer("Start as a new player")
    assert visitor.game()["ranked"]


def test_another_address_points_to_the_right_one_and_the_account_can_follow(site, visit):
    home = site.url.replace("127.0.0.1", "localhost")
    site.restart(public_url=home)
    ann = finisher(site, "Ann")
    challenge = f"#/challenge/{ann.challenge()['id']}"
    stranger = visit(site, f"/{challenge}")
    expect(stranger.link("Go there")).to_have_attribute("href", f"{home}/{challenge}")
    expect(stranger.page.locator(".copyable code")).to_contain_text(home)

    visitor = visit(site, player=ann)
    visitor.button("Take my account there").click()
    code = visitor.dialog.locator("code").inner_text()
    site.url = "http://"
    visitor.link("Go there").click()
    visitor.submit(CODE, code)
    expect(visitor.heading("Hello, Ann")).to_be_visible()
    assert visitor.page.url.startswith(home)
    expect(visitor.page.locator("#welcome")).to_be_hidden()
