"""A run's figures, from its tally."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeAlias

from euchre_sim.engine.rules import Rules
from euchre_sim.simulation.match import Match
from euchre_sim.simulation.tally import TEAMS, weights
from euchre_sim.stats.estimates import Estimate, rate, ratio
from euchre_sim.stats.sums import Sums, Weights


class Figure(NamedTuple):
    """One total of a tally over another."""

    top: Weights
    bottom: Weights
    is_share: bool = True

    def of(self, tally: Sums) -> Estimate:
        return rate(tally, self.top, self.bottom) if self.is_share else ratio(tally, self.top, self.bottom, step=1)


_HANDS, _GAMES = weights("hands"), weights("games")

NET_POINTS = Figure(weights("a_points") - weights("b_points"), _HANDS, is_share=False)
DEALER_NET_POINTS = Figure(weights("dealer_net_points"), _HANDS, is_share=False)
RATES = {
    "thrown_in": Figure(weights("thrown_in"), _HANDS),
    **{name: Figure(weights(f"a_{name}", f"b_{name}"), _HANDS) for name in ("euchred", "march", "alone")},
    **{name: Figure(weights(name), _HANDS) for name in ("lone_march", "dealer_team_scores")},
}
TEAM_FIGURES = {
    team: {
        "points": Figure(weights(f"{team}_points"), _HANDS, is_share=False),
        "calls": Figure(weights(f"{team}_calls"), _HANDS),
        **{name: Figure(weights(f"{team}_{name}"), weights(f"{team}_calls")) for name in ("euchred", "march", "alone")},
    }
    for team in TEAMS
}
GAME_FIGURES = {
    "win_rate": Figure(weights("half_wins"), 2 * _GAMES),
    "hands_per_game": Figure(_HANDS, _GAMES, is_share=False),
    "first_dealer_win_rate": Figure(weights("first_dealer_half_wins"), 2 * _GAMES),
}
# The rate that each house rule adds, where it brings a new event.
RULE_EVENTS = {
    "stick_the_dealer": "stuck",
    "defend_alone": "lone_defender",
    "farmers_hand": "farmer",
    "go_under": "farmer",
    "benny": "benny_turned",
}


@dataclass(frozen=True)
class Setup:
    """Who played, and how. It holds names only, so reading a saved run never loads a strategy."""

    names: tuple[str, str]
    card_players: tuple[str, str]
    rules: Rules
    seed: int
    duplicate: bool
    in_games: bool = False
    start: tuple[int, int] = (0, 0)

    @classmethod
    def of(cls, match: Match) -> Self:
        names, card_players = (match.a.name, match.b.name), (match.a.play, match.b.play)
        return cls(names, card_players, match.rules, match.seed, match.duplicate, match.in_games, match.start)


Summary: TypeAlias = dict[str, Any]


def summarise(setup: Setup, tally: Sums) -> Summary:
    """What `run --json` prints."""

    def estimates(figures: dict[str, Figure]) -> dict[str, Estimate]:
        return {name: figure.of(tally) for name, figure in figures.items()}

    events = {name: Figure(weights(name), _HANDS) for rule, name in RULE_EVENTS.items() if getattr(setup.rules, rule)}
    summary = {
        "hands": round(tally.total(_HANDS)),
        "deals": round(tally.total(weights("deals"))),
        "duplicate": setup.duplicate,
        "seed": setup.seed,
        "rules": setup.rules,
        "teams": {
            team: {"strategy": name, "play": player, **estimates(TEAM_FIGURES[team])}
            for team, name, player in zip(TEAMS, setup.names, setup.card_players, strict=True)
        },
        "net_points": NET_POINTS.of(tally),
        "dealer_net_points": DEALER_NET_POINTS.of(tally),
        "rates": estimates(RATES | events),
    }
    if setup.in_games:
        games: dict[str, Any] = {"count": round(tally.total(_GAMES)), "score": setup.start, **estimates(GAME_FIGURES)}
        if setup.rules.hands_per_game and games["count"]:
            games["hands_per_game"] = Estimate.around(setup.rules.hands_per_game, 0)
        summary["games"] = games
    return summary
