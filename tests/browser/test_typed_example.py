"""The example in docs/clients.md."""

import json
import shutil
import subprocess

import pytest

from tests.browser.visitor import FRONTEND, node_module
from tests.support.system import program


def test_the_docs_show_the_example_as_it_is():
    example = (FRONTEND / "example/play.ts").read_text("utf-8")
    assert f"```ts\n{example}```" in (FRONTEND.parent / "docs/clients.md").read_text("utf-8")


@pytest.mark.slow
def test_a_client_generated_from_a_running_server_compiles_and_plays_a_game(site, tmp_path):
    def node(*arguments):
        done = subprocess.run(
            [program("node"), *arguments], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    generator = node_module("openapi-typescript/bin/cli.js")
    (tmp_path / "node_modules").symlink_to(FRONTEND / "node_modules")
    (tmp_path / "package.json").write_text(json.dumps({"type": "module"}))
    shutil.copytree(FRONTEND / "example", tmp_path / "example")

    options = ("--default-non-nullable", "false", "-o", "generated/openapi.d.ts")
    node(generator, f"{site.url}/openapi.json", *options)
    node(node_module("typescript/bin/tsc"), "-p", "example")
    output = node("generated/example/play.js", site.url)

    [entry] = site.nobody.board()["entries"]
    assert output.endswith(f"{entry['player']['name']} scored {entry['score']}: rank 1 today.\n")
