# From this folder: SITE=lab.example.org COOKIE_SECRET=$(openssl rand -hex 32) docker compose up --build -d
x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    STREAMLIT_SERVER_COOKIE_SECRET: ${COOKIE_SECRET:?set COOKIE_SECRET to a long random text}
    REGLAB_TABLES: /course/tables
    REGLAB_LECTURES: /course/lectures
  # The host's folders of course tables and of lectures.
  volumes:
    - ${REGLAB_TABLES:-./tables}:/course/tables:ro
    - ${REGLAB_LECTURES:-./lectures}:/course/lectures:ro
  mem_limit: 2g
  restart: unless-stopped

services:
  first: *replica
  second: *replica
  caddy:
    image: caddy:2
    environment:
      SITE: ${SITE:?set SITE to a domain name, or to :80 for plain HTTP}
      REPLICAS: first:8501 second:8501
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [first, second]
    restart: unless-stopped

volumes:
  certificates:
