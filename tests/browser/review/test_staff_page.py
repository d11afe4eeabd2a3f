"""The staff page, worked as a support person would work it."""

import json
import re

import pytest
from playwright.sync_api import expect

from citrusy.features.foresight.statements import add_evidence
from citrusy.solver.draws import METHOD
from tests.browser.review.looks import check_looks
from tests.browser.visitor import PHONE
from tests.support.built import static
from tests.support.client import ok, refused
from tests.support.commands import succeeds
from tests.support.opened import with_database
from tests.support.system import eventually

pytestmark = pytest.mark.slow

MARKUP_NAME = "<img src=x onerror=a()>"
MARKUP_REASON = '"><script>alert(1)</script><img src=x> &amp; {name}'


def signed_in(visit, site, member, path="/admin", **options):
    desk = visit(site, path, **options)
    desk.submit("Staff key", member.token)
    expect(desk.button("Sign out")).to_be_visible()
    return desk


def report(reporter, kind, id_, reason):
    ok(reporter.post(f"/v1/{kind}/{id_}/reports", {"reason": reason}), 201)


def case(desk, subject, reason):
    about = desk.page.locator(".case").filter(has=desk.heading(subject))
    return about.filter(has=desk.page.get_by_text(reason, exact=True))


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def decide(desk, answer, reason):
    desk.dialog.get_by_label("Reason, for the log").fill(reason)
    desk.answer(answer)


def open_section(desk, name):
    desk.link(name).click()
    expect(desk.heading(name)).to_be_visible()


def file_of(member, player):
    return ok(member.get(f"/v1/admin/players/{player.id}"))


def test_it_is_served_as_strictly_as_the_game_which_loads_none_of_it(site):
    game, staff = site.http.get("/"), site.http.get("/admin")
    assert staff.headers["content-security-policy"] == game.headers["content-security-policy"]
    assert "/v1/admin/" in site.http.get(static("staff.js")).text
    assert "/v1/admin/" not in site.http.get(static("game.js")).text
    assert "staff" not in game.text + site.http.get(static("service-worker.js")).text


def test_the_key_lasts_only_for_the_tab_and_goes_only_to_the_admin_api(serve, visit):
    site = serve(root_path="/play")
    member = site.staff("moderator")
    desk = visit(site, "/play/admin")
    page, requests = desk.page, []
    page.on("request", lambda request: requests.append(request))

    desk.submit("Staff key", site.sign_up().token)
    expect(page.get_by_role("alert")).to_contain_text("not a staff key")
    desk.submit("Staff key", f" “{member.token}”\u200b")
    expect(page.get_by_text("No report is open.")).to_be_visible()
    page.reload()
    expect(desk.heading("Reports")).to_be_visible()
    assert page.url == f"{site.url}/play/admin"

    assert member.token not in json.dumps(page.context.storage_state()) + page.content()
    assert not [request for request in requests if member.token in request.url]
    with_key = [r.url for r in requests if member.token in r.headers.get("citrusy-token", "")]
    assert {url.partition("/v1/admin/")[0] for url in with_key} == {f"{site.url}/play"}
    expect(desk.another_tab().heading("Sign in")).to_be_visible()

    desk.button("Sign out").click()
    expect(desk.heading("Sign in")).to_be_visible()
    assert page.evaluate("sessionStorage.length") == 0

    desk.submit("Staff key", member.token)
    expect(page.get_by_text("No report is open.")).to_be_visible()
    succeeds(site, "staff", "remove", member.name)
    desk.link("Stats").click()
    expect(desk.heading("Sign in")).to_be_visible()
    expect(desk.notices).to_contain_text("Your key no longer works")
    assert page.evaluate("sessionStorage.length") == 0


def test_reports_are_handled_on_a_phone_and_hostile_words_stay_text(site, visit):
    admin = site.staff("admin", "<b>Boss</b>")
    rude, cheat, ann, bob = map(site.sign_up, (MARKUP_NAME, "W" * 24, "Ann", "Bob"))
    league = rude.found_league(ann, bob, name="<svg onload=a()>")
    for reporter in (ann, bob):
        report(reporter, "players", rude.id, "name")
    report(ann, "players", cheat.id, "cheating")
    report(bob, "players", cheat.id, "other")
    report(rude, "players", ann.id, "other")
    report(ann, "leagues", league["id"], "name")
    report(bob, "leagues", league["id"], "other")
    desk = signed_in(visit, site, admin, device=PHONE)
    page = desk.page

    def expect_only_text(*texts):
        for text in texts:
            expect(page.locator("body")).to_contain_text(text)
        expect(page.locator("body :is(img, script, b, [onload])")).to_have_count(0)

    expect_only_text(MARKUP_NAME, league["name"], admin.name, "7 open reports")
    check_looks(desk, "staff-phone-reports")

    press(case(desk, MARKUP_NAME, "Bad name"), "Rename")
    expect_only_text(f"Rename {MARKUP_NAME}?")
    expect(page.locator("dialog.opening")).to_have_count(0)
    desk.submit("New name", "Ann")
    expect(desk.dialog.get_by_role("alert")).to_contain_text("This name is taken")
    check_looks(desk, "staff-phone-rename")
    desk.dialog.get_by_label("New name").fill("Polite")
    decide(desk, "Rename", MARKUP_REASON)
    expect(case(desk, MARKUP_NAME, "Bad name")).to_contain_text("Renamed.")
    refused(rude.patch("/v1/players/me", {"name": "Rude"}), 403, "name_locked")

    press(case(desk, cheat.name, "Cheating"), "Ban")
    desk.answer("Ban")
    expect(case(desk, cheat.name, "Something else")).to_contain_text("Banned.")
    assert file_of(admin, cheat)["banned"]

    case(desk, "Ann", "Something else").get_by_role("button", name="Dismiss").press("Enter")
    expect(page.get_by_text("Dismissed.")).to_be_focused()
    press(case(desk, league["name"], "Bad name"), "End the league")
    desk.answer("End the league")
    expect(page.get_by_text("No report is open.")).to_be_visible()
    assert ok(admin.get("/v1/admin/reports"))["reports"] == []
    refused(ann.get(f"/v1/leagues/{league['id']}"), 404, "not_found")

    open_section(desk, "Log")
    expect_only_text(f"Renamed from “{MARKUP_NAME}”", MARKUP_REASON, league["name"])
    check_looks(desk, "staff-phone-log")
    desk.link("Polite").first.click()
    expect(desk.button("Unlock the name")).to_be_visible()
    expect_only_text(MARKUP_NAME, MARKUP_REASON)
    check_looks(desk, "staff-phone-player")


def test_each_role_is_offered_only_what_it_may_do(site, visit):
    backend, moderator, admin = map(site.staff, ("backend", "moderator", "admin"))
    body = {"external_id": "<i>42</i>", "name": "Clementine"}
    player = ok(backend.post("/v1/admin/tokens", body), 201)["player"]
    desk = signed_in(visit, site, backend)
    page = desk.page
    sections, offered = page.locator("#staff-bar nav a"), page.locator(".page > .actions > *")
    expect(sections).to_have_text(["Players"])

    page.get_by_role("textbox").fill(body["external_id"])
    page.keyboard.press("Enter")
    desk.link("Clementine").click()
    expect(offered).to_have_text(["Download their data", "Erase the account"])
    expect(page.get_by_text("Your user <i>42</i>")).to_be_visible()
    desk.button("Download their data").click()
    desk.dialog.get_by_label("I have made sure").check()
    with page.expect_download() as download:
        decide(desk, "Download", "Asked by e-mail")
    assert json.loads(download.value.path().read_bytes())["player"]["id"] == player["id"]

    desk.button("Sign out").click()
    desk.submit("Staff key", moderator.token)
    expect(offered).to_have_text(["Rename", "Lock the name", "Ban"])
    expect(sections).to_have_text(["Reports", "Players", "Day’s review", "Stats", "Word list"])
    desk.go("/admin#/log")
    expect(desk.heading("Not for your role")).to_be_visible()
    page.go_back()

    desk.button("Sign out").click()
    desk.submit("Staff key", admin.token)
    desk.button("New recovery code").click()
    desk.dialog.get_by_label("I have made sure").check()
    desk.dialog.get_by_label("Reason, for the log").fill("Clementine lost her phone")
    press(desk.dialog, "Make the code")
    code = desk.dialog.locator("code").inner_text()
    assert ok(site.nobody.post("/v1/tokens", {"recovery_code": code}), 201)["token"]
    expect(page.locator("dialog.opening")).to_have_count(0)
    page.mouse.click(2, 2)
    page.keyboard.press("Escape")
    desk.answer("Done")

    desk.button("Erase the account").click()
    desk.dialog.get_by_label("I have made sure").check()
    decide(desk, "Erase", "Asked by e-mail")
    expect(desk.heading("Players")).to_be_visible()
    open_section(desk, "Log")
    expect(page.get_by_role("row").nth(1)).to_contain_text("Erased the account")
    expect(page.locator("main")).not_to_contain_text("Clementine")


def play_suspiciously(site, player):
    """Today's game, stored as weighed already: finding a deal with such evidence takes long."""
    player.game = site.finish(player, 40)

    async def store(db):
        async with db.write() as tx:
            await add_evidence(tx, METHOD, {player.game["id"]: 60.0})

    with_database(site.database_url, store)
    site.end_day()


def test_a_flag_is_explained_and_a_result_voided_and_restored(serve, visit):
    site = serve(weighed_players=1)
    moderator, ann = site.staff("moderator"), site.sign_up("Ann")
    site.finishers(30)
    for _ in range(3):
        play_suspiciously(site, ann)
    eventually(lambda: file_of(moderator, ann)["foresight"]["flagged"])
    desk = signed_in(visit, site, moderator, color_scheme="dark")
    page = desk.page

    flag = case(desk, "Ann", "Foresight flag")
    expect(flag).to_contain_text("it is not proof")
    limit = flag.locator("path.limit").bounding_box()
    dots = [dot.bounding_box() for dot in flag.locator(".series-0 .dot").all()]
    above = [dot["y"] + dot["height"] / 2 <= limit["y"] + limit["height"] / 2 for dot in dots]
    assert above == [False, False, True]
    check_looks(desk, "staff-flag")

    press(flag, "Dismiss")
    expect(flag).to_contain_text("Dismissed.")
    flag.get_by_role("link", name="Ann").click()
    expect(page.locator(".evidence")).to_contain_text("The total has passed the line")

    open_section(desk, "Stats")
    hints = page.get_by_role("img", name="Return rates by day").locator(".series-0 title")
    expect(hints).to_have_text([re.compile(f"Next day: {rate}%") for rate in (50, 100, 0)])
    check_looks(desk, "staff-stats")

    open_section(desk, "Day’s review")
    desk.link("Previous").click()
    row = page.get_by_role("row").filter(has_text="Ann")
    expect(row).to_contain_text("in 3 games")
    check_looks(desk, "staff-review")
    press(row, "Void")
    decide(desk, "Void", "Knew the pile")
    expect(row).to_have_count(0)
    assert ann.game_now(ann.game)["voided"]

    open_section(desk, "Players")
    page.keyboard.type("an\n")
    desk.link("Ann").click()
    expect(page.get_by_text("Knew the pile", exact=True)).to_be_visible()
    check_looks(desk, "staff-player")
    desk.button("Restore").click()
    decide(desk, "Restore", "A mistake")
    expect(desk.button("Void").first).to_be_focused()
    assert ann.board("yesterday")["me"]["rank"] == 1


def test_a_pasted_word_list_is_saved_and_never_undoes_a_colleagues_unasked(site, visit):
    moderator = site.staff("moderator")
    desk = signed_in(visit, site, moderator, "/admin#/words")
    page, area = desk.page, desk.page.get_by_role("textbox")

    area.fill(f"rat\n\n{'x' * 65}")
    desk.button("Save the list").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Line 3: “x+” is longer than"))
    area.fill(" rat \r\n\r\nrat\r\n</textarea>\r\n")
    desk.button("Save the list").click()
    expect(page.get_by_text("Saved 2 words.")).to_be_visible()
    expect(area).to_have_value("rat\n</textarea>")
    refused(site.nobody.post("/v1/players", {"name": "Big RAT"}), 422, "name_not_allowed")
    check_looks(desk, "staff-words")

    ok(site.staff("moderator").put("/v1/admin/words", {"words": ["toad"]}))
    desk.button("Save the list").click()
    desk.answer("Cancel")
    assert ok(moderator.get("/v1/admin/words"))["words"] == ["toad"]


