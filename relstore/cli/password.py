"""Keep a password that was given with --db out of the process list, which every account on the machine can read."""

import os
import sys


def hide_password() -> None:
    """If the command line has a password, start over in this same process with the URL in the environment instead."""
    others, url = without_database(sys.argv[1:])
    if url and (url.count(":") > 1 or "password" in url):
        launcher = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]
        os.execve(sys.executable, [sys.executable, *launcher, *others], os.environ | {"RELSTORE_DB": url})


def without_database(arguments: list[str]) -> tuple[list[str], str | None]:
    """The other arguments, and the last value of --db."""
    others, url, rest = [], None, iter(arguments)
    for argument in rest:
        if argument == "--":
            others += [argument, *rest]
        elif argument == "--db":
            url = next(rest, None)
        elif argument.startswith("--db="):
            url = argument.removeprefix("--db=")
        else:
            others.append(argument)
    return others, url
