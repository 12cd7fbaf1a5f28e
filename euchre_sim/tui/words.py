"""The game's texts. Each language has a catalogue in messages/, and its rules and glossary are the docs' own pages."""

import itertools
from pathlib import Path

from rich.text import Text

from euchre_sim.engine.rules import ABOUT, HOUSE_RULES
from euchre_sim.formats.messages import Messages
from euchre_sim.formats.plain_text import without_controls
from euchre_sim.formats.text_files import read_text
from euchre_sim.tui.hand import YOU, short_name, suit_mark

PLAYER_KEYS = ("you", "west", "partner", "east")
TEAM_KEYS = ("us", "them")

_HERE = Path(__file__).parent


def _declared() -> dict[str, str]:
    """Each house rule's own words, which stand wherever a catalogue has none."""
    names = {f"option.{rule}": ABOUT[rule].words.capitalize() for rule in HOUSE_RULES}
    return names | {f"help.{rule}": ABOUT[rule].meaning for rule in HOUSE_RULES}


class Words:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.catalogue = _declared() | Messages(lang, _HERE / "messages")

    def __call__(self, key: str, /, **values: object) -> Text:
        """The message, in bold between its asterisks. The values are never markup."""
        pieces = [without_controls(piece.format(**values)) for piece in self.catalogue[key].split("*")]
        return Text.assemble(*zip(pieces, itertools.cycle(("", "bold"))))

    def about(self, player: int, key: str, /, **values: object) -> Text:
        """What a player does, in the second person or the third."""
        if player == YOU:
            return self(f"{key}.you", **values)
        return self(f"{key}.other", who=self(f"subject.{PLAYER_KEYS[player]}"), **values)

    def count(self, key: str, number: int) -> str:
        return self(f"{key}.one" if number == 1 else f"{key}.many", number=number).plain

    def player(self, player: int) -> str:
        return self(f"player.{PLAYER_KEYS[player]}").plain

    def card(self, card: str) -> str:
        """As it stands in a sentence, where Spanish gives it an article."""
        kind = {"B": "benny", "J": "jack", "Q": "queen"}.get(card[0], "other")
        return self(f"card.{kind}", name=short_name(card)).plain

    def suit(self, suit: str) -> str:
        """As it stands in a sentence."""
        return self(f"suit.{suit.lower()}").plain

    def suit_label(self, suit: str) -> str:
        return f"{suit_mark(suit)} {self.suit(suit).capitalize()}"

    def page(self, name: str) -> str:
        """A page of the docs, which a wheel carries in pages/."""
        docs = _HERE / "pages" if (_HERE / "pages").is_dir() else _HERE.parents[1] / "docs"
        return read_text((docs if self.lang == "en" else docs / self.lang) / f"{name}.md")