def test_saving_shows_names_in_use_and_emptying_or_leaving_asks(site, visit):
    site.sign_up("BigRat").found_league(name="Toad Hall")
    desk = signed_in(visit, site, site.staff("moderator"), "/admin#/words")
    page, area = desk.page, desk.page.get_by_role("textbox")
    area.fill("rat\ttoad")
    page.once("dialog", lambda question: question.dismiss())
    with page.expect_event("dialog"):
        desk.link("Stats").click()
    expect(page).to_have_url(re.compile("#/words$"))
    desk.button("Save the list").click()
    expect(page.locator("tbody bdi")).to_have_text(["Toad Hall", "BigRat"])

    area.fill("")
    desk.button("Save the list").click()
    desk.answer("Empty it")
    expect(page.get_by_text("Saved 0 words.")).to_be_visible()
    open_section(desk, "Stats")


def test_a_large_case_is_one_card_and_a_colleagues_work_is_left_alone(site, visit):
    mia, max_ = site.staff("admin", "Mia"), site.staff("moderator", "Max")
    rude, *others = map(site.sign_up, ("Rude", "Loud", "Cross", "Odd"))
    for _ in range(130):
        report(reporter := site.sign_up(), "players", rude.id, "name")
    for player in others:
        report(reporter, "players", player.id, "name")
    ok(rude.patch("/v1/players/me", {"name": "Innocent"}))
    desk, colleague = signed_in(visit, site, mia), signed_in(visit, site, max_)
    card = case(desk, "Innocent", "Bad name")
    expect(card).to_contain_text(re.compile("under the name Rude.*and 127 others"))

    press(card, "Ban")
    expect(desk.page.locator("dialog:not(.opening)")).to_be_visible()
    desk.page.context.set_offline(True)
    press(desk.dialog, "Ban")
    expect(desk.notices).to_contain_text("You are offline")
    desk.answer("Cancel")
    desk.page.context.set_offline(False)
    expect(desk.notices).to_be_empty()
    assert not file_of(mia, rude)["banned"]
    press(card, "Ban")
    desk.answer("Ban")
    expect(desk.page.get_by_text("3 open reports")).to_be_visible()

    case(desk, "Loud", "Bad name").get_by_role("textbox").fill("Only loud")
    press(case(desk, "Loud", "Bad name"), "Dismiss")
    press(case(desk, "Cross", "Bad name"), "Rename")
    desk.dialog.get_by_label("New name").click()
    desk.page.keyboard.type("Nice Name")
    desk.answer("Rename")
    expect(desk.page.get_by_text("1 open report,")).to_be_visible()
    assert "Only loud" in str(ok(mia.get("/v1/admin/log")))

    press(case(colleague, "Loud", "Bad name"), "Dismiss")
    press(case(colleague, "Cross", "Bad name"), "Rename")
    colleague.answer("Rename")
    expect(colleague.page.get_by_text("Mia has already handled this")).to_have_count(2)
    assert file_of(mia, others[1])["name"] == "Nice Name"


def test_an_abandoned_game_is_opened_from_its_players_page(site, visit):
    ann = site.sign_up("Ann")
    ann.play(ann.start(), until_turn=3)
    site.end_day()
    desk = signed_in(visit, site, site.staff("moderator"), f"/admin#/players/{ann.id}")
    expect(desk.page.get_by_role("row").nth(1)).to_contain_text("Not rankedUnfinished, at turn 3")
    desk.link("Dec 25, 2026").click()
    expect(desk.page.get_by_text("Ann: left at turn 3.")).to_be_visible()
    expect(desk.page.locator("tbody tr")).to_have_count(2)
    check_looks(desk, "staff-game")
