"""What is reported to staff."""

from sqlalchemy import BigInteger, Column, Index, Table, Text

from citrusy.db.columns import Key, metadata, partial_index, reference

reports = Table(
    "reports",
    metadata,
    Column("id", Key, primary_key=True),
    reference("reporter_id", "players.id", "SET NULL"),  # null in a foresight flag too
    reference("player_id", "players.id", "CASCADE", index=True),
    reference("league_id", "leagues.id", "CASCADE", index=True),
    Column("reason", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("closed_at", BigInteger),
    Column("name", Text),  # the player's or the league's, when it was reported
    Column("closed_by", Text),
    Index("ix_reports_reporter_id", "reporter_id", "player_id", "league_id"),
    partial_index("ix_reports_open", "created_at", "id", where="closed_at IS NULL"),
)
