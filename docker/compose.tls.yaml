# Serves HTTPS with tls/fullchain.pem and tls/privkey.pem, and sends HTTP there. From this folder:
#   docker compose -f compose.yaml -f compose.tls.yaml up -d --build

services:
  nginx:
    ports:
      - 443:443
    volumes:
      - ./nginx/sites/tls.conf:/etc/nginx/site.conf:ro
      - ./tls:/etc/nginx/tls:ro
