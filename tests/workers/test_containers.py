"""The container files. No engine is used: they are checked, and the services' commands are run as processes."""

import json
import os
import shutil
import socket
import subprocess
import sysconfig
from contextlib import suppress
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest
import yaml
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from relstore import Store
from relstore.store import programs
from relstore.store.server import PrivateServer

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def tool(name, *arguments, **env):
    places = os.pathsep.join(
        [str(ROOT / ".tools" / "containers" / "bin"), sysconfig.get_path("scripts"), os.environ["PATH"]]
    )
    if not (found := shutil.which(name, path=places)):
        pytest.skip(f"{name} is not in .tools/containers/bin, in this environment or on PATH")
    return subprocess.run([found, *arguments], cwd=ROOT, env=env, capture_output=True, text=True, check=False)


def test_hadolint_finds_nothing():
    linted = tool("hadolint", "Dockerfile")
    assert (linted.returncode, linted.stdout) == (0, "")


def test_compose_needs_a_password_and_publishes_on_loopback():
    config = "docker-compose", "--env-file", os.devnull, "config", "--format", "json"
    assert "Choose a password" in tool(*config).stderr
    services = json.loads(tool(*config, POSTGRES_PASSWORD="a@b/c").stdout)["services"]
    assert [port["host_ip"] for service in services.values() for port in service.get("ports", [])] == ["127.0.0.1"] * 2
    assert services["worker"]["environment"]["PGPASSWORD"] == "a@b/c"
    assert not any("a@b/c" in str(service["command"]) for service in services.values())
    assert not services["web"]["environment"].get("RELSTORE_TOKEN")


def test_the_server_takes_the_settings_in_its_command():
    server = PrivateServer()
    server.start()
    program, *settings = SERVICES["postgres"]["command"].split()
    shown = subprocess.check_output([programs.newest() / program, "-C", "search_path", "-D", server.data, *settings])
    assert shown == b"relstore,public\n"


def front_page(port):
    with suppress(URLError), build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/") as response:
        return response.read().decode()


def test_the_services_work_together(managed_server, papers, start, until, rows, undisturbed):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with managed_server() as (url, _):
        parts = conninfo_to_dict(url)
        env = {"PGPASSWORD": parts.pop("password"), "RELSTORE_DB": make_conninfo(**parts)}
        assert env.keys() == SERVICES["worker"]["environment"].keys()
        start(*SERVICES["migrate"]["command"], **env).ends()
        running = [start(*SERVICES["worker"]["command"], **env) for _ in range(2)]
        start(*(port if word == "8000" else word for word in SERVICES["web"]["command"]), **env)
        start("run", papers, "--queue", **env).ends()
        start("jobs", "wait", **env).ends()
        with Store(url) as store:
            assert rows(store) == undisturbed
        assert undisturbed["relation_types"][0]["name"] in until(lambda: front_page(port))
        for each in running:
            each.terminate()
            each.ends()
