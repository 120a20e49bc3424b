"""Rebuilds a frame from its changes, as web/socket.js does."""


def patched(old, changes):
    if "=" in changes:
        return changes["="]
    if "+" in changes:
        padded = old + [0] * len(changes["+"])
        return [number + step for number, step in zip(padded, changes["+"], strict=False)]
    if "&" in changes:
        return "&".join(patched(old.split("&"), changes["&"]))
    if "~" in changes:
        start, between, end = changes["~"]
        return old[:start] + between + old[len(old) - end :]
    new = old.copy()
    for key, inner in changes.items():
        place = int(key) if isinstance(old, list) else key
        new[place] = patched(old[place], inner)
    return new
