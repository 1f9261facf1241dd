# Serves HTTPS with tls/fullchain.pem and tls/privkey.pem, and sends HTTP there.
# docs/deploying.md has the steps.

services:
  nginx:
    ports:
      - 443:443
    volumes:
      - ./nginx/listen/https.conf:/etc/nginx/listen.conf:ro
      - ./tls:/etc/nginx/minesweeperd-tls:ro
