"""The command's flags. Streamlit is stood in for, so that nothing listens on the network."""

import os
import socket
from types import SimpleNamespace

import psutil
import pytest
from streamlit.web import cli

from logit_explorer.hosts.streamlit import launcher


@pytest.fixture
def launch(monkeypatch):
    def run(*flags, **interfaces):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=a)]
            for name, a in interfaces.items()
        }
        started = []
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(
            psutil, "net_if_stats", lambda: dict.fromkeys(entries, SimpleNamespace(isup=True))
        )
        monkeypatch.setattr(cli, "main", lambda arguments, prog_name: started.extend(arguments))
        monkeypatch.setattr("sys.argv", ["logit-explorer", *flags])
        monkeypatch.setenv(launcher.SHARED_AT, "")
        launcher.main()
        return started[2:]

    return run


def test_by_default_the_address_is_left_to_the_config(launch):
    assert launch("--port", "9000") == ["--server.port=9000"]


def test_sharing_names_the_real_network(launch):
    flags = launch("--share", lo="127.0.0.1", docker0="198.51.100.1", wlan0="192.0.2.7")
    assert flags == ["--server.address=0.0.0.0", "--browser.serverAddress=192.0.2.7"]
    assert os.environ[launcher.SHARED_AT] == "192.0.2.7"


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--share"], "on none"), (["--port", "x"], "1 to 65535")]
)
def test_refusals(launch, capsys, flags, cause):
    with pytest.raises(SystemExit):
        launch(*flags, lo="127.0.0.1")
    assert cause in capsys.readouterr().err
