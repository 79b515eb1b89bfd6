# One node on port 8080:        docker compose up -d
# Three nodes behind HTTPS:     DOMAIN=games.example.org docker compose up -d caddy
# One node and its SSH door:    docker compose --profile ssh up -d    (see docs/ssh.md)
# Stopping any of them:         docker compose --profile https --profile ssh down
# Settings come from the shell, or from a file named .env. See docs/containers.md.
name: gamenight

x-settings: &settings
  GAMENIGHT_REDIS_URL: ${GAMENIGHT_REDIS_URL:-redis://redis:6379}
  # These two name an address and a folder inside the container. PORT and DECKS are for the outside.
  GAMENIGHT_HOST: "${GAMENIGHT_HOST:-${IPV6:+::}}"
  GAMENIGHT_DECKS: ${GAMENIGHT_DECKS:-${DECKS:+/host-decks}}
  # If this is set, it names the folder on the machine: see `volumes`.
  GAMENIGHT_BACKUPS: /backups
  # A name with no value is passed on if it is set. Compose passes nothing else from the shell.
  GAMENIGHT_PORT:
  GAMENIGHT_DATA_DIR:
  GAMENIGHT_WAIT_REPLICAS:
  GAMENIGHT_PUBLIC_URL:
  GAMENIGHT_SSH_ADDRESS:
  GAMENIGHT_INSTALL_FROM:
  GAMENIGHT_TRUSTED_PROXY:
  GAMENIGHT_CREATE_KEY:
  GAMENIGHT_KEEP_DAYS:
  GAMENIGHT_MAX_MESSAGE_BYTES:
  GAMENIGHT_MAX_DEPTH:
  GAMENIGHT_MAX_RATE:
  GAMENIGHT_MAX_SOCKETS:
  GAMENIGHT_MAX_NEW_ROOMS:
  GAMENIGHT_MAX_WRONG_CODES:
  GAMENIGHT_MAX_CLAIMS:
  GAMENIGHT_MAX_SPECTATORS:
  GAMENIGHT_MAX_BACKLOG_BYTES:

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
  volumes:
    - ${GAMENIGHT_BACKUPS:-backups}:/backups
    # A mount cannot be left out, so without decks it is of a folder that nothing reads.
    - type: bind
      source: ${DECKS:-./examples}
      target: /host-decks
      read_only: true
  # The image has the same check, but Podman drops it when it builds.
  healthcheck:
    test: [CMD, python, -c, "import http.client, os; server = http.client.HTTPConnection('127.0.0.1', int(os.getenv('GAMENIGHT_PORT') or 8080)); server.request('GET', '/healthz'); raise SystemExit(server.getresponse().status != 200)"]
    interval: 10s
    timeout: 8s
    start_period: 20s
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
    environment: *settings
    ports:
      - "${PORT:-${GAMENIGHT_PORT:-8080}}:${GAMENIGHT_PORT:-8080}"

  # The SSH door gets none of the server's settings or keys, and has no way to Redis.
  ssh:
    build: .
    profiles: [ssh]
    command: [serve-ssh]
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      GAMENIGHT_URL: http://ssh-node:8080
      GAMENIGHT_SSH_HOST: "${IPV6:+::}"
      GAMENIGHT_SSH_DATA_DIR: /data/ssh
      GAMENIGHT_SSH_MAX_GUESTS:
      GAMENIGHT_SSH_MAX_GUESTS_PER_ADDRESS:
      GAMENIGHT_SSH_MAX_IDLE_MINUTES:
      GAMENIGHT_SSH_MAX_IDENTITIES:
    ports:
      - "${GAMENIGHT_SSH_PORT:-2222}:2222"
    volumes:
      - ssh:/data
    networks: [door]
    depends_on:
      ssh-node:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import socket; raise SystemExit(socket.create_connection(('127.0.0.1', 2222), 5).recv(4) != b'SSH-')"]
      interval: 30s
      timeout: 8s

  # Only the door reaches this node, so the guests' addresses that it forwards can be believed.
  ssh-node:
    <<: *node
    profiles: [ssh]
    networks: [default, door]
    environment:
      <<: *settings
      GAMENIGHT_PORT: 8080
      GAMENIGHT_PUBLIC_URL: ${GAMENIGHT_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
      GAMENIGHT_TRUSTED_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7

  # These publish no port: only Caddy reaches them, so its forwarded headers can be believed.
  node:
    <<: *node
    profiles: [https]
    environment:
      <<: *settings
      GAMENIGHT_PORT: 8080
      GAMENIGHT_PUBLIC_URL: ${GAMENIGHT_PUBLIC_URL:-https://${DOMAIN:-localhost}}
      GAMENIGHT_TRUSTED_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7 ${GAMENIGHT_TRUSTED_PROXY:-}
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
      - "443:443/udp" # Caddy offers HTTP/3 to every browser.
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on:
      node:
        condition: service_healthy

networks:
  default:
    # Without it, Docker relays IPv6 visitors from one address, and they share its limits.
    enable_ipv6: ${IPV6:-false}
  door:
    enable_ipv6: ${IPV6:-false}

volumes:
  redis:
  backups:
  caddy:
  ssh:
