"""Serve the page for phones and laptops: hands, the score sheet, practice, review and the rules.

It stores nothing, and needs no internet. Without --host, only this machine can open it.
"""

from argparse import ArgumentParser, Namespace

EXAMPLES = ("fansolve serve", "fansolve serve --host --rules club.toml")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", nargs="?", const="0.0.0.0", metavar="ADDRESS", help="open it to the network")
    add("--port", type=int, default=8000, metavar="N", help="0 is any that is free (default: 8000)")
    add("--rules", nargs="+", action="extend", help="rule files to offer; the page starts with the first")


def run(options: Namespace) -> int:
    from fansolve.web.server import serve

    # An empty name would mean every address.
    serve(options.host or "127.0.0.1", options.port, options.rules or ())
    return 0
