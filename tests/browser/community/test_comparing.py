"""What builds up from day to day: ratings, players' pages, leagues' histories, friends' groves."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.review.looks import check_looks
from tests.browser.visitor import BLANK, PHONE
from tests.features.boards.test_ratings import with_standard

pytestmark = pytest.mark.slow


@pytest.fixture
def office(site):
    """Ann, who gets better, and Jo have played six days, up to Wednesday. It is Thursday."""
    ann, jo = site.sign_up("Ann"), site.sign_up("Jo")
    ann.league = jo.found_league(ann, name="The Office")
    for mine, theirs in [(20, 30), (20, 30), (30, 30), (40, 30), (40, 30), (30, 40)]:
        with_standard(site, 30)
        site.finish(ann, mine)
        site.finish(jo, theirs)
        site.end_day()
    with_standard(site, 30)
    return ann, jo


def test_boards_open_by_rating_and_lead_to_players_pages(site, visit, office):
    ann, _ = office
    visitor = visit(site, "/#/leaderboard?span=all", player=ann, device=PHONE)
    page = visitor.page
    expect(page.locator("tbody tr")).to_have_text(["1Jo650.0", "2AnnYou648.6"])
    expect(page.get_by_text("A rating is how well you play")).to_be_visible()
    visitor.link("By total").click()
    expect(page.locator("tbody tr")).to_have_text(["1Jo6190", "2AnnYou6180"])

    visitor.link("Jo").click()
    expect(page.locator(".duel")).to_have_text("You 2 – 3 Jo")
    expect(page.locator(".figures")).to_have_text("Rating50.0Streak6Played6Best40")
    expect(page.locator(".points-plot circle")).to_have_count(6)
    check_looks(visitor, "player")
    visitor.link("Calendar").click()
    colours = [
        re.compile(fruit) for fruit in ("lime", "lime", "lemon", "orange", "orange", "lemon")
    ]
    expect(page.locator(".day.played")).to_have_class(colours)
    visitor.link("Your page and progress").click()
    expect(page.locator("main")).to_contain_text("getting better. Your last 3 games average 56.7")
    expect(visitor.button("Block")).to_have_count(0)


def test_home_the_result_and_the_league_tell_how_one_stands_among_friends(site, visit, office):
    ann, jo = office
    theirs = site.finish(jo, 30)
    visitor = visit(site, player=ann, device=PHONE)
    page = visitor.page
    expect(page.locator(".yesterday li")).to_have_text("2nd of 2 in The Office; Jo won")
    expect(page.locator(".standings, .still-life")).to_have_count(0)
    check_looks(visitor, "home-leagues")

    mine = site.finish(ann, 40)
    visitor.go(f"/#/game/{mine['id']}")
    verdict = page.locator(".verdict")
    expect(verdict).to_contain_text("10 above the day’s standard of 30 · 60 rating points")
    expect(verdict.locator(".figures")).to_have_text("Streak7Month’s rating (+1.4)50.0Rank1 of 2")
    expect(verdict).not_to_contain_text("Par")
    check_looks(visitor, "result-leagues")

    visitor.link("1st of 2 in The Office").click()
    expect(page.locator(".days tbody tr")).to_have_text(["Jo30303030304030", "Ann20203040403040"])
    expect(page.locator(".winners li")).to_have_text("21 Dec – 27 DecJo47.5")
    check_looks(visitor, "league-history")

    visitor.link("Watch the game of Jo").click()
    expect(visitor.heading("You and Jo")).to_be_visible()
    scores = page.locator(".comparison [data-score]")
    expect(scores).to_have_text(["40", "30"])
    visitor.button("Previous").click()
    expect(scores).to_have_text([str(game["moves"][-2]["score"]) for game in (mine, theirs)])
    for grove in page.locator(".comparison .grove-view").all():
        expect(grove).to_be_in_viewport(ratio=1)
    check_looks(visitor, "comparison")


def test_a_streak_that_has_ended_is_told_once(site, visit):
    ann = site.sign_up("Ann")
    for _ in range(2):
        site.finish(ann, 30)
        site.end_day()
    site.end_day()
    visitor = visit(site, player=ann)
    expect(visitor.page.locator(".lead")).to_contain_text("Your streak ended at 2 days")
    visitor.go(BLANK)
    visitor.go("/")
    expect(visitor.page.locator(".lead")).to_contain_text("Nine cards")
