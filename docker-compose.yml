# One server on SQLite: docker compose up -d
# With HTTPS too: DOMAIN=games.example.org docker compose --profile internet up -d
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
      # Caddy alone. The network's gateway must not be trusted: the published port can come through it.
      BATTLESHIP_TRUSTED_PROXY: 172.28.78.250
    ports: ["${PUBLISH:-7878}:7878"]
    volumes: ["games:/data"]

  caddy:
    image: caddy:2
    profiles: [internet]
    restart: unless-stopped
    depends_on: [server]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      UPSTREAMS: server:7878
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks:
      default:
        ipv4_address: 172.28.78.250

networks:
  default:
    ipam:
      config: [{ subnet: 172.28.78.0/24 }]

volumes:
  games:
  certificates:
