"""Alembic's entry point. `citrusy.db.migration` hands it a connection, locked and begun."""

from alembic import context

from citrusy.features.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
)
context.run_migrations()
