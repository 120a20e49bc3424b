"""The little of orjson that the engine uses. orjson has no build for the browser."""

import json
import re
from typing import Any

OPT_SERIALIZE_NUMPY = 0
TEXT_OR_NO_NUMBER = re.compile(r'("(?:[^"\\]|\\.)*")|NaN|-?Infinity')

loads = json.loads


def dumps(value: Any, option: int = 0) -> bytes:
    text = json.dumps(value, separators=(",", ":"), default=lambda array: array.tolist())
    if "NaN" in text or "Infinity" in text:
        text = TEXT_OR_NO_NUMBER.sub(lambda found: found[1] or "null", text)
    return text.encode()
