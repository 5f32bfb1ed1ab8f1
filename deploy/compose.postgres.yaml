# Four shards in two processes, on PostgreSQL. From the repository's root, with DISCORD_TOKEN and
# POSTGRES_PASSWORD (letters and digits) in .env:
#   docker compose --env-file .env -f deploy/compose.postgres.yaml up -d
name: puzzlehall

x-environment: &environment
  DATABASE_URL: postgres://puzzlehall:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@database/puzzlehall
  SHARD_COUNT: "4"

services:
  database:
    image: postgres:17.6-bookworm
    environment:
      POSTGRES_USER: puzzlehall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=puzzlehall]
      interval: 5s
    restart: unless-stopped

  bot:
    extends: { file: compose.yaml, service: bot }
    environment:
      <<: *environment
      SHARD_IDS: "0,1"
    depends_on:
      database: { condition: service_healthy }

  second-bot:
    extends: { file: compose.yaml, service: bot }
    environment:
      <<: *environment
      SHARD_IDS: "2,3"
    # Discord lets only one shard connect at a time, so the processes start in turn.
    depends_on:
      bot: { condition: service_healthy }

volumes:
  data:
  postgres:
