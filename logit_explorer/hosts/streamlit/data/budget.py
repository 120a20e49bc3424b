"""The memory that all visitors' tables may take between them."""

import threading
from weakref import WeakSet

from logit_core import InputError
from logit_core.tables.limits import MEGABYTE
from logit_explorer.hosts.streamlit.server import table_megabytes
from logit_explorer.scenes.report.table import OpenTable

# Work that needs less than this does not wait, so that a class's small tables outlast a large one.
SMALL = 5 * MEGABYTE


class Budget:
    """Counts what tables hold, and what is reserved for the work that is under way on them."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._tables: WeakSet[OpenTable] = WeakSet()
        self._reserved: dict[OpenTable, int] = {}
        self._lock = threading.Lock()

    def reserve(self, table: OpenTable, size: int) -> bool:
        """Return whether the table now has this much more to work with. If not, it may wait.

        Raises InputError where waiting for others' work to end would not make room.
        """
        with self._lock:
            self._tables.add(table)
            self._reserved.pop(table, None)
            limit = self.size // MEGABYTE
            if table.size + size > self.size:
                message = "This needs more than the {limit:,} MB that the server has for tables."
                raise InputError("over_budget", message, limit=limit)
            held = sum(one.size for one in self._tables)
            if size > SMALL and held + size + sum(self._reserved.values()) > self.size:
                if held + size <= self.size:
                    return False
                message = "Other visitors' tables fill the server's {limit:,} MB. Try again later."
                raise InputError("budget_full", message, limit=limit)
            self._reserved[table] = size
            return True

    def release(self, table: OpenTable) -> None:
        with self._lock:
            self._reserved.pop(table, None)


BUDGET = Budget(table_megabytes() * MEGABYTE)
