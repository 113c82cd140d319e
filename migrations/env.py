"""Alembic's entry point. relstore.store.migrate hands it an open transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table_schema="relstore")
context.run_migrations()
