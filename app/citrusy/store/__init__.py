"""All the SQL, and the only place that tells SQLite from PostgreSQL."""
