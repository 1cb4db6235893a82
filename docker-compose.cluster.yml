# Two nodes on PostgreSQL, behind Caddy. Put DOMAIN and POSTGRES_PASSWORD in .env, then:
# docker compose -f docker-compose.cluster.yml up -d
# docs/server-reference.md explains the other variables.
x-node: &node
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 10s
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    BATTLESHIP_DATABASE: postgres://battleship@postgres/battleship?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    BATTLESHIP_PUBLIC_URL: https://${DOMAIN:?name the server's domain}${URL_PREFIX:-}
    BATTLESHIP_CREATE_PASSWORD: ${CREATE_PASSWORD:-}
    BATTLESHIP_IN_CONTAINER: "true"
    BATTLESHIP_NO_PUSH: ${NO_PUSH:-}
    # Caddy, and any proxy of your own. No connection comes from 0.0.0.0.
    BATTLESHIP_TRUSTED_PROXY: ${SUBNET:-172.16.79}.250,${TRUSTED_PROXY:-0.0.0.0}
  networks: [nodes]

services:
  node1: *node
  node2: *node

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: battleship
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    healthcheck:
      test: [CMD, pg_isready, -h, localhost, -U, battleship]
      interval: 3s
      retries: 20
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [nodes]

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [node1, node2]
    environment:
      DOMAIN: ${DOMAIN:?name the server's domain}
      URL_PREFIX: ${URL_PREFIX:-}
      UPSTREAMS: node1:7878 node2:7878
    # `git pull` puts a new Caddyfile in the folder, and Caddy takes it up by itself.
    command: [caddy, run, --config, /etc/caddy/Caddyfile, --adapter, caddyfile, --watch]
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./deploy:/etc/caddy:ro", "certificates:/data"]
    networks:
      nodes:
        ipv4_address: ${SUBNET:-172.16.79}.250

networks:
  # Docker never picks 172.16 by itself. Some versions of Compose reuse a network of the same name
  # whatever its subnet, so a new default needs a new name.
  nodes:
    ipam:
      config: [{ subnet: "${SUBNET:-172.16.79}.0/24" }]

volumes:
  database:
  certificates:
