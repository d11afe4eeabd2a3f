"""Leaderboards, the calendar, friends and the account."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.client import ok, refused
from tests.support.system import eventually

pytestmark = pytest.mark.slow

MARKUP = "<b>x</b>"


def test_a_second_players_result_arrives_live_with_the_name_as_text(site, visit):
    ann = site.sign_up("Ann")
    ann.finish_daily()
    guest = visit(site)
    member = visit(site, "/#/leaderboard?span=week", player=ann)
    for visitor in (guest, member):
        expect(visitor.row("Ann")).to_be_visible()

    game = site.sign_up(MARKUP).finish_daily("worst")

    for visitor in (guest, member):
        expect(visitor.row(MARKUP).locator("td").last).to_have_text(
            str(game["score"]).replace("-", "−")
        )
        expect(visitor.page.locator(".standings b")).to_have_count(0)
    expect(member.row("Ann")).to_contain_text("You")


def test_a_long_board_pages_and_finds_the_player(site, visit):
    best = site.sign_up("Leader").finish_daily()
    for number in range(26):
        rival = site.sign_up(f"Rival {number}")
        rival.repeat(rival.start(), best["moves"])
    last = site.sign_up("Last")
    last.finish_daily("worst")
    visitor = visit(site, "/#/leaderboard", player=last)

    expect(visitor.page.locator("tfoot")).to_contain_text("28Last")
    visitor.button("Next").click()
    expect(visitor.page.locator("tbody tr")).to_have_count(3)
    visitor.button("Previous").click()
    expect(visitor.row("Leader")).to_be_visible()
    visitor.button("Find me").click()
    expect(visitor.page.locator("tbody .mine")).to_contain_text("Last")


def test_every_period_adds_up_its_own_days_across_a_years_end(site, visit):
    ann = site.sign_up("Ann")
    for days in (0, 6, 1):  # Friday 25 and Thursday 31 December, then Friday 1 January
        site.clock.advance(days=days)
        ann.finish_daily()
    visitor = visit(site, "/#/leaderboard")
    games = visitor.row("Ann").locator(".games")

    for span, now, before in (("Week", "2", "1"), ("Month", "1", "2")):
        visitor.link(span).click()
        expect(games).to_have_text(now)
        expect(visitor.link("Next")).to_have_count(0)
        visitor.link("Previous").click()
        expect(games).to_have_text(before)
        expect(visitor.link("Previous")).to_have_count(0)
    visitor.link("All time").click()
    expect(games).to_have_text("3")
    visitor.link("Recipes").click()
    expect(visitor.page.get_by_text("The basket is empty")).to_be_visible()


def test_a_past_day_has_its_result_replays_par_line_and_practice(serve, visit):
    site = serve(par_width=20)
    ann = site.sign_up("Ann")
    game = ann.finish_daily()
    site.clock.advance(days=1)
    par = eventually(lambda: ok(ann.get("/v1/daily/yesterday"))["par"])
    visitor = visit(site, "/#/calendar", player=ann)

    expect(visitor.page.locator(".figures div").filter(has_text="Streak")).to_have_text("Streak1")
    visitor.link(f"Friday 25 December: {game['score']} points").click()
    visitor.link("The par line").click()
    expect(visitor.heading(f"Par is {par}")).to_be_visible()
    visitor.expect_score(0)
    visitor.page.get_by_role("slider").press("End")
    visitor.expect_score(par)
    visitor.button("Practise this deal").click()
    practice = visitor.game()
    assert (practice["mode"], practice["first_card"]) == ("practice", game["first_card"])

    stranger = visit(site, "/#/leaderboard?date=2026-12-25")
    stranger.link("Watch the game of Ann").click()
    stranger.expect_score(game["score"])
    expect(stranger.link("The result")).to_have_count(0)
    stranger.button("Previous").click()
    stranger.expect_score(game["moves"][-2]["score"])
    stranger.button("Play").click()
    stranger.expect_score(game["score"])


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


def test_a_league_from_founding_to_deleting(site, visit):
    ann, bob = site.sign_up("Ann"), site.sign_up("Bob")
    for player in (ann, bob, site.sign_up("Outsider")):
        player.finish_daily()
    owner = visit(site, "/#/friends", player=ann)
    owner.submit("Name of a new league", MARKUP)
    expect(owner.heading(MARKUP)).to_be_visible()
    code = owner.page.locator(".copyable code").inner_text()

    member = visit(site, "/#/join/wrong", player=bob)
    member.button("Join").click()
    expect(member.page.get_by_role("alert")).to_contain_text("That code is not right")
    member.go(f"/#/join/{code}")
    expect(member.page.get_by_label("Invite code")).to_have_value(code)
    member.button("Join").click()
    expect(member.page.locator("tbody th")).to_have_text(["Ann", "BobYou"])
    expect(member.button("Delete the league")).to_have_count(0)

    owner.submit("Name", "Office")
    expect(owner.heading("Office")).to_be_visible()
    owner.button("Remove Bob").click()
    owner.answer("Remove Bob")
    expect(owner.heading("1 member")).to_be_visible()
    owner.button("Make a new code").click()
    owner.answer("Make a new code")
    expect(owner.page.locator(".copyable code")).not_to_have_text(code)
    owner.button("Delete the league").click()
    owner.answer("Delete the league")
    expect(owner.heading("Leagues")).to_be_visible()
    assert ok(ann.get("/v1/leagues"))["leagues"] == []


def test_an_account_is_named_taken_to_another_device_exported_and_erased(site, visit):
    site.sign_up("Taken")
    laptop = visit(site, "/#/account")
    for name, complaint in (("taken", "That name is taken"), ("x", "That name will not do")):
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
    phone.link("Today").click()
    expect(phone.notices).to_contain_text("You are not signed in")
    expect(phone.button("Play today’s deal")).to_be_visible()

    erased = laptop.api
    laptop.button("Erase my account").click()
    laptop.answer("Erase my account")
    expect(laptop.heading("Pick a name")).to_be_visible()
    refused(erased.get("/v1/players/me"), 401, "unauthorized")


def test_signing_out_shows_the_code_one_last_time(site, visit):
    ann = site.sign_up("Ann")
    visitor = visit(site, "/#/account", player=ann)
    visitor.button("Sign out").click()
    expect(visitor.dialog).to_contain_text(ann.recovery_code)
    visitor.answer("Sign out")
    expect(visitor.heading("Pick a name")).to_be_visible()
    refused(ann.get("/v1/players/me"), 401, "unauthorized")
