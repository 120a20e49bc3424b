"""The `logit-explorer` command."""

import argparse
import ipaddress
import os
import socket
import sys
from pathlib import Path

import psutil

# Tells the pages which address to put in links, when the lecturer's browser says localhost.
SHARED_AT = "LOGIT_EXPLORER_HOST"
# How the interfaces of containers, virtual machines and tunnels are named.
VIRTUAL = ("docker", "br-", "v", "tun", "utun")


def main() -> None:
    if sys.argv[1:2] == ["export-quiz"]:
        from logit_explorer.hosts import export_quiz  # It loads every lesson.

        export_quiz.main(sys.argv[2:])
    else:
        serve()


def serve() -> None:
    parser = argparse.ArgumentParser(
        description="Learn logistic regression by moving things.",
        epilog="To write homework for Moodle or Canvas: logit-explorer export-quiz --help",
    )
    parser.add_argument("--port", type=_port, help="default: 8501, or the next that is free")
    parser.add_argument("--share", action="store_true", help="serve the local network too")
    options = parser.parse_args()

    flags = [f"--server.port={options.port}"] if options.port else []
    if options.share:
        host = os.environ.get(SHARED_AT) or network_address()
        if host is None:
            parser.error("--share needs a network, and this computer is on none")
        os.environ[SHARED_AT] = host
        # With its address named, Streamlit prints it and asks no outside service for one.
        flags += ["--server.address=0.0.0.0", f"--browser.serverAddress={host}"]

    from streamlit.web import cli  # Slow to import, and --help does not need it.

    cli.main(["run", str(app_script()), *flags], prog_name="streamlit")


def app_script() -> Path:
    """In a wheel the app lies inside this package; in a checkout, beside it."""
    package = Path(__file__).parents[2]
    return (package / "site" if (package / "site").is_dir() else package.parent) / "app.py"


def network_address() -> str | None:
    """This computer's address on the local network, found without sending anything."""
    up = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    real: list[str] = []
    virtual: list[str] = []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in up and entry.family == socket.AF_INET and _reachable(entry.address):
                (virtual if name.lower().startswith(VIRTUAL) else real).append(entry.address)
    return next(iter(real + virtual), None)


def _reachable(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return not (parsed.is_loopback or parsed.is_link_local)


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)
