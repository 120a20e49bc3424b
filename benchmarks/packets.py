"""The same drags with every packet delayed, acknowledgements too, as on a real network.

It needs Linux, with `unshare` and `ip`. In a network namespace of its own, TCP to 127.0.0.1 is
routed through a device whose packets this process reads, keeps for a while, and writes back.
"""

import fcntl
import os
import select
import shutil
import struct
import subprocess
import sys
import time
from collections import deque

from benchmarks.drags import LINKS, report
from benchmarks.network import ROUND_TRIP_MS
from benchmarks.pointer import chromium
from tests.harness import Server, Tab

DEVICE = "slow0"
TUNSETIFF, IP_PACKETS_ALONE = 0x400454CA, 0x1001  # From linux/if_tun.h.
ROUTE_THROUGH_DEVICE = f"""
set -e
ip link set lo up
ip link set {DEVICE} up
cd /proc/sys/net/ipv4/conf
echo 1 | tee all/route_localnet all/accept_local >/dev/null
echo 0 | tee all/rp_filter {DEVICE}/rp_filter >/dev/null
ip rule add pref 100 lookup local
ip rule del pref 0
ip rule add pref 10 iif lo ipproto tcp lookup 7
ip route add 127.0.0.1 dev {DEVICE} src 127.0.0.1 table 7
"""
THIS = [sys.executable, "-m", "benchmarks.packets"]


def drag():
    with Server() as server, chromium() as browser:
        tab = Tab(browser, server.url, reduced_motion="reduce")
        for link, title in LINKS.items():
            report(tab.open(link), title or link, round_trip=ROUND_TRIP_MS)


def delay_packets():
    if subprocess.check_output(["ip", "-brief", "link", "show", "up"]):
        sys.exit("This changes routes, so it runs only in a new network namespace.")
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH", DEVICE.encode(), IP_PACKETS_ALONE))
    subprocess.run(["sh", "-c", ROUTE_THROUGH_DEVICE], check=True)
    kept = deque()  # Each packet, after the time when it is due.
    with subprocess.Popen([*THIS, "drag"]) as dragging:
        while dragging.poll() is None:
            patience = max(kept[0][0] - time.monotonic(), 0) if kept else 0.2
            if select.select([device], [], [], patience)[0]:
                kept.append((time.monotonic() + ROUND_TRIP_MS / 2000, os.read(device, 1 << 16)))
            while kept and kept[0][0] <= time.monotonic():
                os.write(device, kept.popleft()[1])
    sys.exit(dragging.returncode)


def main():
    if shutil.which("unshare") and shutil.which("ip"):
        subprocess.run(["unshare", "--map-root-user", "--net", *THIS, "delay"], check=True)
    else:
        print("Left out: it needs Linux, with unshare and ip.")


if __name__ == "__main__":
    {"": main, "delay": delay_packets, "drag": drag}["".join(sys.argv[1:])]()
