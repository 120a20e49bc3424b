"""The controls above the picture: the outcome, the features, and a question if there is one."""

from logit_core import datasets
from logit_core.tables import Question
from logit_core.tables.contents import Columns
from logit_core.tables.outcome import MOST_CLASSES
from logit_core.tables.questions import cell_text
from logit_explorer.picture import Button, Choice, Field, Option, Paragraph, Part, Sheet, Table
from logit_explorer.scenes.report import actions, folds
from logit_explorer.scenes.report.folds import menu, options
from logit_explorer.scenes.report.lessons import LESSONS
from logit_explorer.scenes.report.table import OpenTable
from logit_explorer.scenes.report.workspace import ORIGINS, Workspace
from logit_explorer.words import Words

MOST_IN_A_ROW = 8  # More choices than this are folded away.


def source_controls(space: Workspace, say: Words) -> list[Part]:
    origins = [Option(origin, say(f"origin_{origin}")) for origin in ORIGINS]
    parts: list[Part] = [Choice("origin", "", [space.origin], origins)]
    if space.origin == "example":
        examples = [Option(name, say(f"example_{name}")) for name in datasets.BUNDLED]
        parts.append(menu("example", say, space.tables["example"].source.name, examples))
    return [Sheet("source", parts, "row")]


def model_controls(table: OpenTable, say: Words) -> list[Part]:
    parts: list[Part] = []
    question = table.question if table.is_current else None
    if table.columns and table.model.target:
        parts.append(Sheet("model", _model(table, table.columns, say), "row"))
    if question:
        parts.append(_question(table, question, say))
    if table.stopped:
        stopped: list[Part] = [
            Paragraph("stopped", say("stopped"), "remark"),
            Button("go_on", say("go_on")),
        ]
        parts.append(Sheet("stopped", stopped, "row"))
    elif table.lacks_room:
        parts.append(Button("go_on", say("try_again")))
    folded = [folds.reading(table, say)]
    if table.columns and table.model.features and not question:
        folded.insert(0, folds.shaping(table, table.columns, say))
    return [*parts, Sheet("folds", folded, "row")]


def lesson_controls(table: OpenTable, say: Words) -> list[Part]:
    numbers, chosen = actions.for_lessons(table)
    if not numbers:
        return []
    buttons = [
        Button("open", say(f"open_{lesson}"), lesson, disabled=not chosen, once=True)
        for lesson in LESSONS
    ]
    choice = Choice("for_lessons", say("into_lessons"), chosen, options(numbers))
    return [choice, Sheet("lessons", buttons, "row")]


def _model(table: OpenTable, columns: Columns, say: Words) -> list[Part]:
    model = table.model
    assert model.target
    parts: list[Part] = [menu("outcome", say, model.target, options(columns.names))]
    levels = columns.levels(model.target)
    chosen = actions.event_classes(model, levels)
    has_event = bool(chosen) or model.above is not None
    if len(levels) == 2 and chosen:
        parts.append(menu("positive", say, chosen[0], options(levels)))
    elif 2 < len(levels) <= MOST_CLASSES and has_event:
        classes = Choice("classes", say("positive"), chosen, options(levels))
        parts.append(_folded_if_long(classes, len(chosen), [], say))
    if model.above is not None:
        parts.append(Field("above", say("above"), cell_text(model.above)))
    if model.is_grouped:
        way = "trials" if model.trials else "failures"
        parts.append(folds.count_menu(way, model.trials or model.failures, table, columns, say))
    if model.features is not None:
        others = [name for name in columns.names if name not in (model.target, *model.counts)]
        features = Choice("features", say("features"), model.features, options(others))
        every = [Button("all_features", say("suggested"), "1"), Button("all_features", say("none"))]
        parts.append(_folded_if_long(features, len(model.features), every, say))
    return parts


def _folded_if_long(choice: Choice, count: int, buttons: list[Button], say: Words) -> Part:
    if len(choice.options) <= MOST_IN_A_ROW:
        return choice
    title = say("so_many_of", label=choice.label, count=count, total=len(choice.options))
    unlabelled = Choice(choice.name, "", choice.chosen, choice.options)
    return Sheet(choice.name, [unlabelled, Sheet("every", buttons, "row")], folded=title)


def _question(table: OpenTable, question: Question, say: Words) -> Sheet:
    details = question.details
    buttons: list[Part] = [
        Button(
            "answer",
            say(f"answer_{answer.code}", **details, subject=answer.subject),
            key,
            once=True,
        )
        for key, answer in actions.answers(table, question).items()
    ]
    columns, target = table.columns, table.model.target
    if columns and question.code == "target" and len(buttons) < len(columns.names):
        offered = [Option("", "…", "…"), *options(columns.names)]
        buttons.append(Choice("outcome", say("another_column"), [""], offered, menu=True))
    if columns and target and question.code == "event":
        if columns.is_number(target) and len(columns.levels(target)) != 2:
            buttons.append(Field("above", say("or_above"), submit=say("use")))
        if 2 < len(columns.levels(target)) <= MOST_CLASSES:
            buttons.append(Paragraph("more_classes", say("more_classes", **details), "hint"))
    head, rows = question.excerpt
    parts: list[Part] = [
        Paragraph("question", say(f"ask_{question.code}", **details), "question"),
        Table("excerpt", [say("row"), *head] if head else [], rows),
        Sheet("answers", buttons, "row"),
    ]
    return Sheet("question", parts, "card")
