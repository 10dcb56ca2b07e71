import pytest

from support.serving import client_of, served

CLUB = """
version = 1
name = 'Club <i>&"'
extends = "mcr"
minimum = 1

[items.half_flush]
name = "<img src=x onerror=alert(1)>"
"""


@pytest.fixture(scope="session")
def club_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "club.toml"
    path.write_text(CLUB, "utf-8")
    return path


@pytest.fixture(scope="session")
def address(club_file):
    with served("--rules", "mcr", club_file) as (_, found):
        yield found


@pytest.fixture(scope="session")
def client(address):
    with client_of(address) as opened:
        yield opened
