# Moves the games to PostgreSQL, and adds a second replica. docs/deploying.md has the steps.

x-replica: &replica
  environment:
    MINESWEEPER_DB: postgresql://minesweeper@postgres/minesweeper
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
  depends_on:
    postgres:
      condition: service_healthy

services:
  minesweeperd: *replica

  minesweeperd-2:
    <<: *replica
    extends:
      file: compose.yaml
      service: minesweeperd
    networks:
      default:
        ipv4_address: ${NETWORK:-172.29.83}.12

  nginx:
    depends_on:
      minesweeperd-2:
        condition: service_healthy
    volumes:
      - ./nginx/upstreams/replicas.conf:/etc/nginx/upstream.conf:ro
    extra_hosts:
      - minesweeperd-2:${NETWORK:-172.29.83}.12

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: minesweeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while the image sets up a new database, a temporary server answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=minesweeper]
      interval: 5s
      start_period: 60s
    logging:
      driver: local

volumes:
  postgres:
