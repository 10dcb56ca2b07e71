"""A server of our own on loopback, for the tests and the benchmarks."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx


@contextmanager
def served(*options):
    """Gives the process and the page's address."""
    command = [sys.executable, "-m", "fansolve", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, encoding="utf-8") as process:
        try:
            yield process, re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()


def client_of(address):
    """It keeps no connection, since the server may close an idle one just as it is used again."""
    once = httpx.Limits(max_keepalive_connections=0)
    return httpx.Client(base_url=address, trust_env=False, timeout=120, limits=once)
