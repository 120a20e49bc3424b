"""The controls that wait until they are asked for: a model's shape, and how its table was read."""

from collections.abc import Mapping, Sequence
from typing import Any

from logit_core.tables.contents import Columns
from logit_core.tables.counts import count_columns
from logit_core.tables.header import MOST_HEADER_ROWS
from logit_core.tables.model import SHAPES
from logit_core.tables.questions import Excerpt, Meaning, cell_text
from logit_core.tables.steps import step_for
from logit_explorer.picture import Button, Choice, Field, Option, Paragraph, Part, Sheet, Table
from logit_explorer.scenes.report import actions, findings
from logit_explorer.scenes.report.names import shortened
from logit_explorer.scenes.report.table import OpenTable
from logit_explorer.words import Words

LONGEST_OPTION = 40
MOST_LISTED = 20
SEPARATOR_NAMES = {"\t": "tab_character", " ": "spaces"}


def options(names: Sequence[str]) -> list[Option]:
    return [Option(name, text) for name, text in shortened(names, LONGEST_OPTION).items()]


def menu(name: str, say: Words, chosen: str, offered: Sequence[Option]) -> Choice:
    return Choice(name, say(name), [chosen], offered, menu=True)


def count_menu(
    name: str, chosen: str | None, table: OpenTable, columns: Columns, say: Words
) -> Choice:
    """A menu of the columns that could say how many cases a row stands for."""
    could = dict.fromkeys([*count_columns(columns), *table.model.counts])
    offered = options([column for column in could if column != table.model.target])
    return menu(name, say, chosen or "", [Option("", say(f"no_{name}")), *offered])


def shaping(table: OpenTable, columns: Columns, say: Words) -> Sheet:
    """One feature's kind, shape, levels and interactions; and keeping the model to compare."""
    model, name = table.model, actions.column_in_hand(table)
    assert name
    features = model.features or ()
    own: list[Part] = [menu("in_hand", say, name, options(features))]
    is_number = columns.is_number(name) and not model.is_category(name)
    kinds = [Option(kind, say(kind)) for kind in ("number", "category")]
    if _may_be_either(table, columns, name):
        own.append(Choice("kind", "", ["number" if is_number else "category"], kinds))
    if is_number:
        shapes = [Option(shape, say(f"shape_{shape}")) for shape in SHAPES]
        straight = Option("", say("shape_straight"))
        own.append(Choice("shape", say("shape"), [model.shapes.get(name, "")], [straight, *shapes]))
        if name not in model.shapes:
            own.append(Field("unit", say("unit"), cell_text(float(_unit(table, name)))))
    elif levels := actions.level_order(table, name):
        own.append(
            menu("reference", say, str(model.reference.get(name) or levels[0]), options(levels))
        )
        own.append(Choice("order", say("order"), [], options(levels)))
    parts: list[Part] = [Sheet("column", own, "row")]
    if others := [other for other in features if other != name]:
        partners = [one for pair in model.interactions if name in pair for one in pair]
        parts.append(Choice("interacts", say("interacts"), partners, options(others)))
    if not table.source.example:
        parts.append(Sheet("gaps", [Field("gap", say("gap"), submit=say("use"))], "row"))
    keeping = [Button("keep", say("keep"), "1", disabled=not table.scene or table.kept == model)]
    if table.kept:
        keeping.append(Button("keep", say("forget")))
    parts.append(Sheet("keeping", keeping, "row"))
    return Sheet("shaping", parts, folded=say("shaping"))


def _unit(table: OpenTable, name: str) -> float:
    """The rise for which the page tells a feature's odds ratio."""
    if table.scene and name not in table.model.units:
        report = table.scene.report
        if name in report.terms:
            return step_for(report, report.terms.index(name))
    return table.model.units.get(name, 1)


def reading(table: OpenTable, say: Words) -> Sheet:
    """A preview, and each decision beside the means to change it."""
    columns = table.columns
    parts: list[Part] = []
    if not table.source.example:
        parts.append(Sheet("file", _file_controls(table, say), "row"))
    if columns:
        parts.append(Paragraph("size", say("space").join(how_read(table, say))))
        head, rows = Excerpt.of(columns.dataframe)
        kinds = [say(_kind(table, columns, name)) for name in columns.names[: len(head)]]
        parts.append(Table("preview", [say("row"), *head], [[say("kind"), *kinds], *rows]))
        if not table.source.example:
            parts += _decisions(table, columns, say)
    return Sheet("reading", parts, folded=say("how_read"))


