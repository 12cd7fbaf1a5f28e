"""The result of `decisions` in words and tables."""

from collections.abc import Iterator

from euchre_sim.analysis.decisions.values import ChoiceValue, DecisionGroup, DecisionValues
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.matchup import at_score, who_played
from euchre_sim.display.summary import key_in_words
from euchre_sim.display.wording import counted, listed, number, percent, points
from euchre_sim.players.card_kinds import CARD_KINDS
from euchre_sim.stats.estimates import NO_ESTIMATE

_NOUNS = {"bid": "bid", "lead": "first lead", "discard": "discard", "play": "kind of card"}
_MAX_GROUPS_IN_FULL, _MAX_ROWS_IN_FULL = 8, 56


def decision_blocks(found: DecisionValues) -> list[Block]:
    unfinished = [] if found.finished else [Text("Unfinished: these are the figures so far.", "warning")]
    rows = sum(len(offered(group)) for group in found.groups)
    in_full = len(found.groups) <= _MAX_GROUPS_IN_FULL and rows <= _MAX_ROWS_IN_FULL
    return [
        Text(question(found), "heading"),
        *unfinished,
        *([] if found.by else [Text(verdict(found.groups[0]), "verdict"), *_always_legal(found)]),
        _in_full(found) if in_full else _in_brief(found),
        *(Text(note, "note") for note in _notes(found, in_full=in_full)),
    ]


def _notes(found: DecisionValues, *, in_full: bool) -> Iterator[str]:
    if in_full:
        yield "Euchred and March are the makers' rates after that choice, whoever they are. ± holds for each rate."
        chosen = f"Chosen is how often {found.teams['a'].strategy} takes it when it may."
        overlap = (
            "A call of another suit is none of these." if found.moment == "bid" else "One card can be of several kinds."
        )
        adds_up = all(abs(sum(each.chosen.value or 0 for each in group.options) - 1) < 1e-3 for group in found.groups)
        yield chosen if adds_up else f"{chosen} {overlap}"
    else:
        yield "Export it with --table options for how often each choice is euchred, marches and is taken."
    if found.moment != "bid":
        yield "Each kind is valued only where it is legal. So go by Behind, which compares two where both are."
    if found.score:
        yield "Win is the chance of winning the game, and Behind is in that chance."
    if found.by:
        yield "A ? marks a best choice that may be luck."
    yield method(found)


def question(found: DecisionValues) -> str:
    where, by = f" where {found.where}" if found.where else "", f", by {listed(found.by)}" if found.by else ""
    return f"What is each {_NOUNS[found.moment]} worth{at_score(found)}{where}{by}?"


def verdict(group: DecisionGroup) -> str:
    others = rivals(group)
    if not others and group.same:
        return f"There is nothing to choose: {listed([group.best, *group.same])} never differed."
    if not others:
        return "Too few decisions to compare the choices."
    if not group.clear:
        close = [each.choice for each in others if each.behind.side_of(0) < 1] or [others[0].choice]
        return f"Too close to call: {listed([group.best, *close], 'or')}."
    meaning = f" ({CARD_KINDS[group.best].meaning.lower()})" if group.best in CARD_KINDS else ""
    best = "Best where it is legal" if group.always_legal else "Best"
    return f"{best}: {group.best}{meaning}, by {_gap(others[0])} {'of games' if others[0].win else 'points'}."


def _always_legal(found: DecisionValues) -> Iterator[Text]:
    """The answer for a player who wants one habit for all these decisions."""
    if ranking := found.groups[0].always_legal:
        others = sorted(ranking.behind.keys() - ranking.same, key=lambda kind: float(ranking.behind[kind]))
        gaps = [f"{kind} by {(percent if found.score else number)(ranking.behind[kind])}" for kind in others]
        if gaps:
            best = f"{ranking.best} {'is' if ranking.clear else 'may be'} best"
            yield Text(f"Of the kinds that are always legal here, {best}. It leads {listed(gaps)}.")


def method(found: DecisionValues) -> str:
    return (
        f"Every choice was played out on the same deal, in {counted(found.hands, 'decision')} reached by "
        f"{who_played(found)}; seed {found.seed}. Intervals are 95%."
    )


def offered(group: DecisionGroup) -> list[ChoiceValue]:
    """The choices that were ever open. The many kinds of discard or play come best first."""
    found = [option for option in group.options if option.net_points.value is not None or option.choice == group.best]
    if group.same is not None:
        found.sort(key=lambda each: (each.choice != group.best, each.behind.value is None, each.behind.value or 0))
    return found


def rivals(group: DecisionGroup) -> list[ChoiceValue]:
    """The other choices that could be compared with the best, the nearest first."""
    others = (each for each in group.options if each.choice not in (group.best, *(group.same or ())))
    return sorted((each for each in others if each.behind.value is not None), key=lambda each: float(each.behind))


def best_in_words(group: DecisionGroup) -> str:
    return group.best if group.clear else f"{group.best}?"


def _gap(option: ChoiceValue) -> str:
    return percent(option.behind) if option.win else number(option.behind)


def _in_full(found: DecisionValues) -> Table:
    rows, marked = list[list[str]](), []
    for group in found.groups:
        key = [*map(key_in_words, group.key.values()), f"{group.decisions:,}"] if found.by else []
        for option in offered(group):
            gap = "no different" if option.choice in (group.same or ()) else _gap(option)
            if option.choice == group.best:
                marked.append(len(rows))
                gap = "best" if group.clear else "best?"
            shares = option.chosen, option.euchred, option.march
            margin = max(share.margin for share in shares)
            in_percent = [f"{100 * float(share):.1f}" if margin < 1 else NO_ESTIMATE for share in shares]
            worth = [points(option.net_points), *([percent(option.win)] if option.win else [])]
            rows.append([*key, option.choice, *worth, gap, *in_percent, f"{100 * min(margin, 1):.1f}"])
            key = [""] * len(key)
    labels = [*found.by, "Decisions", "Choice"] if found.by else ["Choice"]
    figures = ["Net points", *(["Win"] if found.score else []), "Behind", "Chosen\n%", "Euchred\n%", "March\n%", "±\n%"]
    return Table([*labels, *figures], rows, "", len(labels), marked)


def _in_brief(found: DecisionValues) -> Table:
    """A row for each group. The kinds of discard or play are too many to have a column each."""

    def figures(group: DecisionGroup) -> list[str]:
        if group.same is None:
            return [percent(each.win) if each.win else points(each.net_points) for each in group.options]
        return next(([each.choice, _gap(each)] for each in rivals(group)), ["", ""])

    rows = [
        [*map(key_in_words, group.key.values()), best_in_words(group), f"{group.decisions:,}", *figures(group)]
        for group in found.groups
    ]
    labels, first = [*found.by, "Best", "Decisions"], found.groups[0]
    if first.same is not None:
        return Table([*labels, "Next best", "Behind"], rows, "", len(found.by) + 1)
    title = f"{'The chance of winning' if found.score else 'Net points'} after each choice"
    return Table([*labels, *(option.choice for option in first.options)], rows, title, len(found.by) + 1)
