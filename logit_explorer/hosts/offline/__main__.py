"""Write dist/logit-explorer.html."""

from pathlib import Path

from logit_explorer.hosts.offline.build import build

target = Path("dist/logit-explorer.html")
build(target, cache=Path(".offline_cache"))
print(f"{target}: {target.stat().st_size / 1e6:.1f} MB")
