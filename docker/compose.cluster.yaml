# Two servers on PostgreSQL, behind Caddy with TLS. See docs/hosting.md.
name: schiri-cluster

x-server: &server
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    SCHIRI_DATA: postgresql://schiri@postgres/schiri
    PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    SCHIRI_PUBLIC_URL: https://${SCHIRI_DOMAIN:?Name the domain that points at this machine}
    SCHIRI_OPERATOR_KEY: ${SCHIRI_OPERATOR_KEY:?Choose a key of 16 characters or more, which both servers share}
    SCHIRI_CREATE_KEY: ${SCHIRI_CREATE_KEY:-}
    SCHIRI_WEBHOOK_HOSTS: ${SCHIRI_WEBHOOK_HOSTS:-}
    # The servers publish no port, so only Caddy reaches them.
    SCHIRI_TRUSTED_PROXIES: "*"

services:
  one: *server
  two: *server

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: schiri
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    healthcheck:
      # Over TCP, since the temporary server of the first start listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=schiri]
      interval: 2s
      retries: 30
    volumes: ["games:/var/lib/postgresql/data"]

  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    depends_on: [one, two]
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      SCHIRI_DOMAIN: ${SCHIRI_DOMAIN:?Name the domain that points at this machine}
      SCHIRI_SERVERS: one:8000 two:8000
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

volumes:
  games:
  certificates:
