"""The changes of release 1.2"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    _create_former_names()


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
