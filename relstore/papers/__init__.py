"""Papers: files are read into records, and records are stored, merged and removed as papers."""
