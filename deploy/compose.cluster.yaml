# Two servers that share their rooms through Redis, behind nginx on port 8080.
name: gamenight-cluster

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    GAMENIGHT_REDIS: redis://redis:6379
    # A node publishes no port, and nginx replaces every forwarded header.
    GAMENIGHT_TRUSTED_PROXY: 0.0.0.0/0
    # Without a value, each comes from the shell or from deploy/.env, if it is set there.
    GAMENIGHT_PASSWORD:
    GAMENIGHT_ADMIN_TOKEN:
    GAMENIGHT_KEEP_DAYS:
    GAMENIGHT_LAN_ADDRESS:
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  node1: *node
  node2: *node

  redis:
    image: redis:7-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always]
    volumes:
      - redis:/data
    healthcheck:
      # While it loads its data, it answers with an error.
      test: [CMD, redis-cli, -e, ping]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

  proxy:
    image: nginx:stable-alpine
    ports:
      - "8080:8080"
    volumes:
      - ./nginx.cluster.conf:/etc/nginx/nginx.conf:ro
    # nginx looks the nodes up only when it starts, so it restarts when they are replaced.
    depends_on:
      node1: { condition: service_healthy, restart: true }
      node2: { condition: service_healthy, restart: true }
    restart: unless-stopped

volumes:
  redis:
