"""The numerical routines that the core builds on.

SciPy's are used where it is installed, since its direct calls make small fits several times
faster. It has no build for the offline file's Python, so NumPy alone can do the same work.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING or find_spec("scipy"):
    from logit_core.routines import with_scipy as routines
else:
    from logit_core.routines import with_numpy as routines

__all__ = ["routines"]
