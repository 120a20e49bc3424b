"""The `logit-explorer export-quiz` command."""

import argparse
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from logit_core.errors import InputError
from logit_core.quiz import TEMPLATES, TOPICS
from logit_core.quiz.paper import MOST_SEED
from logit_explorer.engine.state import Count
from logit_explorer.scenes.quiz import homework
from logit_explorer.scenes.quiz.figures import QuestionPictures
from logit_explorer.scenes.quiz.state import VARIANTS, Quiz
from logit_explorer.scenes.quiz.wording import title_of
from logit_explorer.words import DEFAULT, LANGUAGES, words


def main(arguments: Sequence[str]) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    say = words(options.lang, "homework")
    if options.list:
        for name, template in TEMPLATES.items():
            title = title_of(name, say) + (" *" if template.is_task else "")
            print(f"{template.topic:10}{name:24}{title}")
        print("*", say("needs_dragging"))
        return
    if not (options.format and options.output):
        parser.error("--format and -o are required")
    topics = _names(parser, options.topics, TOPICS, "topic") or TOPICS
    kinds = _names(parser, options.kinds, TEMPLATES, "kind")
    chosen = homework.chosen_kinds(topics, kinds)
    try:
        bank = homework.bank_of(chosen, options.variants, options.seed, QuestionPictures(), say)
        options.output.write_bytes(homework.FORMATS[options.format].write(bank))
    except InputError as error:
        parser.error(say.error(error))
    except OSError as error:
        parser.error(f"cannot write {options.output}: {error.strerror}")

    counts = {category.kind: len(category.items) for category in bank.categories}
    print(say("written", questions=sum(counts.values()), kinds=len(counts), file=options.output))
    if fewer := [f"{kind} ({count})" for kind, count in counts.items() if count < options.variants]:
        print(say("fewer", kinds=say.listing(fewer)))
    if tasks := [template.name for template in chosen if template.is_task]:
        print(say("left_out", kinds=say.listing(tasks)))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="logit-explorer export-quiz", description="Write questions for a course platform."
    )
    parser.add_argument(
        "--format", choices=homework.FORMATS, help="Moodle XML, or a zip for Canvas"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE")
    parser.add_argument(
        "--variants",
        type=lambda text: _whole_number(text, VARIANTS),
        default=Quiz.variants,
        metavar="N",
        help="of each kind; default: %(default)s",
    )
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--topics", nargs="+", default=[], help=f"of {', '.join(TOPICS)}")
    choice.add_argument("--kinds", nargs="+", default=[], help="see --list")
    parser.add_argument("--lang", choices=LANGUAGES, default=DEFAULT)
    parser.add_argument(
        "--seed",
        type=lambda text: _whole_number(text, Count(0, MOST_SEED)),
        default=1,
        help="another seed gives other numbers; default: %(default)s",
    )
    parser.add_argument("--list", action="store_true", help="name every kind, and write nothing")
    return parser


def _whole_number(text: str, allowed: Count) -> int:
    try:
        return allowed.read(text)
    except ValueError:
        message = f"give a whole number from {allowed.low} to {allowed.high}"
        raise argparse.ArgumentTypeError(message) from None


def _names(
    parser: argparse.ArgumentParser, given: Sequence[str], known: Collection[str], noun: str
) -> list[str]:
    """Names may have commas between them, as in a link."""
    names = re.findall(r"[^,\s]+", " ".join(given))
    for name in names:
        if name not in known:
            parser.error(f"there is no {noun} {name!r}; --list names them all")
    return names
