"""Write the first migration from the declared tables: `python -m migrations.draft`. For use until the first release."""

import subprocess
import sys

from alembic.autogenerate import render_python_code
from alembic.migration import MigrationContext
from alembic.operations import ops

from relstore.resources import MIGRATIONS
from relstore.store.tables import declared

TEMPLATE = '''"""The first schema. Written by migrations/draft.py from the declared tables."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    {body}
'''


def main() -> None:
    steps: list[ops.MigrateOperation] = []
    for table in declared().sorted_tables:
        steps.append(ops.CreateTableOp.from_table(table))
        steps += [ops.CreateIndexOp.from_index(index) for index in sorted(table.indexes, key=lambda i: str(i.name))]
    context = MigrationContext.configure(dialect_name="postgresql")
    lines = render_python_code(ops.UpgradeOps(steps), migration_context=context).splitlines()
    body = "\n".join(line for line in lines if "# ###" not in line).strip()
    formatter = [sys.executable, "-m", "ruff", "format", "--line-length=120", "-"]
    code = subprocess.run(formatter, input=TEMPLATE.format(body=body), stdout=subprocess.PIPE, text=True, check=True)
    (MIGRATIONS / "versions" / "0001_first_schema.py").write_text(code.stdout)


if __name__ == "__main__":
    main()
