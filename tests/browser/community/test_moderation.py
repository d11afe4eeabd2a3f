"""Reports, blocks and sanctions, as players meet them."""

import pytest
from playwright.sync_api import expect

from tests.browser.community.crowds import finisher
from tests.browser.visitor import PHONE
from tests.support.client import ok

pytestmark = pytest.mark.slow


def test_a_blocked_name_is_hidden_everywhere_until_the_block_is_undone(site, visit):
    troll, ann = finisher(site, "Troll", 40), finisher(site, "Ann", 30)
    league, challenge = ann.found_league(troll), troll.challenge()
    site.finish(troll, 20, mode="challenge", challenge_id=challenge["id"])
    ann.start("challenge", challenge_id=challenge["id"])
    visitor = visit(site, "/#/leaderboard", player=ann, device=PHONE)
    page = visitor.page

    visitor.link("Troll").click()
    visitor.button("Block").click()
    expect(visitor.heading("Blocked player")).to_be_visible()
    expect(visitor.button("Unblock")).to_be_focused()
    page.go_back()
    expect(page.locator("tbody tr")).to_have_text(["1Blocked player40", "2AnnYou30"])
    for path, landmark in (
        ("", ".hero .figures"),
        (f"league/{league['id']}", ".members"),
        ("friends", ".entries a"),
        (f"challenge/{challenge['id']}", ".challenge tbody"),
    ):
        visitor.go(f"/#/{path}")
        expect(page.locator(landmark).first).to_be_visible()
        assert "Troll" not in page.content(), path

    visitor.link("Account").click()
    visitor.button("Unblock Troll").click()
    expect(visitor.heading("Blocked players")).to_have_count(0)
    visitor.link("Leaderboard").click()
    expect(visitor.row("Troll")).to_be_visible()


def test_a_member_who_is_removed_and_blocked_cannot_rejoin(site, visit):
    ann, troll = site.sign_up("Ann"), site.sign_up("Troll")
    league = ann.found_league(troll)
    owner = visit(site, f"/#/league/{league['id']}", player=ann)
    owner.button("Remove Troll").click()
    owner.page.get_by_label("Block them too").check()
    owner.answer("Remove Troll")
    expect(owner.heading("1 member")).to_be_visible()

    removed = visit(site, f"/#/join/{league['invite_code']}", player=troll)
    removed.button("Join").click()
    expect(removed.notices).to_contain_text("does not let you join")

    ok(site.sign_up().join(league))
    owner.button("Leave the league").click()
    expect(owner.dialog).to_contain_text("whom you have blocked can then join")


def test_a_player_and_a_league_are_reported_to_the_moderators(site, visit):
    troll, ann = finisher(site, "Troll"), site.sign_up("Ann")
    league, moderator = troll.found_league(ann), site.staff("moderator")

    def reasons():
        return sorted(
            report["reason"] for report in ok(moderator.get("/v1/admin/reports"))["reports"]
        )

    guest = visit(site, "/#/leaderboard")
    guest.link("Troll").click()
    guest.button("Report").click()
    guest.page.get_by_label("Cheating").check()
    guest.answer("Report")
    expect(guest.notices).to_contain_text("Your report is with the moderators")
    assert reasons() == ["cheating"]

    member = visit(site, f"/#/league/{league['id']}", player=ann)
    member.button("Report the league").click()
    member.answer("Report")
    expect(member.notices).to_contain_text("Your report is with the moderators")
    assert reasons() == ["cheating", "name"]


def test_a_refused_name_a_locked_name_and_a_voided_game_say_so(site, visit):
    ann, moderator = finisher(site, "Ann"), site.staff("moderator")
    assert moderator.put("/v1/admin/words", {"words": ["rat"]}).is_success
    visitor = visit(site, "/#/account", player=ann)
    visitor.submit("Your name", "Big Rat")
    expect(visitor.page.get_by_role("alert").first).to_contain_text("not allowed here")

    assert moderator.patch(f"/v1/admin/players/{ann.id}", {"name_locked": True}).is_success
    assert moderator.put(f"/v1/admin/games/{ann.game['id']}/void", {"reason": "Scouted"}).is_success
    visitor.page.reload()
    expect(visitor.page.get_by_text("A moderator has locked your name")).to_be_visible()
    expect(visitor.page.get_by_label("Your name")).to_have_count(0)
    visitor.link("Calendar").click()
    expect(visitor.link("Friday 25 December: Voided")).to_be_visible()
    expect(visitor.page.get_by_text("A moderator has voided your result")).to_be_visible()
    expect(visitor.page.locator(".day.played")).to_have_count(0)
