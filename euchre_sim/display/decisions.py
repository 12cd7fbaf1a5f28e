"""What each choice is worth with a kind of hand, for people to read."""

from collections.abc import Iterator

from euchre_sim.analysis.decisions.values import Choice, DecisionValues, Group
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.matchup import who_played
from euchre_sim.display.summary import key_in_words
from euchre_sim.display.wording import counted, listed, number, points
from euchre_sim.stats.estimates import NO_ESTIMATE

_MAX_GROUPS_IN_FULL = 8


def decision_blocks(found: DecisionValues) -> list[Block]:
    unfinished = [] if found.finished else [Text("Unfinished: these are the figures so far.", "warning")]
    in_full = len(found.groups) <= _MAX_GROUPS_IN_FULL
    return [
        Text(question(found), "heading"),
        *unfinished,
        *([] if found.by else [Text(verdict(found.groups[0]), "verdict")]),
        _in_full(found) if in_full else _in_brief(found),
        *(Text(note, "note") for note in _notes(found, in_full=in_full)),
    ]


def _notes(found: DecisionValues, *, in_full: bool) -> Iterator[str]:
    if in_full:
        yield "Euchred and March are the makers' rates after that choice, whoever they are. ± holds for each rate."
        chosen = f"Chosen is how often {found.teams['a'].strategy} takes it when it may."
        overlap = (
            "One card can be of several kinds."
            if found.moment == "lead"
            else "A call of another suit is none of these."
        )
        adds_up = all(abs(sum(each.chosen.value or 0 for each in group.options) - 1) < 1e-3 for group in found.groups)
        yield chosen if adds_up else f"{chosen} {overlap}"
    else:
        yield "Export it with --table options for how often each choice is euchred, marches and is taken."
    if found.moment == "lead":
        yield "Each kind is valued on the hands that hold it, and Behind compares two on the hands that hold both."
    if found.by:
        yield "A ? marks a best choice that may be luck."
    yield method(found)


def question(found: DecisionValues) -> str:
    where, by = f" where {found.where}" if found.where else "", f", by {listed(found.by)}" if found.by else ""
    return f"What is each {'bid' if found.moment == 'bid' else 'first lead'} worth{where}{by}?"


def verdict(group: Group) -> str:
    rivals = sorted((each for each in offered(group) if each.choice != group.best), key=lambda each: float(each.behind))
    if not rivals or rivals[0].behind.value is None:
        return "Too few decisions to compare the choices."
    if not group.clear:
        close = [each.choice for each in rivals if each.behind.side_of(0) < 1] or [rivals[0].choice]
        return f"Too close to call: {listed([group.best, *close], 'or')}."
    return f"Best: {group.best}, by {number(rivals[0].behind)} points."


def method(found: DecisionValues) -> str:
    return (
        f"Every choice was played out on the same deal, in {counted(found.hands, 'decision')} reached by "
        f"{who_played(found)}; seed {found.seed}. Intervals are 95%."
    )


def offered(group: Group) -> list[Choice]:
    return [option for option in group.options if option.net_points.value is not None or option.choice == group.best]


def best_in_words(group: Group) -> str:
    return group.best if group.clear else f"{group.best}?"


def _in_full(found: DecisionValues) -> Table:
    rows, marked = list[list[str]](), []
    for group in found.groups:
        key = [*map(key_in_words, group.key.values()), f"{group.decisions:,}"] if found.by else []
        for option in offered(group):
            gap = number(option.behind)
            if option.choice == group.best:
                marked.append(len(rows))
                gap = "best" if group.clear else "best?"
            shares = option.chosen, option.euchred, option.march
            margin = max(share.margin for share in shares)
            in_percent = [f"{100 * float(share):.1f}" if margin < 1 else NO_ESTIMATE for share in shares]
            rows.append(
                [*key, option.choice, points(option.net_points), gap, *in_percent, f"{100 * min(margin, 1):.1f}"]
            )
            key = [""] * len(key)
    labels = [*found.by, "Decisions", "Choice"] if found.by else ["Choice"]
    return Table(
        [*labels, "Net points", "Behind", "Chosen\n%", "Euchred\n%", "March\n%", "±\n%"], rows, "", len(labels), marked
    )


def _in_brief(found: DecisionValues) -> Table:
    rows = [
        [
            *map(key_in_words, group.key.values()),
            best_in_words(group),
            f"{group.decisions:,}",
            *(points(option.net_points) for option in group.options),
        ]
        for group in found.groups
    ]
    columns = [*found.by, "Best", "Decisions", *(option.choice for option in found.groups[0].options)]
    return Table(columns, rows, "Net points after each choice", len(found.by) + 1)
