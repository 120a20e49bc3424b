"""The style of the app's pages, and the addresses of their scripts."""

import hashlib

from logit_explorer.hosts import poll
from logit_explorer.hosts.assets import FILES, ROUTES, style

HOST_FOLDER = "hosts/streamlit/web"
STYLE = style(HOST_FOLDER, poll.FOLDER)
# In each file's address, so that browsers may keep it for good.
FINGERPRINT = hashlib.sha256("".join(FILES.values()).encode()).hexdigest()[:10]


def address(name: str) -> str:
    return f"{ROUTES}/files/{FINGERPRINT}/{name}"
