"""What stands above every view of the quiz on a screen: the mode, the topics and any warning."""

from logit_core.quiz import TOPICS
from logit_core.quiz.progress import Progress
from logit_explorer.picture import Button, Choice, Option, Paragraph, Part, Sheet
from logit_explorer.scenes.quiz.state import MODES, Quiz
from logit_explorer.words import Words


def choices(state: Quiz, say: Words) -> Sheet:
    """The mode, and the topics where they matter."""
    modes = Choice("mode", "", [state.view], [Option(mode, say(f"mode_{mode}")) for mode in MODES])
    if state.view == "progress":
        return Sheet("top", [modes], "row", printed=False)
    names = {topic: say.within(topic)("tab") for topic in TOPICS}
    options = [Option("", say("all_topics")), *(Option(*named) for named in names.items())]
    chosen = say.listing([names[topic] for topic in state.topics]) or say("all_topics")
    topics = Choice("topic", "", state.topics or ("",), options)
    folded = Sheet("topics", [topics], folded=say("topics_are", topics=chosen))
    return Sheet("top", [modes, folded], "row", printed=False)


def warnings(state: Quiz, progress: Progress, say: Words) -> list[Part]:
    parts: list[Part] = [Paragraph("blocked", say("blocked"), "warning")] if state.blocked else []
    if state.damaged:
        ways = [
            Button("copy", say("keep_copy"), command="save-stored"),
            Button("start-afresh", say("start_afresh"), str(progress.seed), once=True),
        ]
        parts += [Paragraph("damaged", say("unreadable"), "warning"), Sheet("ways", ways, "row")]
    return parts
