"""A visitor's language and projector mode, and how a link sets them, in any host."""

from collections.abc import Callable
from dataclasses import dataclass

from logit_explorer.engine import links
from logit_explorer.engine.links import Display, Settings
from logit_explorer.engine.own_table import OWN
from logit_explorer.words import DEFAULT, LANGUAGES, Words, words


@dataclass
class Visitor:
    browser_language: str
    chosen_language: str | None = None
    present: bool = False

    @property
    def language(self) -> str:
        return self.chosen_language or self.browser_language

    def say(self, section: str = "common") -> Words:
        return words(self.language, section)

    def take_display(self, query: Settings) -> list[str]:
        """Take a link's language and projector mode, and return any that made no sense."""
        opened = links.read_fields(Display(), query)
        self.chosen_language = opened.value.lang or self.chosen_language
        if opened.value.present is not None:
            self.present = opened.value.present
        return opened.damaged

    def take_choice(self, choice: object) -> None:
        """Take what was chosen on the toolbar."""
        match choice:
            case {"lang": str(language)} if language in LANGUAGES:
                self.chosen_language = language
            case {"present": bool(present)}:
                self.present = present

    def follow(
        self, page: str, query: Settings, open_settings: Callable[[Settings], list[str]]
    ) -> str:
        """Follow a link, and say what was wrong with it, if anything.

        `open_settings` returns the names that it could not use.
        """
        settings = links.page_settings(page, query)
        damaged = self.take_display(query) + settings.damaged + open_settings(settings.value)
        say = self.say()
        if "v" in damaged:
            return say("later_link")
        if "preset" in damaged and query["preset"] == OWN:
            return say("own_data_absent")
        return say("damaged_link", names=say.listing(damaged)) if damaged else ""

    @property
    def display(self) -> Display:
        """What a link should say of the language and the projector."""
        named = self.chosen_language or self.language != DEFAULT
        return Display(self.language if named else None, self.present or None)

    def query(self, settings: Settings) -> dict[str, str]:
        """All that the address of a page with these settings should hold."""
        return links.page_query(settings, self.display)
