"""The two routes from the logit to the sigmoid, a line at a time."""

import math

from logit_core import sigmoid
from logit_explorer.picture import Derivation, DerivationLine
from logit_explorer.picture.formats import short
from logit_explorer.scenes.sigmoid.state import Sigmoid
from logit_explorer.words import Words


def derivation(state: Sigmoid, say: Words) -> Derivation:
    """Each line has beside it the value that both of its sides have now."""
    p, rest = sigmoid(state.z), sigmoid(-state.z)
    routes = {
        "negate": [
            ("ln {1 − p|p} = −z", math.log(rest / p)),
            ("{1 − p|p} = e^{−z}", rest / p),
            ("{1|p} − 1 = e^{−z}", rest / p),
            ("{1|p} = 1 + e^{−z}", 1 / p),
        ],
        "collect": [
            ("{p|1 − p} = e^{z}", p / rest),
            ("p = e^{z} (1 − p)", p),
            ("p (1 + e^{z}) = e^{z}", p / rest),
            ("p = {e^{z}|1 + e^{z}}", p),
        ],
    }
    route = [("ln {p|1 − p} = z", state.z), *routes[state.view], ("p = {1|1 + e^{−z}}", p)]
    lines = [
        DerivationLine(
            say(f"{state.view}_{number}"), algebra, say("both_sides", value=short(value))
        )
        for number, (algebra, value) in enumerate(route)
    ]
    return Derivation("derivation", lines, state.line)
