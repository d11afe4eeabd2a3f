"""`citrusy serve` as its own process, with a client that knows only the public API."""

import pytest

from tests.support.client import places


@pytest.mark.slow
def test_three_players_finish_todays_deal_and_the_board_survives_a_restart(
    serve_process, database_url
):
    server = serve_process(database_url=database_url)
    ann, bob, cy = (server.sign_up(name) for name in ("Ann", "Bob", "Cy"))
    poor, good = ann.finish_daily("worst"), bob.finish_daily("best")
    cy.repeat(cy.start(), good["moves"])
    unfinished = ann.play(ann.start("free"), until_turn=4)

    server.restart()
    board = cy.board()
    assert places(board) == [(1, bob.id), (1, cy.id), (3, ann.id)]
    assert [entry["score"] for entry in board["entries"]] == [good["score"]] * 2 + [poor["score"]]
    assert (board["players"], board["me"]["rank"]) == (3, 1)
    assert ann.game_now(unfinished) == unfinished
    assert server.url.replace("127.0.0.1", "localhost") in server.log