def how_read(table: OpenTable, say: Words) -> list[str]:
    assert table.columns
    dataframe = table.columns.dataframe
    how = dataframe.attrs
    sentences = [
        say("size", name=table.source.name, rows=len(dataframe), columns=dataframe.shape[1])
    ]
    if separator := how.get("separator"):
        name = say(SEPARATOR_NAMES[separator]) if separator in SEPARATOR_NAMES else f"“{separator}”"
        sentences.append(say("read_as", encoding=how["encoding"], separator=name))
    return sentences + remarks(table, say)


def remarks(table: OpenTable, say: Words) -> list[str]:
    """What is unusual in how the table was read."""
    assert table.columns
    how, sentences = table.columns.dataframe.attrs, []
    if len(table.sheets) > 1:
        sentences.append(say("from_sheet", sheet=how["sheet"]))
    if (header := how.get("header", 1)) != 1:
        sentences.append(say("header_rows", count=header) if header else say("no_header"))
    if how["notes"]:
        sentences.append(
            say("clutter", rows=say.listing(list(map(str, how["notes"][:MOST_LISTED]))))
        )
    return sentences + [
        _meanings(name, meanings, say) for name, meanings in table.source.recode.items()
    ]


def _may_be_either(table: OpenTable, columns: Columns, name: str) -> bool:
    if columns.is_number(name) or columns.strays(name):
        return bool(columns.levels(name))
    return not table.source.example and actions.as_numbers(columns.levels(name)) is not None


def _kind(table: OpenTable, columns: Columns, name: str) -> str:
    has_numbers = columns.is_number(name) or columns.strays(name)
    return "number" if has_numbers and not table.model.is_category(name) else "category"


def _file_controls(table: OpenTable, say: Words) -> list[Part]:
    source, columns, model = table.source, table.columns, table.model
    how: Mapping[Any, Any] = columns.dataframe.attrs if columns else {"header": source.header or 0}
    automatic = Option("", say("automatic"))
    parts: list[Part] = []
    if len(table.sheets) > 1:
        parts.append(
            menu("sheet", say, how.get("sheet", source.sheet or ""), options(table.sheets))
        )
    if "header" in how:  # A file of SPSS or Stata leaves none of this open.
        counts = options([str(count) for count in range(MOST_HEADER_ROWS + 1)])
        marks = [automatic, Option(".", "1.5"), Option(",", "1,5")]
        parts += [
            menu("header", say, str(how["header"]), counts),
            menu("decimal", say, source.decimal or "", marks),
        ]
        if not table.sheets:
            chosen = source.encodings[0] if len(source.encodings) == 1 else ""
            parts.append(menu("encoding", say, chosen, [automatic, *options(actions.ENCODINGS)]))
    if columns and model.target and count_columns(columns):
        parts.append(count_menu("weights", model.weights or None, table, columns, say))
        if columns.is_number(model.target) and not model.is_grouped:
            parts.append(count_menu("trials", None, table, columns, say))
    if columns:
        parts.append(Field("leave_out_row", say("leave_out_row"), submit=say("use")))
    return parts


def _decisions(table: OpenTable, columns: Columns, say: Words) -> list[Part]:
    how = columns.dataframe.attrs
    rows = [
        Button("put_back", say("put_back", row=row), str(row), once=True)
        for row in how["notes"][:MOST_LISTED]
    ]
    parts: list[Part] = [Sheet("rows", rows, "row")] if rows else []

    def add(sentence: str, *buttons: Button) -> None:
        parts.append(Sheet(sentence, [Paragraph("what", sentence), *buttons], "row"))

    for name, meanings in table.source.recode.items():
        add(_meanings(name, meanings, say), Button("forget_meanings", say("undo"), name, once=True))
    in_use = (table.model.target, *(table.model.features or ()))
    for made in [one for one in how["decisions"] if one.column in in_use][:MOST_LISTED]:
        sentence = findings.decision(made, say)
        if made.kind in ("gap", "merged"):
            cell = f"{made.column}\n{made.text}"
            add(sentence, Button("keep_text", say(f"keep_{made.kind}"), cell, once=True))
        else:
            add(sentence)
    return parts


def _meanings(name: str, meanings: Mapping[Any, Meaning], say: Words) -> str:
    pairs = []
    for cell, meaning in list(meanings.items())[: findings.LISTED]:
        text, meant = cell_text(cell), say("a_gap") if meaning is None else cell_text(meaning)
        pairs.append(say("as_written", text=text) if text == meant else f"{text} → {meant}")
    return say("meanings", name=name, pairs=say.listing(pairs))
