from playwright.sync_api import expect


def test_one_tap_starts_todays_deal_and_a_move_survives_a_reload(site, visit):
    visitor = visit(site)
    visitor.button("Play today’s deal").click()
    game = visitor.game()
    assert (game["mode"], game["ranked"]) == ("daily", True)
    expect(visitor.button("Hint")).to_have_count(0)

    move = visitor.api.choose(game)
    visitor.play(move)
    visitor.page.reload()
    visitor.expect_turn_after(move)
    visitor.expect_score(move["preview"]["score"])
