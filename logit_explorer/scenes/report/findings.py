"""A report in sentences and tables."""

import math
from typing import NamedTuple

from logit_core.tables import Report
from logit_core.tables.questions import Decision, cell_text
from logit_core.tables.rivals import GoodnessOfFit, Rivals
from logit_core.tables.steps import step_for
from logit_explorer.picture.formats import fixed, odds_ratio, short
from logit_explorer.words import Words

SIGNIFICANT = 0.05
LISTED = 5
MOST_NAMED = 20
HEADINGS = ("term", "coefficient", "std_error", "wald_p", "odds_ratio")
FIGURES = ("terms", "deviance", "aic", "bic", "pseudo_r_squared")


class Rows(NamedTuple):
    """A table of text. Each row starts with its heading."""

    head: list[str]
    rows: list[list[str]]


def headline(report: Report, say: Words) -> str:
    """What is predicted, and from which rows."""
    named = [say("class_size", name=name, rows=rows) for name, rows in report.others.items()]
    sentences = [
        say(
            "predicting" if report.weight is None else "predicting_cases",
            event=report.event,
            others=_listing(named, LISTED, say),
            events=round(report.events),
            cases=round(report.cases),
            rows=report.rows_used,
        )
    ]
    if report.left_out:
        # A row with several gaps is counted once, under the first.
        gaps = [
            say("more_gaps_in" if place else "gaps_in", count=count, name=name)
            for place, (name, count) in enumerate(report.left_out.items())
        ]
        count = sum(report.left_out.values())
        sentences.append(say("left_out", count=count, reasons=_listing(gaps, LISTED, say)))
    return say("space").join(sentences)


def decided(report: Report, say: Words) -> list[str]:
    """A sentence on each kind of thing that was done without asking."""
    sentences = []
    for flaw in dict.fromkeys(report.unused.values()):
        names = [name for name, its in report.unused.items() if its == flaw]
        sentences.append(say(f"unused_{flaw}", names=_listing(names, MOST_NAMED, say)))
    if report.redundant:
        sentences.append(say("redundant", names=_listing(report.redundant, MOST_NAMED, say)))
    # The headline counts the gaps already.
    changed = [one for one in report.decisions if one.kind != "gap"]
    return sentences + [decision(one, say) for one in changed[:LISTED]]


def decision(made: Decision, say: Words) -> str:
    return say(f"decided_{made.kind}", **made._asdict())


def separation(report: Report, say: Words) -> str:
    return say(
        f"separated_{report.separation}", names=_listing(report.separated_by, 2 * LISTED, say)
    )


def equation(report: Report) -> str:
    text = f"logit P({report.event}) = {short(report.fit.intercept, 6)}"
    for term, weight in zip(report.design, report.fit.coef.tolist(), strict=True):
        name = f"[{term.name}]" if term.level or term.times else term.name
        text += f" {'−' if weight < 0 else '+'} {short(abs(weight), 6)} × {name}"
    return text


def coefficients(report: Report, say: Words) -> Rows:
    """Coefficients are for one unit, and odds ratios for the step of the plot and sentences."""
    fit = report.fit
    rows = []
    for place, name in enumerate([say("intercept_row"), *report.terms]):
        unit = step_for(report, place - 1) if place else 1
        low, high = (odds_ratio(end * unit) for end in report.intervals[place])
        ratio = odds_ratio(fit.parameters[place] * unit)
        rows.append(
            [
                name,
                short(fit.parameters[place]),
                short(fit.std_errors[place]),
                p_value(fit.p_values[place]),
                ratio if unit == 1 else say("per_step", name=ratio, step=short(unit, 8)),
                say("range", low=low, high=high),
            ]
        )
    return Rows([*map(say, HEADINGS), say(f"interval_{report.interval_method}")], rows)


def sentences(report: Report, say: Words) -> list[str]:
    """A paragraph for each feature and interaction: whether it matters, and by how much."""
    paragraphs = []
    for names, test in report.tests.items():
        verdict = "matters" if test.p_value < SIGNIFICANT else "may_not_matter"
        p = p_value(test.p_value)
        p = p if p.startswith("<") else f"= {p}"
        if len(names) == 2:
            paragraphs.append(say(f"pair_{verdict}", one=names[0], other=names[1], p=p))
        else:
            said = [say(verdict, name=names[0], p=p), *_effects(report, names[0], say)]
            paragraphs.append(say("space").join(said))
    return paragraphs


def figures(report: Report, say: Words) -> str:
    texts = _figure_texts(GoodnessOfFit.of(report))[1:]
    return " · ".join(f"{say(name)} {text}" for name, text in zip(FIGURES[1:], texts, strict=True))


def comparison(rivals: Rivals, say: Words) -> tuple[Rows, str]:
    """Both models' figures, and a sentence on which does better."""
    rows = [
        [say("kept_model"), *_figure_texts(rivals.kept)],
        [say("this_model"), *_figure_texts(rivals.current)],
    ]
    before, now = fixed(rivals.kept.aic), fixed(rivals.current.aic)
    way = "falls" if rivals.current.aic < rivals.kept.aic else "rises"
    if before == now:
        way = "same"
    said = [say(f"aic_{way}", before=before, now=now, rows=rivals.rows)]
    if way != "same":
        said.insert(0, say("kept_parts", names=_listing(list(rivals.kept_parts), MOST_NAMED, say)))
    if test := rivals.test:
        key = "larger_wins" if test.p_value < SIGNIFICANT else "smaller_suffices"
        statistic = fixed(max(test.statistic, 0), 2)
        said.append(say(key, statistic=statistic, degrees=test.degrees, p=p_value(test.p_value)))
    elif way != "same":
        said.append(say("no_test"))
    return Rows(["", *map(say, FIGURES)], rows), say("space").join(said)


def p_value(p: float) -> str:
    if p < 1e-300:
        return "< 1e−300"
    return fixed(p, 3) if p >= 0.001 else short(p, 1)


def _effects(report: Report, name: str, say: Words) -> list[str]:
    partners = [
        one for pair in report.model.interactions if name in pair for one in pair if one != name
    ]
    shape = report.model.shapes.get(name)
    if partners or shape in ("square", "spline"):
        how = say("depends_on", names=say.listing(partners)) if partners else say("bends")
        return [how, _knots(report, name, say)] if shape == "spline" else [how]
    said = []
    for place, term in enumerate(report.design):
        if term.column != name:
            continue
        step = math.log(2) if shape == "log" else step_for(report, place)
        low, high = report.intervals[place + 1] * step
        unshaped = "per_unit" if term.level is None else "per_level"
        said.append(
            say(
                "per_doubling" if shape else unshaped,
                name=name,
                level=term.level,
                reference=term.reference,
                step=short(step, 8),
                event=report.event,
                ratio=odds_ratio(report.fit.coef[place] * step),
                low=odds_ratio(low),
                high=odds_ratio(high),
            )
        )
    return said


def _knots(report: Report, name: str, say: Words) -> str:
    feature = next(one for one in report.encoding.features if one.name == name)
    return say("knots", knots=say.listing([cell_text(knot) for knot in feature.knots]))


def _figure_texts(of: GoodnessOfFit) -> list[str]:
    return [str(of.terms), *map(fixed, of[1:])]


def _listing(items: list[str], most: int, say: Words) -> str:
    return say.listing(items if len(items) <= most else [*items[:most], "…"])
