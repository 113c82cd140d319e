# A shared store: docs/operations.md. Put POSTGRES_PASSWORD in the environment or in a file .env beside this one.
name: relstore

x-relstore: &relstore
  build: .
  init: true
  security_opt: [no-new-privileges:true]
  cap_drop: [ALL]
  environment: &store
    RELSTORE_DB: postgresql://relstore@postgres:5432/relstore
    PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
  depends_on:
    migrate:
      condition: service_completed_successfully

services:
  postgres:
    image: postgres:18-trixie
    restart: unless-stopped
    command: >-
      postgres -c shared_buffers=512MB -c maintenance_work_mem=256MB -c max_wal_size=2GB -c random_page_cost=1.1
      -c jit=off -c search_path=relstore,public
    shm_size: 1gb
    stop_grace_period: 2m
    environment:
      POSTGRES_USER: relstore
      POSTGRES_DB: relstore
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --lc-ctype=C.UTF-8
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    volumes:
      - store:/var/lib/postgresql
    healthcheck:
      # Over TCP: while the image sets the database up, it runs a server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=relstore]
      interval: 5s
      timeout: 5s
      retries: 60

  migrate:
    <<: *relstore
    command: [db, start]
    depends_on:
      postgres:
        condition: service_healthy

  worker:
    <<: *relstore
    restart: unless-stopped
    command: [worker, --processes, "1"]
    deploy:
      replicas: 2

  web:
    <<: *relstore
    restart: unless-stopped
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *store
      RELSTORE_TOKEN: # passed on only if it is set
    ports:
      - 127.0.0.1:${RELSTORE_PORT:-8000}:8000

volumes:
  store:
