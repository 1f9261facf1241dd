# One server on SQLite, behind nginx. From this folder: docker compose up -d --build
name: minesweeper

services:
  minesweeperd:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    environment:
      MINESWEEPER_TRUSTED_PROXY: ${NETWORK:-172.29.83}.2
      MINESWEEPER_MAX_RECORD_SPEED: "20"
    env_file:
      - path: minesweeperd.env
        required: false
    volumes:
      - data:/data
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536
    stop_grace_period: 40s
    logging: &logging
      driver: local
    networks:
      default:
        ipv4_address: ${NETWORK:-172.29.83}.11

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    depends_on:
      minesweeperd:
        condition: service_healthy
    ports:
      - ${HTTP_PORT:-80}:80
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx/upstreams/single.conf:/etc/nginx/upstream.conf:ro
      - ./nginx/sites/${SITE:-root}.conf:/etc/nginx/site.conf:ro
    ulimits:
      nofile: 65536
    logging: *logging
    networks:
      default:
        ipv4_address: ${NETWORK:-172.29.83}.2

# Addresses are fixed, because the server trusts nginx by its address, and nginx looks names up
# only when it starts.
networks:
  default:
    ipam:
      config:
        - subnet: ${NETWORK:-172.29.83}.0/24
          ip_range: ${NETWORK:-172.29.83}.128/25
          gateway: ${NETWORK:-172.29.83}.1

volumes:
  data:
