"""The changes of release 1.2"""

import json
from datetime import date
from typing import Any

import sqlalchemy as sa
from alembic import op

from citrusy.engine import Edition, Game
from citrusy.features.players.name_words import search_keys
from citrusy.solver.standard import standard_of, trial_scores

revision = "0003"
down_revision = "0002"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    _stop_older_writers()
    _create_former_names()
    _create_former_members()
    _note_games_that_ended_late()
    _bring_analyses_to_version_2()
    _rebuild_games()
    _list_challengers()
    _rebuild_reports()
    _name_subjects_in_the_log()
    _drop_keys_of_words()
    _list_words_of_names()
    _work_out_standards()
    _move_entries()


def _stop_older_writers() -> None:
    """All at once, before anything is copied. SQLite has one writer anyway."""
    if op.get_bind().dialect.name == "postgresql":
        tables = "players, contests, games, entries, board_counts, reports"
        op.execute(f"LOCK TABLE {tables} IN ACCESS EXCLUSIVE MODE")


def _partial_index(name: str, table: str, columns: str, where: str) -> None:
    condition = sa.text(where)
    op.create_index(
        name, table, columns.split(), sqlite_where=condition, postgresql_where=condition
    )


def _refers(table: str, column: str, parent: str, **options: Any) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, **options)


