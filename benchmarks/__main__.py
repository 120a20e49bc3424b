"""`python -m benchmarks [name ...]` runs the named benchmarks, or all of them."""

import subprocess
import sys

NAMES = (
    *("fits", "tables", "data", "drags", "network", "packets"),
    *("pages", "hall", "poll", "offline"),
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}", flush=True)
    # A process each, so that none inherits another's threads or memory.
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
