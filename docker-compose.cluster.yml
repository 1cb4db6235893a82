# Two nodes on PostgreSQL, behind Caddy. Put DOMAIN and POSTGRES_PASSWORD in .env, then:
# docker compose -f docker-compose.cluster.yml up -d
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
    BATTLESHIP_DATABASE: postgres://battleship@postgres/battleship
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    BATTLESHIP_PUBLIC_URL: https://${DOMAIN:?name the server's domain}
    BATTLESHIP_TRUSTED_PROXY: 172.28.79.250
  networks: [cluster]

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
    networks: [cluster]

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [node1, node2]
    environment:
      DOMAIN: ${DOMAIN:?name the server's domain}
      UPSTREAMS: node1:7878 node2:7878
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks:
      cluster:
        ipv4_address: 172.28.79.250

networks:
  cluster:
    ipam:
      config: [{ subnet: 172.28.79.0/24 }]

volumes:
  database:
  certificates:
