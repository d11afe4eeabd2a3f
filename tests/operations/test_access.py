"""Who may call what: every route, as everyone."""

from fastapi.routing import iter_route_contexts

from tests.operations.scene import ROLES, Route, Scene, routes
from tests.support.authenticator import SITE
from tests.support.built import static

# The owner goes last, since what they do may be the end of the thing.
CALLERS = ("forger", "nobody", "banned", "stranger", "member", "owner")

TABLE = """
                           forger nobody       banned stranger     member       owner
get_about                  401    200          banned 200          200          200
get_current_edition        401    200          banned 200          200          200
get_edition                401    200          banned 200          200          200

start_game                 401    201          banned 201          201          201
list_games                 401    401          banned 200          200          200
get_game                   401    404          banned 404          404          200
list_legal_moves           401    404          banned 404          404          200
place_card                 401    404          banned 404          404          200
preview_move               401    404          banned 404          404          200
list_positions             401    404          banned 404          404          200
get_hint                   401    404          banned 404          404          200
get_replay                 401    404          banned 404          404          game_not_finished
get_analysis               401    404          banned 404          404          game_not_finished

list_days                  401    200          banned 200          200          200
get_day                    401    200          banned 200          200          200
get_day_record             401    200          banned 200          200          200
get_day_par                401    unavailable  banned unavailable  unavailable  unavailable
create_challenge           401    401          banned 201          201          201
list_challenges            401    401          banned 200          200          200
get_challenge              401    200          banned 200          200          200
get_challenge_par          401    still_secret banned still_secret still_secret still_secret

get_leaderboard            401    200          banned 200          200          200
get_leaderboard?league     401    404          banned 404          200          200
get_distribution           401    200          banned 200          200          200
get_distribution?league    401    404          banned 404          200          200
watch_leaderboard          401    200          banned 200          200          200
get_challenge_leaderboard          401 200     banned 200          200          200
get_challenge_leaderboard?league   401 404     banned 404          200          200
get_challenge_distribution         401 200     banned 200          200          200
get_challenge_distribution?league  401 404     banned 404          200          200
watch_challenge_leaderboard        401 200     banned 200          200          200

sign_up                    201    201          banned 201          201          201
sign_in                    201    201          banned 201          201          201
get_player                 401    200          banned 200          200          200
list_player_results        401    200          banned 200          200          200
get_standings              401    401          banned 200          200          200
get_me                     401    401          banned 200          200          200
update_me                  401    401          banned 200          200          200
replace_recovery_code      401    401          banned 200          200          200
export_me                  401    401          200    200          200          200
sign_out                   401    401          204    204          204          204
erase_me                   401    401          204    204          204          204
check_recovery_code        401    401          200    200          200          200
report_player              401    401          banned 201          201          201
list_blocks                401    401          banned 200          200          200
block_player               401    401          banned 204          204          204
unblock_player             401    401          banned 204          204          204

list_identities            401    401          banned 200          200          200
link_identity              401    401          banned invalid_identity invalid_identity 201
unlink_identity            401    401          banned 404          404          204
get_passkey_creation_options       401 401     banned 200          200          200
get_passkey_request_options        401 200     banned 200          200          200

preview_league             401    200          banned 200          200          200
report_league              401    401          banned 404          201          201
create_league              401    401          banned 201          201          201
list_leagues               401    401          banned 200          200          200
join_league                401    401          banned 200          200          200
get_league                 401    401          banned 404          200          200
list_league_results        401    401          banned 404          200          200
list_league_winners        401    401          banned 404          200          200
update_league              401    401          banned 404          forbidden    200
replace_invite_code        401    401          banned 404          forbidden    200
delete_league              401    401          banned 404          forbidden    204
remove_member              401    401          banned 404          204          404

get_health                 200    200          200    200          200          200
get_readiness              200    200          200    200          200          200
get_metrics                401    401          401    401          401          401
"""

STAFF_TABLE = """
                      moderator backend   admin
get_staff_member      200       200       200
search_players        200       200       200
get_player_file       200       200       200
update_player         200       forbidden 200
ban_player            200       forbidden 200
unban_player          204       forbidden 204
get_any_game          still_secret forbidden still_secret
void_game             200       forbidden 200
unvoid_game           204       forbidden 204
rename_league         200       forbidden 200
end_league            204       forbidden 204
list_reports          200       forbidden 200
close_report          200       forbidden 200
list_words            200       forbidden 200
replace_words         200       forbidden 200
list_word_matches     200       forbidden 200
review_day            200       forbidden 200
get_site_stats        200       forbidden 200
sign_in_external_user forbidden 201       201
export_player         forbidden 200       200
erase_player          forbidden 204       204
issue_recovery_code   forbidden forbidden 200
list_actions          forbidden forbidden 200
"""

EXPECTED, STAFF_EXPECTED = (
    {row[0]: row[1:] for row in map(str.split, table.splitlines()[2:]) if row}
    for table in (TABLE, STAFF_TABLE)
)

PAGES = {
    "/": "/",
    "/c/{challenge_id}": "/c/any",
    "/admin": "/admin",
    "/static/manifest.webmanifest": "/static/manifest.webmanifest",
    "/static/{name:path}": static("icon.svg"),
    "/docs": "/docs",
    "/docs/oauth2-redirect": "/docs/oauth2-redirect",
    "/openapi.json": "/openapi.json",
    "/static-offline-docs": "/static-offline-docs/swagger-ui.css",
}
"""Beside the API, and the same for everyone: each pattern, with a path that it serves."""


def outcome(scene, caller, route, **params):
    """The status or, where that says too little, the problem's code."""
    client = getattr(scene, caller)
    headers = {"Authorization": f"Bearer {client.token}"} if client.token else {}
    request = {"json": scene.body(route), "headers": headers, "params": params}
    with client.http.stream(route.method, scene.path(route), **request) as answer:
        if answer.is_success or answer.status_code in (401, 404):
            return str(answer.status_code)
        answer.read()
        return answer.json()["code"]


def test_no_route_is_missing_from_the_table(serve):
    server = serve()
    documented = routes(server)
    assert {name.partition("?")[0] for name in EXPECTED | STAFF_EXPECTED} == set(documented)
    assert {name for name in documented if documented[name].is_for_staff} == set(STAFF_EXPECTED)
    served = {route.path for route in iter_route_contexts(server.app.routes)}
    assert served == {route.path for route in documented.values()} | set(PAGES)


def test_every_route_as_everyone(serve_here):
    server = serve_here(public_url=SITE)
    server.clock.advance(days=1)
    scene, found = Scene(server), {}
    by_name = routes(server)
    for row in EXPECTED:
        name, _, in_league = row.partition("?")
        route = by_name[name]
        params = {"league": scene.league["id"]} if in_league else {}
        as_staff = outcome(scene, "admin", route, **params)  # a staff key is no player's token
        found[row] = [outcome(scene, caller, route, **params) for caller in CALLERS]
        assert as_staff == found[row][0], row
        if route.method != "GET":
            scene = Scene(server)
    assert found == EXPECTED
    for path in PAGES.values():
        assert {outcome(scene, caller, Route("GET", path)) for caller in CALLERS} == {"200"}


def test_every_admin_route_as_everyone(server):
    server.clock.advance(days=1)
    scene, found = Scene(server), {}
    for name, route in routes(server).items():
        if route.is_for_staff:
            assert {outcome(scene, caller, route) for caller in CALLERS} == {"401"}, name
            found[name] = []
            for role in ROLES:
                found[name].append(outcome(scene, role, route))
                if route.method != "GET" and found[name][-1] != "forbidden":
                    scene = Scene(server)
    assert found == STAFF_EXPECTED


def test_only_the_owner_removes_someone_else(server):
    scene = Scene(server)
    members = f"/v1/leagues/{scene.league['id']}/members"
    assert outcome(scene, "member", Route("DELETE", f"{members}/{scene.owner.id}")) == "forbidden"
    assert outcome(scene, "owner", Route("DELETE", f"{members}/{scene.member.id}")) == "204"
