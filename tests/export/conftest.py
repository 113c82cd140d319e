from tests.summaries.garden import garden, garden_template  # noqa: F401
