# Citrusy with PostgreSQL: `docker compose up`, then http://localhost:8000.
# Settings come from the environment or from a .env file beside this one. The database is not
# published, and takes its password and the game's time zone at its first start.
name: citrusy

services:
  citrusy:
    build: .
    restart: unless-stopped
    init: true
    ports:
      # Citrusy speaks plain HTTP, so by default only this machine and its proxy reach it.
      - "${PUBLISH_ADDRESS:-127.0.0.1}:${PORT:-8000}:8000"
    environment:
      CITRUSY_DATABASE_URL: ${CITRUSY_DATABASE_URL:-postgresql://citrusy@db/citrusy}
      # Not in the URL, where a password would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:-citrusy}
      # These are passed on only if they are set.
      CITRUSY_DATABASE_CONNECTIONS:
      CITRUSY_TIMEZONE:
      CITRUSY_GRACE_MINUTES:
      CITRUSY_EDITION:
      CITRUSY_PAR_WIDTH:
      CITRUSY_CORS_ORIGINS:
      CITRUSY_RATE_LIMITS:
      CITRUSY_ROOT_PATH:
      CITRUSY_TRUSTED_PROXIES:
      CITRUSY_METRICS_TOKEN:
      CITRUSY_LOG_LEVEL:
      CITRUSY_WEIGHED_PLAYERS:
      CITRUSY_PUBLIC_URL:
      CITRUSY_IDENTITY_PROVIDERS:
      CITRUSY_SIGN_UP:
      CITRUSY_SITE_NAME:
      CITRUSY_PRIVACY_URL:
      CITRUSY_TERMS_URL:
      CITRUSY_CONTACT_URL:
      PGCHANNELBINDING:
      PGGSSENCMODE:
      PGMINPROTOCOLVERSION:
      PGREQUIREAUTH:
      PGREQUIREPEER:
      PGREQUIRESSL:
      PGSSLCERTMODE:
      PGSSLCRL:
      PGSSLCRLDIR:
      PGSSLMINPROTOCOLVERSION:
      PGSSLMODE:
      PGSSLROOTCERT:
      PGSSLSNI:
    volumes:
      - files:/data # for backups and an edition file
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:17-alpine
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: citrusy
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-citrusy}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it sets up, the image runs a passing server on the socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "citrusy"]
      interval: 2s
      retries: 30

volumes:
  database:
  files:
