"""Listens, and says where."""

import logging
import socket
from collections.abc import Sequence
from importlib import import_module
from ipaddress import ip_address

import ifaddr
import segno
import uvicorn

from fansolve.web import limits
from fansolve.web.app import application
from fansolve.web.rule_sets import RuleSets
from fansolve_models.language import _
from fansolve_models.phrases import cause_of


def serve(host: str, port: int, rules: Sequence[str] = ()) -> None:
    """Runs until it is interrupted. Port 0 is any that is free."""
    rule_sets = RuleSets(rules)
    with _listening(host, port) as listener:
        address, port = listener.getsockname()[:2]
        opened = not ip_address(address).is_loopback
        machine = socket.gethostname()
        names = [host, machine, f"{machine.partition('.')[0]}.local"] if opened else [host]
        # Or else the first hand whose answer is not stored would hold up everyone's for a second.
        import_module("ortools.sat.python.cp_model")
        # Ctrl-C reaches the workers too, and asyncio would remark on their going.
        logging.getLogger("asyncio").setLevel(logging.ERROR)
        announce(address, port)
        config = uvicorn.Config(
            application(rule_sets, names, opened),
            access_log=False,  # an address holds a hand
            log_level="error",
            limit_concurrency=limits.CONNECTIONS,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
            ws="none",
        )
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError, TypeError) as error:
        message = _("cannot listen on {host}, port {port}: {fault}. Choose another --port or --host")
        fault = cause_of(error).partition(" (while")[0] if isinstance(error, OSError) else error
        raise OSError(message.format(host=host, port=port, fault=fault)) from None
    # asyncio sets this only on sockets that it made. Without it a response's body waits 40 ms for its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def announce(address: str, port: int) -> None:
    listening = ip_address(address)
    addresses = _on_the_network() if listening.is_unspecified else [address]
    first, *others = [
        f"http://[{each}]:{port}/" if ":" in each else f"http://{each}:{port}/"
        for each in addresses or ["127.0.0.1"]
    ]
    print(_("The page is at {address}").format(address=first))
    for other in others:
        print(_("and at {address}").format(address=other))
    if listening.is_loopback:
        print(_("Only this machine can open it. Add --host to let phones on your network in."))
    elif addresses:
        segno.make(first, micro=False).terminal(border=2)
        print(_("Anyone on your network can open it. Point a phone's camera at the code."))
    else:
        print(_("This machine is on no network, so no phone can open it yet."))
    print(_("Ctrl-C stops it."), flush=True)


def _on_the_network() -> list[str]:
    """From the adapters, so a network with no internet is found too. Wi-Fi's usual range comes first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [each for each in found if not (ip_address(each).is_loopback or ip_address(each).is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each.startswith("172.")))
