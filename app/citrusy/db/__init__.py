"""Runs statements. This is the only place that tells SQLite from PostgreSQL."""