def _create_former_names() -> None:
    op.create_table(
        "former_names",
        sa.Column("player_id", KEY, nullable=False),
        sa.Column("name", KEY, nullable=False),
        _refers("former_names", "player_id", "players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "name", name=op.f("pk_former_names")),
    )


def _create_former_members() -> None:
    op.create_table(
        "former_members",
        sa.Column("league_id", KEY, nullable=False),
        sa.Column("player_id", KEY, nullable=False),
        sa.Column("joined_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("left_at", sa.BigInteger(), nullable=False),
        _refers("former_members", "league_id", "leagues", ondelete="CASCADE"),
        _refers("former_members", "player_id", "players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint(
            "league_id", "player_id", "joined_at", name=op.f("pk_former_members")
        ),
    )
    op.create_index(op.f("ix_former_members_player_id"), "former_members", ["player_id"])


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


def _rebuild_games() -> None:
    """The games of days that are not sealed yet are counted by the server, once they are."""
    op.create_table(
        "erased_players",
        sa.Column("id", KEY, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_erased_players")),
    )
    op.drop_index("ix_games_history", "games")
    with op.batch_alter_table("games") as games:
        games.drop_constraint(op.f("fk_games_player_id"), type_="foreignkey")
        games.add_column(
            sa.Column("forfeited", sa.Boolean(), nullable=False, server_default=sa.false())
        )
    unsettled = "mode = 'daily' AND NOT forfeited AND (finished_at IS NULL OR NOT ranked)"
    op.execute(
        f"UPDATE games SET forfeited = true WHERE {unsettled}"
        " AND contest_id IN (SELECT id FROM contests WHERE sealed_at IS NOT NULL)"
    )
    history = "player_id started_at id"
    _partial_index("ix_games_playing", "games", history, "finished_at IS NULL")
    _partial_index("ix_games_finished", "games", history, "finished_at IS NOT NULL")
    _partial_index("ix_games_unsettled", "games", "contest_id player_id", unsettled)


def _list_challengers() -> None:
    op.create_table(
        "challengers",
        sa.Column("player_id", KEY, nullable=False),
        sa.Column("opens_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("contest_id", KEY, nullable=False),
        _refers("challengers", "player_id", "players", ondelete="CASCADE"),
        _refers("challengers", "contest_id", "contests"),
        sa.PrimaryKeyConstraint("player_id", "opens_at", "contest_id", name=op.f("pk_challengers")),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO challengers (player_id, opens_at, contest_id)"
        " SELECT created_by, opens_at, id FROM contests WHERE created_by IS NOT NULL"
        " UNION SELECT player_id, opens_at, contest_id"
        " FROM contests JOIN games ON contest_id = contests.id WHERE date IS NULL"
    )
    op.drop_index(op.f("ix_contests_created_by"), "contests")
    op.create_index("ix_contests_created_by", "contests", ["created_by", "closes_at"])


def _rebuild_reports() -> None:
    with op.batch_alter_table("reports") as reports:
        key = op.f("fk_reports_reporter_id")
        reports.drop_constraint(key, type_="foreignkey")
        reports.create_foreign_key(key, "players", ["reporter_id"], ["id"], ondelete="SET NULL")
        reports.add_column(sa.Column("name", sa.Text()))
        reports.add_column(sa.Column("closed_by", sa.Text()))
    op.drop_index(op.f("ix_reports_reporter_id"), "reports")
    op.create_index("ix_reports_reporter_id", "reports", ["reporter_id", "player_id", "league_id"])


def _name_subjects_in_the_log() -> None:
    op.add_column("actions", sa.Column("league_name", sa.Text()))
    op.add_column("actions", sa.Column("new_name", sa.Text()))
    op.add_column("actions", sa.Column("contest_id", KEY))
    op.execute(
        "UPDATE actions SET contest_id = (SELECT contest_id FROM games WHERE id = game_id)"
        " WHERE game_id IS NOT NULL"
    )
    op.execute(
        "UPDATE actions SET league_name = CASE WHEN action = 'close_report'"
        " THEN (SELECT name FROM leagues WHERE id = league_id) ELSE detail END"
        " WHERE league_id IS NOT NULL"
    )


def _drop_keys_of_words() -> None:
    with op.batch_alter_table("words") as words:
        words.drop_column("spelling_key")
        words.drop_column("look_key")


def _list_words_of_names() -> None:
    connection = op.get_bind()
    in_postgres = connection.dialect.name == "postgresql"
    op.create_table(
        "name_words",
        sa.Column("player_id", KEY, nullable=False),
        sa.Column("search_key", KEY, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "search_key", name=op.f("pk_name_words")),
        *(
            []
            if in_postgres
            else [_refers("name_words", "player_id", "players", ondelete="CASCADE")]
        ),
        sqlite_with_rowid=False,
    )
    some = sa.text("SELECT id, name FROM players WHERE id > :id ORDER BY id LIMIT 5000")
    pairs = "json_array_elements(CAST(:rows AS text)::json)" if in_postgres else "json_each(:rows)"
    parts = (
        "value ->> 0, value ->> 1"
        if in_postgres
        else "json_extract(value, '$[0]'), json_extract(value, '$[1]')"
    )
    add = sa.text(f"INSERT INTO name_words SELECT {parts} FROM {pairs}")
    last_id = ""
    while batch := connection.execute(some, {"id": last_id}).all():
        rows = [(id_, key) for id_, name in batch for key in search_keys(name)]
        connection.execute(add, {"rows": json.dumps(rows, ensure_ascii=False)})
        last_id = batch[-1].id
    if in_postgres:
        key = op.f("fk_name_words_player_id")
        op.create_foreign_key(
            key, "name_words", "players", ["player_id"], ["id"], ondelete="CASCADE"
        )
    op.create_index(op.f("ix_name_words_search_key"), "name_words", ["search_key"])


def _work_out_standards() -> None:
    """The check keeps an older server from dealing a day without one."""
    connection = op.get_bind()
    op.add_column("contests", sa.Column("standard", sa.Integer()))
    editions = {
        id_: Edition.from_data(json.loads(content))
        for id_, content in connection.execute(sa.text("SELECT id, content FROM editions"))
    }
    days = sa.text("SELECT id, seed, variant, edition_id FROM contests WHERE date IS NOT NULL")
    save = sa.text("UPDATE contests SET standard = :standard WHERE id = :id")
    for id_, seed, variant, edition_id in connection.execute(days).all():
        standard = standard_of(trial_scores(Game.deal(seed, variant, editions[edition_id])))
        connection.execute(save, {"id": id_, "standard": standard})
    with op.batch_alter_table("contests") as contests:
        contests.create_check_constraint(
            "ck_contests_standard", "(date IS NULL) = (standard IS NULL)"
        )


def _move_entries() -> None:
    """The old name goes, so that an older server that still runs cannot change any board."""
    _add_up_points()
    in_postgres = op.get_bind().dialect.name == "postgresql"
    op.create_table(
        "board_entries",
        sa.Column("player_id", KEY, nullable=False),
        sa.Column("board", KEY, nullable=False),
        sa.Column("negated_score", sa.Integer(), nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("game_id", KEY),
        sa.Column("points", sa.BigInteger(), nullable=False),
        sa.Column("forfeits", sa.Integer(), nullable=False),
        sa.Column("negated_rating", sa.Integer()),
        sa.Column("days", sa.Integer()),
        sa.Column("best", sa.Integer()),
        sa.PrimaryKeyConstraint("player_id", "board", name=op.f("pk_board_entries")),
        *([] if in_postgres else [_refers("board_entries", "player_id", "players")]),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO board_entries"
        " SELECT player_id, board, negated_score, finished_at, games, game_id,"
        " coalesce(points, 0), coalesce(forfeits, 0),"
        " -((20 * (40 + points) + games + forfeits + 1) / (2 * (games + forfeits + 1))), days, best"
        " FROM entries LEFT JOIN sums USING (player_id, board) ORDER BY player_id, board"
    )
    op.execute(
        "INSERT INTO board_entries SELECT player_id, board, 0, 0, 0, NULL, points, forfeits, NULL,"
        " days, NULL FROM sums WHERE finishes = 0 ON CONFLICT DO NOTHING"
    )
    for table in ("entries", "sums", "periods"):
        op.drop_table(table)
    if in_postgres:  # which checks all rows at once much faster than one by one
        key = op.f("fk_board_entries_player_id")
        op.create_foreign_key(key, "board_entries", "players", ["player_id"], ["id"])
    for name, columns, where in (
        ("total", "board negated_score finished_at player_id games game_id", "games > 0"),
        (
            "rating",
            "board negated_rating finished_at player_id games negated_score",
            "negated_rating IS NOT NULL",
        ),
    ):
        _partial_index(f"ix_board_entries_{name}", "board_entries", columns, where)
    for shift in (0, 7):
        op.execute(
            "INSERT INTO board_counts (board, shift, bucket, stripe, players)"
            f" SELECT board || ':' || 'rating', {shift}, (-negated_rating) >> {shift}, 0, count(*)"
            " FROM board_entries WHERE negated_rating IS NOT NULL GROUP BY board, 3"
        )


def _add_up_points() -> None:
    """Into the table `sums`, for each player and each week, month and all time."""
    periods = op.create_table(
        "periods",
        sa.Column("contest_id", KEY, primary_key=True),
        sa.Column("board", KEY, primary_key=True),
        sa.Column("standard", sa.Integer()),
        sa.Column("day_bit", sa.Integer()),
        prefixes=["TEMPORARY"],
    )
    days = sa.text("SELECT id, date, variant, standard FROM contests WHERE date IS NOT NULL")
    rows = []
    for id_, text, variant, standard in op.get_bind().execute(days).all():
        day = date.fromisoformat(text)
        bits = {f"{day:%G-W%V}": None, f"{day:%Y-%m}": 1 << (day.day - 1), "all-time": None}
        rows += [
            {"contest_id": id_, "board": f"{name}:{variant}", "standard": standard, "day_bit": bit}
            for name, bit in bits.items()
        ]
    op.bulk_insert(periods, rows)
    op.execute(
        "CREATE TEMPORARY TABLE sums AS SELECT player_id, board,"
        " count(CASE WHEN NOT forfeited THEN 1 END) AS finishes,"
        " count(CASE WHEN forfeited THEN 1 END) AS forfeits,"
        " sum(CASE WHEN forfeited OR score - standard < -20 THEN 30"
        " ELSE 50 + score - standard END) AS points,"
        " sum(CASE WHEN forfeited THEN 0 * day_bit ELSE day_bit END) AS days,"
        " max(CASE WHEN NOT forfeited AND day_bit IS NOT NULL THEN score END) AS best"
        " FROM games JOIN periods USING (contest_id)"
        " WHERE voided_at IS NULL AND (forfeited OR (ranked AND finished_at IS NOT NULL))"
        " AND player_id NOT IN (SELECT id FROM players WHERE banned_at IS NOT NULL)"
        " GROUP BY player_id, board"
    )
    op.execute("CREATE INDEX sums_key ON sums (player_id, board)")
    op.execute("ANALYZE sums")
