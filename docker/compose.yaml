# One server on SQLite. See docs/hosting.md.
name: schiri

services:
  schiri:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: schiri
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports: ["8000:8000"]
    environment:
      # A container cannot see the address at which phones reach its host.
      SCHIRI_PUBLIC_URL: ${SCHIRI_PUBLIC_URL:-}
      SCHIRI_OPERATOR_KEY: ${SCHIRI_OPERATOR_KEY:-}
      SCHIRI_CREATE_KEY: ${SCHIRI_CREATE_KEY:-}
      SCHIRI_WEBHOOK_HOSTS: ${SCHIRI_WEBHOOK_HOSTS:-}
    volumes: ["games:/data"]

volumes:
  games:
