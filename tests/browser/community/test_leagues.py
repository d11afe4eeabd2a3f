"""Leagues: founding, joining, leaving, and a page that stays open."""

import pytest
from playwright.sync_api import expect

from tests.browser.community.crowds import MARKUP, finisher
from tests.browser.visitor import PHONE
from tests.support.client import ok, refused

pytestmark = pytest.mark.slow


def test_a_league_from_founding_to_deleting(site, visit):
    ann, bob, _ = (finisher(site, name) for name in ("Ann", "Bob", "Outsider"))
    owner = visit(site, "/#/friends", player=ann)
    owner.submit("Name of a new league", "x")
    expect(owner.page.get_by_role("alert").first).to_contain_text("Use 2 to 40 characters")
    owner.submit("Name of a new league", MARKUP)
    expect(owner.heading(MARKUP)).to_be_visible()
    code = owner.page.locator(".copyable code").inner_text()

    member = visit(
        site, f"/#/join/{code}", player=bob, permissions=["clipboard-read", "clipboard-write"]
    )
    expect(member.heading(MARKUP)).to_be_visible()
    member.button("Join").click()
    expect(member.page.locator(".standings tbody th")).to_have_text(["Ann", "BobYou"])
    expect(member.button("Delete the league")).to_have_count(0)
    owner.page.get_by_label("Name", exact=True).fill("Office")
    expect(owner.page.locator(".members bdi")).to_have_text(["Ann", "Bob"])
    owner.page.keyboard.press("Enter")  # what was being typed outlasts the update
    expect(member.heading("Office")).to_be_visible()

    owner.button("Make a new code").click()
    owner.answer("Make a new code")
    expect(owner.page.locator(".copyable code")).not_to_have_text(code)
    member.button("Invite").click()
    expect(member.notices).to_contain_text("Copied")
    invitation = member.page.evaluate("navigator.clipboard.readText()")
    assert invitation.endswith(owner.page.locator(".copyable code").inner_text())

    owner.button("Remove Bob").click()
    owner.answer("Remove Bob")
    expect(owner.heading("1 member")).to_be_visible()
    expect(member.heading("You are not in this league")).to_be_visible()
    member.go(f"/#/join/{code}")
    expect(member.heading("This invitation does not work")).to_be_visible()
    member.submit("Invite code", code)
    expect(member.page.get_by_role("alert")).to_contain_text("That code is not right")
    member.submit("Invite code", invitation.replace("\n", " "))
    expect(member.heading("2 members")).to_be_visible()

    owner.button("Delete the league").click()
    owner.answer("Delete the league")
    expect(owner.heading("Leagues")).to_be_visible()
    assert ok(ann.get("/v1/leagues"))["leagues"] == []


def test_a_newcomer_joins_by_name_and_leaving_says_what_follows(site, visit):
    ann = site.sign_up("Ann")
    league = ann.found_league()
    newcomer = visit(site, f"/#/join/{league['invite_code']}", device=PHONE)
    expect(newcomer.heading("The Grove")).to_be_visible()
    newcomer.submit("Your name", "ann")
    expect(newcomer.page.get_by_role("alert")).to_contain_text("That name is taken")
    newcomer.submit("Your name", "Žofie")
    expect(newcomer.page.locator(".members bdi")).to_have_text(["Ann", "Žofie"])

    owner = visit(site, f"/#/join/{league['invite_code']}", player=ann)
    owner.link("Open the league").click()
    owner.button("Leave the league").click()
    expect(owner.dialog).to_contain_text("Žofie becomes its owner")
    owner.answer("Leave the league")
    expect(owner.heading("Leagues")).to_be_visible()

    expect(newcomer.button("Delete the league")).to_be_visible()
    newcomer.button("Leave the league").click()
    expect(newcomer.dialog).to_contain_text("the league ends when you leave")
    expect(newcomer.dialog).not_to_contain_text("way back")
    newcomer.answer("Leave the league")
    expect(newcomer.heading("Leagues")).to_be_visible()
    refused(ann.join(league), 422, "invalid_code")
