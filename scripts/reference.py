"""Write docs/commands.md from the commands' own help: `python -m scripts.reference`."""

from collections.abc import Iterator
from pathlib import Path

import click

from relstore.cli import cli

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"


def contexts(command: click.Command = cli, parent: click.Context | None = None) -> Iterator[click.Context]:
    """The program, and each command and subcommand."""
    name = command.name if parent else "relstore"
    context = click.Context(command, parent, name, terminal_width=116, **command.context_settings)
    yield context
    for _, subcommand in sorted(getattr(command, "commands", {}).items()):
        yield from contexts(subcommand, context)


def page() -> str:
    parts = ["# Commands\n\nThis page is made from `--help` by `python -m scripts.reference`.\n"]
    for context in list(contexts())[1:]:
        own_help = context.get_help().partition("Commands:")[0].splitlines()
        lines = [line for line in own_help if line.strip() and not line.startswith("Options:") and "--help" not in line]
        parts.append(f"## {context.command_path}\n\n" + "\n".join(["```text", *lines, "```\n"]))
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
