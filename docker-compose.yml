# One node on port 8080:        docker compose up
# Three nodes behind HTTPS:     DOMAIN=games.example.org docker compose up caddy
# Settings such as GAMENIGHT_CREATE_KEY go in a file named .env. See docs/self-hosting.md.
name: gamenight

x-node: &node
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  env_file:
    - path: .env
      required: false
  depends_on:
    redis:
      condition: service_healthy

services:
  redis:
    image: redis:8-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      timeout: 3s
      retries: 30

  server:
    <<: *node
    environment:
      GAMENIGHT_REDIS_URL: redis://redis:6379
    ports:
      - "${PORT:-8080}:8080"

  # These publish no port: only Caddy reaches them, so its forwarded headers can be believed.
  node:
    <<: *node
    profiles: [https]
    environment:
      GAMENIGHT_REDIS_URL: redis://redis:6379
      GAMENIGHT_PUBLIC_URL: https://${DOMAIN:-localhost}
      GAMENIGHT_TRUSTED_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    deploy:
      replicas: ${NODES:-3}

  caddy:
    image: caddy:2-alpine
    profiles: [https]
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on:
      node:
        condition: service_healthy

volumes:
  redis:
  caddy:
