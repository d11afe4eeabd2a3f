"""The OpenAPI document, and /docs."""

import re

import pytest

from citrusy.asgi import Settings, create_app

ERROR_CODES = """
    malformed_json invalid_cursor unauthorized forbidden banned still_secret hint_not_allowed
    not_found method_not_allowed card_already_played game_finished stale_turn game_not_finished
    name_taken contest_closed league_full limit_reached too_large invalid_request invalid_code
    card_not_in_hand no_overlap covers_squirrel too_many_clashes squirrel_required
    squirrel_not_needed rate_limited unavailable internal_error unsupported_rules
    already_played identity_taken invalid_identity idempotency_key_reused name_locked
    name_not_allowed sign_up_closed blocked already_handled
"""


@pytest.fixture(scope="module")
def document():
    return create_app(Settings()).openapi()


def operations(document):
    return [operation for path in document["paths"].values() for operation in path.values()]


def fields_of_answers(document):
    """The name and schema of each field of each schema that an answer can hold."""
    schemas, seen = document["components"]["schemas"], set()
    waiting = [operation["responses"] for operation in operations(document)]
    while waiting:
        for name in set(re.findall(r"#/components/schemas/([\w-]+)", str(waiting.pop()))) - seen:
            seen.add(name)
            waiting.append(schemas[name])
    assert {"Game", "Event", "Leaderboard", "Problem"} <= seen
    return [(name, *field) for name in seen for field in schemas[name]["properties"].items()]


def test_operation_ids_are_readable_and_unique(document):
    ids = [operation["operationId"] for operation in operations(document)]
    assert len(set(ids)) == len(ids)
    assert [id_ for id_ in ids if not re.fullmatch(r"[a-z]+(_[a-z]+){1,3}", id_)] == []


def test_errors_are_described_as_problems(document):
    for path, methods in document["paths"].items():
        for operation in methods.values():
            errors = [a for status, a in operation["responses"].items() if status[0] not in "23"]
            assert errors or not path.startswith("/v1")
            assert all(list(error["content"]) == ["application/problem+json"] for error in errors)
    code = document["components"]["schemas"]["Problem"]["properties"]["code"]
    assert set(re.findall(r"`(\w+)`", code["description"])) == set(ERROR_CODES.split())


def test_sets_that_may_grow_are_plain_strings_in_answers(document):
    for owner, name, schema in fields_of_answers(document):
        if name in ("code", "mode", "variant", "type", "kind"):
            assert schema["type"] == "string", (owner, name)
            assert not {"enum", "const"} & set(schema), (owner, name)


def test_a_name_has_one_meaning(document):
    for owner, name, schema in fields_of_answers(document):
        assert re.fullmatch(r"[a-z]+(_[a-z]+)*", name)
        if name in ("score", "players") and owner not in (
            "FoundPlayers",
            "Win",
        ):  # as lists are named
            assert schema.get("anyOf", [schema])[0]["type"] == "integer", (owner, name)


def test_a_field_of_an_answer_is_always_there(document):
    schemas = document["components"]["schemas"]
    fields = fields_of_answers(document)
    assert [(o, name) for o, name, _ in fields if name not in schemas[o].get("required", [])] == []


def fields(document):
    for owner, schema in document["components"]["schemas"].items():
        for name, field in schema.get("properties", {}).items():
            yield f"{owner}.{name}", field


def nodes(tree):
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(branch)


def test_nothing_is_a_union_or_a_tuple_which_generators_get_wrong(document):
    for node in nodes(document):
        assert not {"oneOf", "allOf", "prefixItems"} & set(node), node
        assert len([form for form in node.get("anyOf", []) if form != {"type": "null"}]) <= 1, node


def test_an_enum_tells_its_default_in_words_since_dart_does_not_compile_one(document):
    for name, field in fields(document):
        is_enum = any("enum" in node or "const" in node for node in nodes(field))
        assert not (is_enum and "default" in field), name
    assert dict(fields(document))["NewGame.mode"]["description"].endswith("By default `free`.")


def test_no_two_schemas_have_one_name(document):
    """FastAPI would tell them apart by their modules' paths, or as `-Input` and `-Output`."""
    assert [name for name in document["components"]["schemas"] if not name.isalnum()] == []


def test_a_time_is_a_moment_or_a_deadline_wherever_its_name_stands(document):
    forms = {}
    for name, field in fields(document):
        for time in (node for node in nodes(field) if node.get("format") == "date-time"):
            assert "examples" in time, f"{name} needs a type from citrusy.core.times"
            assert forms.setdefault(name.split(".")[1], time["examples"]) == time["examples"], name
    assert forms["closes_at"] != forms["finished_at"]


def test_trying_a_route_in_the_docs_names_nothing_string(document):
    """Without an example, /docs offers "string" for each text in a body."""
    for operation in operations(document):
        for name in re.findall(r"schemas/(\w+)", str(operation.get("requestBody"))):
            schema = document["components"]["schemas"][name]
            if "name" in schema["properties"]:
                assert set(schema["examples"][0]) <= set(schema["properties"]), name


def test_the_docs_example_signs_up_any_number_of_players(serve, document):
    server = serve()
    [example] = document["components"]["schemas"]["PlayerDetails"]["examples"]
    names = {server.nobody.post("/v1/players", example).json()["name"] for _ in range(2)}
    assert len(names - {"string"}) == 2


def test_the_docs_load_nothing_from_elsewhere(serve):
    http = serve().http
    links = re.findall(r'(?:src|href)="([^"]+)"', http.get("/docs").text)
    assert len(links) >= 2
    for link in links:
        assert re.match(r"/\w|data:", link)
        assert link.startswith("data:") or http.get(link).is_success


def test_every_field_that_a_frontend_reads_has_its_own_description(document):
    for_players = {path: each for path, each in document["paths"].items() if "/admin" not in path}
    fields = fields_of_answers(document | {"paths": for_players})
    assert [(owner, name) for owner, name, field in fields if not field.get("description")] == []
