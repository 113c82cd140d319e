"""PostgreSQL: the private server, connections, the schema, and moving rows in and out."""
