"""Blocking a player."""

from tests.support.client import invalid, ok, refused

BLOCKS = "/v1/players/me/blocks"


def test_a_removed_and_blocked_member_cannot_come_back_until_the_block_is_undone(server):
    owner, member, pest = (server.sign_up() for _ in range(3))
    league = owner.found_league(member, pest)
    ok(owner.delete(f"/v1/leagues/{league['id']}/members/{pest.id}"), 204)
    for blocker in (owner, owner, member):
        ok(blocker.put(f"{BLOCKS}/{pest.id}"), 204)
    assert ok(owner.get(BLOCKS)) == {"blocks": [{"id": pest.id, "name": pest.name}]}
    assert [b["player_id"] for b in ok(owner.get("/v1/players/me/export"))["blocks"]] == [pest.id]
    refused(pest.join(league), 403, "blocked")
    for _ in range(2):
        ok(owner.delete(f"{BLOCKS}/{pest.id}"), 204)
    ok(pest.join(league))  # only the owner's block counts
    pest.erase()
    assert ok(member.get(BLOCKS)) == {"blocks": []}


def test_only_so_many_other_players_can_be_blocked(serve, monkeypatch):
    monkeypatch.setattr("citrusy.features.blocks.blocks.MAX_BLOCKS", 1)
    server = serve()
    ann, bob, cy = (server.sign_up() for _ in range(3))
    invalid(ann.put(f"{BLOCKS}/{ann.id}"), "id")
    refused(ann.put(f"{BLOCKS}/{'0' * 20}"), 404, "not_found")
    ok(ann.put(f"{BLOCKS}/{bob.id}"), 204)
    refused(ann.put(f"{BLOCKS}/{cy.id}"), 409, "limit_reached")
