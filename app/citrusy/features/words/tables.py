"""The word list."""

from sqlalchemy import Column, Integer, Table, Text

from citrusy.db.columns import metadata

words = Table(
    "words",
    metadata,
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("word", Text, nullable=False),
)
