"""The account, its recovery code, and what becomes of it elsewhere."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.community.crowds import finisher
from tests.support.client import ok, refused

pytestmark = pytest.mark.slow


def test_an_account_is_named_taken_to_another_device_exported_and_erased(site, visit):
    site.sign_up("Taken")
    laptop = visit(site, "/#/account")
    for name, complaint in (("taken", "That name is taken"), ("x", "Use 2 to 24 characters")):
        laptop.submit("Your name", name)
        expect(laptop.page.get_by_role("alert").first).to_contain_text(complaint)
    laptop.submit("Your name", "Žofie")
    code = laptop.page.locator(".copyable code").inner_text()

    phone = visit(site, "/#/account")
    phone.submit("Code from your other device", code.lower())
    expect(phone.heading("Hello, Žofie")).to_be_visible()
    with phone.page.expect_download() as download:
        phone.button("Download").click()
    assert json.loads(download.value.path().read_bytes()) == ok(
        phone.api.get("/v1/players/me/export")
    )

    laptop.button("Make a new code").click()
    laptop.page.get_by_label("Also sign out my other devices").check()
    laptop.answer("Make a new code")
    expect(laptop.page.locator(".copyable code")).not_to_have_text(code)
    phone.come_back()
    expect(phone.heading("Žofie was signed out here")).to_be_visible()
    phone.button("Try the code kept here").click()
    expect(phone.notices).to_contain_text("That code has been replaced")

    erased = laptop.api
    laptop.button("Erase my account").click()
    laptop.answer("Erase my account")
    expect(laptop.heading("Pick a name")).to_be_visible()
    refused(erased.get("/v1/players/me"), 401, "unauthorized")

    phone.page.reload()
    expect(phone.heading("Your earlier account is not on this server")).to_be_visible()
    expect(phone.button("Try the code kept here")).to_have_count(0)
    phone.button("Forget this account").click()
    phone.answer("Forget this account")
    expect(phone.button("Forget this account")).to_have_count(0)
    assert code.lower() not in phone.page.evaluate("JSON.stringify(localStorage)")


def test_signing_out_shows_the_code_one_last_time(site, visit):
    ann = site.sign_up("Ann")
    visitor = visit(site, "/#/account", player=ann)
    visitor.button("Sign out").click()
    expect(visitor.dialog).to_contain_text(ann.recovery_code)
    visitor.answer("Sign out")
    expect(visitor.heading("Pick a name")).to_be_visible()
    refused(ann.get("/v1/players/me"), 401, "unauthorized")


def test_a_code_is_shown_only_while_the_server_confirms_it(site, visit):
    ann = site.sign_up("Ann")
    visitor = visit(site, "/#/account", player=ann)
    page, code = visitor.page, visitor.page.locator(".copyable code")
    expect(code).to_have_text(ann.recovery_code)

    ok(ann.post("/v1/players/me/recovery-code"))
    visitor.come_back()
    expect(page.get_by_text("This browser does not have your current code")).to_be_visible()
    visitor.button("Sign out").click()
    expect(visitor.dialog).to_contain_text("no working recovery code")
    expect(code).to_have_count(0)
    visitor.answer("Cancel")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/recovery-code", lose_the_answer, times=1)
    visitor.button("Make a new code").click()
    visitor.answer("Make a new code")
    signed_in = ok(site.nobody.post("/v1/tokens", {"recovery_code": code.inner_text()}), 201)
    assert signed_in["player"]["id"] == ann.id


def test_a_banned_player_is_told_so_on_every_screen_and_can_still_leave(site, visit):
    ann = finisher(site, "Ann")
    site.ban(ann)
    visitor = visit(site, "/#/account", player=ann)
    for screen in ("Today", "Leaderboard", "Calendar", "Friends", "Account"):
        visitor.link(screen).click()
        expect(visitor.link(screen)).to_have_attribute("aria-current", "page")
        expect(visitor.heading("This account is banned")).to_be_visible()
    with visitor.page.expect_download() as download:
        visitor.button("Download").click()
    assert json.loads(download.value.path().read_bytes())["player"]["name"] == "Ann"
    visitor.button("Sign out").click()
    expect(visitor.dialog).to_contain_text(ann.recovery_code)
    visitor.answer("Cancel")
    ok(site.staff().post(f"/v1/admin/players/{ann.id}/recovery-code"))
    visitor.button("Sign out").click()
    expect(visitor.dialog).to_contain_text("a banned account cannot make one")
    visitor.answer("Sign out")
    expect(visitor.heading("Pick a name")).to_be_visible()


def test_a_site_without_guests_says_so(serve, visit):
    visitor = visit(serve(sign_up="closed"), "/#/account")
    expect(visitor.heading("Sign in to compete")).to_be_visible()
    expect(visitor.page.get_by_label("Your name")).to_have_count(0)
    visitor.link("Friends").click()
    visitor.button("Make a challenge").click()
    expect(visitor.notices).to_contain_text("does not make guest accounts")
