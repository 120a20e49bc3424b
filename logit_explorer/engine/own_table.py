"""A visitor's own small table: its place in a state and a link, and the controls that take it."""

import re
from dataclasses import dataclass
from typing import Annotated

from logit_core.datasets.typed import DIGITS, MOST_ROWS, TypedTable
from logit_explorer.engine.state import OnOff, State
from logit_explorer.picture import Paragraph, Part, Sheet, Switch, TextBox
from logit_explorer.words import Words

OWN = "own"  # The preset that shows the visitor's data, typed or sent from the data page.


class TableText:
    """Each row's values and then a or b, for its class; then the names. Tabs part the names.

    1_7a4_6b~hours<tab>sleep<tab>result<tab>failed<tab>passed
    """

    def read(self, text: str) -> TypedTable:
        rows, _, names = text.partition("~")
        *parts, rest = re.split("([ab])", rows, maxsplit=MOST_ROWS)
        *headings, class_0, class_1 = names.split("\t")
        if rest:
            raise ValueError(text)
        values = tuple(tuple(map(float, row.split("_"))) for row in parts[::2])
        labels = tuple(map("ab".index, parts[1::2]))
        return TypedTable(tuple(headings), (class_0, class_1), values, labels)

    def write(self, value: TypedTable | None) -> str:
        if value is None:
            return ""
        rows = "".join(
            "_".join(f"{number:z.{DIGITS}g}" for number in row) + "ab"[label]
            for row, label in zip(value.values, value.labels, strict=True)
        )
        return rows.replace("+", "") + "~" + "\t".join([*value.headings, *value.classes])


@dataclass(frozen=True)
class WithTable(State):
    """The state of a lesson that takes a table, which lasts through its presets and steps."""

    table: Annotated[TypedTable | None, TableText()] = None
    share: Annotated[bool, OnOff()] = False  # Its owner lets it into links and lectures.


def table_of(state: State) -> TypedTable | None:
    return state.table if isinstance(state, WithTable) else None


def table_controls(state: WithTable, set_aside: TypedTable | None, say: Words) -> Sheet:
    say = say.within("own_table")
    in_box = state.table or set_aside
    text = in_box.text() if in_box else ""
    parts: list[Part] = [
        TextBox(
            "table", say("label"), text, lines=5, placeholder=say("example"), submit=say("use")
        ),
        Paragraph("how", say("how", most=MOST_ROWS), "small"),
    ]
    if state.table:
        parts.insert(1, Switch("share", say("share"), state.share))
    return Sheet("own-table", parts, folded=say("fold"))
