# One server on SQLite: docker compose up -d
# Each profile is a way in from the internet. docs/internet.md explains them,
# and docs/server-reference.md the variables.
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
      BATTLESHIP_IN_CONTAINER: "true"
      BATTLESHIP_NO_PUSH: ${NO_PUSH:-}
      # Caddy and the tunnels, and any proxy of your own. No connection comes from 0.0.0.0.
      # The network's gateway is left out, since the published port can come through it.
      BATTLESHIP_TRUSTED_PROXY: ${SUBNET:-172.16.78}.248/30,${TRUSTED_PROXY:-0.0.0.0}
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
    # `git pull` puts a new Caddyfile in the folder, and Caddy takes it up by itself.
    command: [caddy, run, --config, /etc/caddy/Caddyfile, --adapter, caddyfile, --watch]
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./deploy:/etc/caddy:ro", "certificates:/data"]
    networks:
      battleship:
        ipv4_address: ${SUBNET:-172.16.78}.250

  # Tailscale Funnel. Its name lasts for as long as its volume does.
  funnel:
    image: tailscale/tailscale:stable
    profiles: [funnel]
    restart: unless-stopped
    depends_on: [server]
    environment:
      TS_AUTHKEY: ${TS_AUTHKEY:-}
      # The key is needed only the first time, and may expire afterwards.
      TS_AUTH_ONCE: "true"
      TS_HOSTNAME: battleship
      TS_STATE_DIR: /var/lib/tailscale
      TS_SERVE_CONFIG: /deploy/funnel.json
    volumes: ["./deploy:/deploy:ro", "funnel:/var/lib/tailscale"]
    networks:
      battleship:
        ipv4_address: ${SUBNET:-172.16.78}.249

  # Cloudflare's quick tunnel. It is not restarted, since it would come back under a name that nobody knows.
  quick-tunnel:
    image: cloudflare/cloudflared:latest
    profiles: [quick-tunnel]
    depends_on: [server]
    command: [tunnel, --no-autoupdate, --url, "http://server:7878"]
    networks:
      battleship:
        ipv4_address: ${SUBNET:-172.16.78}.248

networks:
  # Docker never picks 172.16 by itself. Some versions of Compose reuse a network of the same name
  # whatever its subnet, so a new default needs a new name.
  battleship:
    ipam:
      config: [{ subnet: "${SUBNET:-172.16.78}.0/24" }]

volumes:
  games:
  certificates:
  funnel:
