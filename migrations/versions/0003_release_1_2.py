"""The changes of release 1.2"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    _create_former_names()
    _note_games_that_ended_late()
    _bring_analyses_to_version_2()


def _create_former_names() -> None:
    op.create_table(
        "former_names",
        sa.Column("player_id", KEY, nullable=False),
        sa.Column("name", KEY, nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["players.id"],
            name=op.f("fk_former_names_player_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("player_id", "name", name=op.f("pk_former_names")),
    )


def _note_games_that_ended_late() -> None:
    """Release 1.0.0 kept no count, so none of such a game's moves is known to have been in time."""
    op.execute(
        "INSERT INTO late_games (game_id, moves_in_time)"
        " SELECT games.id, 0 FROM games JOIN contests ON contests.id = games.contest_id"
        " WHERE games.finished_at >= contests.final_at"
        " AND NOT EXISTS (SELECT 1 FROM late_games WHERE game_id = games.id)"
    )


def _bring_analyses_to_version_2() -> None:
    """Version 1 has no `version`, and spells its moves out. What it never knew becomes null."""
    analyses = sa.table("analyses", sa.column("game_id"), sa.column("content"))
    first_form = sa.select(analyses).where(analyses.c.content.not_like('%"version"%'))
    connection, last_id = op.get_bind(), ""
    while batch := connection.execute(
        first_form.where(analyses.c.game_id > last_id).order_by(analyses.c.game_id).limit(500)
    ).all():
        for last_id, content in batch:
            this = analyses.c.game_id == last_id
            connection.execute(analyses.update().where(this).values(content=_version_2(content)))


def _version_2(content: str) -> str:
    old = json.loads(content)
    unknown = dict.fromkeys(["luck", "mistake", "blind_move"])
    turns = [
        {"lost": turn["lost"], "best_move": _notation(turn["best_move"]), **unknown}
        for turn in old["turns"]
    ]
    return json.dumps({"version": 2, "par": old["par"], "luck": None, "turns": turns})


def _notation(move: dict[str, Any]) -> str:
    place = [str(move[name]) for name in ("card", "x", "y", "rotation")]
    cells = [f"{cell['x']},{cell['y']}" for cell in move["prefer"]]
    return " ".join(place + ["!"] * move["squirrel"] + cells)
