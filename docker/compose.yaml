# One server on SQLite, behind nginx. From this folder: docker compose up -d --build
name: minesweeper

services:
  minesweeperd:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    extends:
      file: options.yaml
      service: ${ENV_FORMAT:-raw}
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
      - ./nginx:/etc/nginx/minesweeperd:ro
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx/upstreams/single.conf:/etc/nginx/upstream.conf:ro
      - ./nginx/sites/${SITE:-root}.conf:/etc/nginx/site.conf:ro
      - ./nginx/listen/http.conf:/etc/nginx/listen.conf:ro
      - ./acme:/var/www/acme:ro
    # Docker's own look-up would add an IPv6 address, on which the server does not listen.
    extra_hosts:
      - minesweeperd:${NETWORK:-172.29.83}.11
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
    # Without it Docker relays IPv6 connections, and all their players seem to have one address.
    enable_ipv6: true
    ipam:
      config:
        - subnet: ${NETWORK:-172.29.83}.0/24
          ip_range: ${NETWORK:-172.29.83}.128/25
          gateway: ${NETWORK:-172.29.83}.1
        - subnet: ${NETWORK6:-fd6d:696e:6573}::/64

volumes:
  data:
