"""Write dist/logit-explorer.html."""

import subprocess
import sys
from pathlib import Path

from logit_explorer.hosts.offline.build import build

target = Path("dist/logit-explorer.html")
try:
    build(target, cache=Path(".offline_cache"))
except (FileNotFoundError, subprocess.CalledProcessError) as error:
    sys.exit(f"The build needs Node.js 26 and npm, and the first one needs the network.\n{error}")
print(f"{target}: {target.stat().st_size / 1e6:.1f} MB")
