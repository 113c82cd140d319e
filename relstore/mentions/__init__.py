"""From papers to mentions: where a text names a concept, and which entity that is."""
