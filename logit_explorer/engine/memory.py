"""Results that most frames of a drag would work out again."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, cast


def remember[Method: Callable[..., Any]](most: int) -> Callable[[Method], Method]:
    """Keep a method's latest results on its instance.

    Not lru_cache: on the class it would be shared between visitors, and on the instance it
    would make a cycle that keeps a large table alive after its scene has gone.
    """

    def decorate(method: Method) -> Method:
        @wraps(method)
        def remembering(self: object, *arguments: Hashable) -> Any:
            results = vars(self).setdefault(f"{method.__name__} results", {})
            if (result := results.pop(arguments, None)) is None:
                result = method(self, *arguments)
            results[arguments] = result
            for oldest in list(results)[:-most]:
                results.pop(oldest, None)
            return result

        return cast(Method, remembering)

    return decorate
