"""A game as a player writes it down. Every slip in a file is refused at once, each with its line and its fix."""

import re
from collections.abc import Sequence
from typing import Any

from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import PLAYERS, team_of
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.plain_text import one_line
from euchre_sim.formats.recorded import game
from euchre_sim.formats.recorded.game import COMPASS, MAX_DEALS, RecordedGame, StatedScore, TeamPoints
from euchre_sim.formats.recorded.paper_deals import paper_deal
from euchre_sim.formats.recorded.paper_lines import NEW_DEAL, SKIPPED, UNCLEAR, Line, Page, paper_lines, without_asides
from euchre_sim.formats.recorded.paper_words import letters, read_rules, split_at_names

_HEAD = ("title", "players", "score", "rules")
_USUAL_KEYS = (*_HEAD, "dealer", "upcard", "bids", "discard", "trick", "swap", "lone defender")


def paper_game(text: str) -> RecordedGame:
    if text.startswith("{\\rtf"):
        raise InputError("this is rich text. Save it as plain text.")
    page = Page()
    if seating := next((line for line in paper_lines(text, COMPASS) if line.key == "players"), None):
        with page.at(seating):
            page.players = _players(seating.value)
        page.refuse_slips()  # no other line can be judged without the names
    lines = list(paper_lines(text, page.players))
    head, *deals = _sections([line for line in lines if _is_read(line, page)])
    if len(deals) > MAX_DEALS:
        raise InputError(f"line {deals[MAX_DEALS][0].number}: a file holds at most {MAX_DEALS} deals. Split it.")
    heading, scores = _heading(head, page), _scores([head, *deals], page)
    recorded = tuple(paper_deal(each, page) for each in deals)
    if not deals:
        raise InputError("no line starts a deal, as 'dealer: North' would.")
    page.refuse_slips()
    return RecordedGame(
        **heading,
        players=page.players,
        start=next((each.score for each in scores if each.deals == 0), (0, 0)),
        stated_scores=scores,
        deals=recorded,
        warnings=tuple(
            f"Line {line.number} was skipped: {line.value[:40]!r}. Put # before a note."
            for line in lines
            if line.key == SKIPPED
        ),
    )


def _is_read(line: Line, page: Page) -> bool:
    with page.at(line):
        if line.key == UNCLEAR and line.label:
            raise unknown("key or player", line.label, (*_USUAL_KEYS, *page.players))
        if line.key == UNCLEAR:
            raise InputError(f"{line.value!r} could be the title or a rule. Put 'title:' or 'rules:' before it.")
    return line.key not in (UNCLEAR, SKIPPED, "note")


def _sections(lines: Sequence[Line]) -> list[list[Line]]:
    """The lines before the first deal, and then those of each deal, which starts at a heading or at its dealer."""
    sections: list[list[Line]] = [[]]
    for line in lines:
        keys = [each.key for each in sections[-1]]
        under_a_heading = NEW_DEAL in keys and "dealer" not in keys
        if line.key == NEW_DEAL or (line.key == "dealer" and not under_a_heading):
            sections.append([])
        sections[-1].append(line)
    return [section for section in sections if [line.key for line in section] != [NEW_DEAL]]


def _heading(lines: Sequence[Line], page: Page) -> dict[str, Any]:
    """The game's title and rules."""
    title, rules, seen = "", dict[str, Any](), set()
    for line in lines:
        with page.at(line):
            if line.key in seen and line.key != "rules":
                raise InputError(f"this is a second {line.key!r} line. Keep one.")
            seen.add(line.key)
            if line.key == "title":
                title = one_line(line.value, game.LONGEST_TITLE)
            elif line.key == "rules":
                more = read_rules(without_asides(line.value))
                if any(rules.setdefault(name, value) != value for name, value in more.items()):
                    raise InputError("this contradicts an earlier rule. Keep one.")
            elif line.key == "teams":
                teams = [each for each, _ in split_at_names(line.value, page.players) if each is not None]
                if len(teams) != PLAYERS or team_of(teams[0]) != team_of(teams[1]):
                    raise InputError("teams do not say who sat where. Give 'players' clockwise, partners opposite.")
            elif line.key not in ("players", "score", "final score"):
                sample = f"dealer: {page.players[0]}"
                raise InputError(
                    f"{line.label or line.key!r} belongs to a deal. Start the deal above it, as in {sample!r}."
                )
    return {"title": title, "rules": Rules(**rules), "to_score": "game_to" in rules or "hands_per_game" not in rules}


def _players(written: str) -> tuple[str, ...]:
    written = re.sub(r"(?i)\s*\((me|yo|dealer)\)|(?<!\b\w)(?<!\b[js]r)[.!]+$", "", written).strip(",; ")
    names = re.split(r"[,;\t，]+", written)
    if len(names) > 2:  # "Ann and Cy, Bob and Dee" would not be clockwise
        names[-1:] = filter(str.strip, re.split(r"\s(?:and|&|y)\s", names[-1]))
    if len(names) == 1:
        names = re.split(r"\s*[/|]\s*|\s[-–—]\s" if re.search(r"[/|]|\s[-–—]\s", written) else r"\s+", written)
    names = [one_line(re.sub(r"^\s*[1-4][.)]\s", "", name), game.LONGEST_NAME) for name in names]
    if len(names) != PLAYERS or not all(names):
        raise InputError("name four players, clockwise and with commas, as in 'players: Ann, Bob, Cy, Dee'.")
    for name in names:
        if names.count(name) > 1 or letters(name) in map(letters, _USUAL_KEYS):
            raise InputError(f"{name!r} could mean two things. Give that player another name, or add an initial.")
    return tuple(names)


def _scores(sections: Sequence[Sequence[Line]], page: Page) -> tuple[StatedScore, ...]:
    """Every score that the file states. One above a deal's bids is from before that deal."""
    scores = []
    for number, lines in enumerate(sections):
        for index, line in enumerate(lines):
            is_before = number > 0 and any(later.key == "bids" for later in lines[index:])
            if line.key in ("score", "final score"):
                with page.at(line):
                    deals = len(sections) - 1 if line.key == "final score" else number - is_before
                    scores.append(StatedScore(deals, _score(line.value, page.players), line.number))
    return tuple(scores)


def _score(written: str, players: Sequence[str]) -> TeamPoints:
    """With the first player's team first, unless names show another order."""
    written = re.sub(r"(?i)^(\d+)\W*(all|each|iguales)\b", r"\1-\1", written)
    named = split_at_names(written, players)
    teams = list(dict.fromkeys(team_of(player) for player, _ in named if player is not None))
    words = without_asides(" ".join(words for _, words in named))
    pair = re.fullmatch(r"[^\w-]*(?:(?:and|y)\b\W*)?(\d{1,4})(?:\W|\b(?:to|a|and|y)\b)+(\d{1,4})(?:\W|and|y)*", words)
    if not pair or (len(teams) == 1 and named[0][0] is None):
        raise InputError(f"give the score with {players[0]}'s team first, such as 8-9, not {written[:40]!r}.")
    first, second = int(pair[1]), int(pair[2])
    return (second, first) if teams[:1] == [1] else (first, second)
