# One server on SQLite: docker compose up -d
# With HTTPS too: DOMAIN=games.example.org docker compose --profile internet up -d
# docs/internet.md explains the variables.
services:
  server:
    build: .
    image: battleship
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 10s
    environment:
      BATTLESHIP_PUBLIC_URL: ${PUBLIC_URL:-}
      BATTLESHIP_CREATE_PASSWORD: ${CREATE_PASSWORD:-}
      # Caddy, and any proxy of your own. No connection comes from 0.0.0.0.
      # The network's gateway is left out, since the published port can come through it.
      BATTLESHIP_TRUSTED_PROXY: ${SUBNET:-172.16.78}.250,${TRUSTED_PROXY:-0.0.0.0}
    ports: ["${PUBLISH:-7878}:7878"]
    volumes: ["games:/data"]
    networks: [battleship]

  caddy:
    image: caddy:2
    profiles: [internet]
    restart: unless-stopped
    depends_on: [server]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      URL_PREFIX: ${URL_PREFIX:-}
      UPSTREAMS: server:7878
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks:
      battleship:
        ipv4_address: ${SUBNET:-172.16.78}.250

networks:
  # Docker never picks 172.16 by itself. Some versions of Compose reuse a network of the same name
  # whatever its subnet, so a new default needs a new name.
  battleship:
    ipam:
      config: [{ subnet: "${SUBNET:-172.16.78}.0/24" }]

volumes:
  games:
  certificates:
