"""The words and numbers that go with a saved picture."""

from logit_explorer.picture import (
    Choice,
    Derivation,
    Field,
    Picture,
    Readout,
    Slider,
    Switch,
    Table,
)
from logit_explorer.picture.panels import walk

BETWEEN = " · "


def settings_line(picture: Picture) -> str:
    """What each control is set to. Without it, a saved picture would not say what it shows."""
    settings = []
    for control in walk(picture.controls):
        match control:
            case Slider() | Field():
                settings.append(f"{control.label} = {control.text}")
            case Choice():
                chosen = [
                    option.text for option in control.options if option.value in control.chosen
                ]
                settings.append(f"{control.label}: {', '.join(chosen)}")
            case Switch(on=True):
                settings.append(f"{control.label} ✓")
    return BETWEEN.join(settings)


def lines_of(picture: Picture) -> list[str]:
    """All that a picture says outside its plots, as plain lines."""
    lines = [BETWEEN.join(f"{readout.label}: {readout.text}" for readout in picture.readouts)]
    for part in walk(picture.panels):
        if isinstance(part, Table):
            lines += _table_lines(part)
        elif isinstance(part, Derivation):
            shown = part.lines[: part.last_shown + 1]
            lines += [f"{line.reason}: {_in_one_line(line.algebra)}" for line in shown]
    lines += [*picture.note.splitlines(), settings_line(picture)]
    return [line for line in lines if line]


def _table_lines(table: Table) -> list[str]:
    lines = []
    for row in table.rows:
        title, *cells = [cell.text if isinstance(cell, Readout) else cell for cell in row]
        headings = table.head[1:] or [""] * len(cells)
        named = [
            f"{title}, {head}: {cell}" if head else f"{title}: {cell}"
            for head, cell in zip(headings, cells, strict=True)
            if cell
        ]
        lines.append(BETWEEN.join(named))
    return lines


def _in_one_line(algebra: str) -> str:
    return algebra.replace("{", "(").replace("|", ") / (").replace("}", ")")
