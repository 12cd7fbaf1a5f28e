"""A run's figures. One that is declared here reaches the JSON, tables and plots of `run`, `report` and `effect`."""

from collections.abc import Mapping
from typing import Annotated, Self

from euchre_sim.engine.rules import Rules
from euchre_sim.formats.records import Record
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import DealsAbout, Match
from euchre_sim.stats.estimates import Estimate
from euchre_sim.stats.metrics import Metric, PairedTally, Tally, metrics_of

TEAMS = ("a", "b")


class Edges(Record):
    net_points: Annotated[Estimate, Metric("Team a's edge", "a_points - b_points", is_share=False)]
    dealer_net_points: Annotated[Estimate, Metric("Dealer's edge", "dealer_net_points", is_share=False)]


class Rates(Record):
    """Shares of all hands."""

    thrown_in: Annotated[Estimate, Metric("Thrown in", "thrown_in")]
    euchred: Annotated[Estimate, Metric("Euchred", "a_euchred + b_euchred")]
    march: Annotated[Estimate, Metric("March", "a_march + b_march")]
    alone: Annotated[Estimate, Metric("Alone", "a_alone + b_alone")]
    lone_march: Annotated[Estimate, Metric("Lone march", "lone_march")]
    dealer_team_scores: Annotated[Estimate, Metric("Dealer's team scores", "dealer_team_scores")]
    stuck: Annotated[Estimate | None, Metric("Stuck after seven passes", "stuck", needs="stick_the_dealer")] = None
    lone_defender: Annotated[Estimate | None, Metric("Defended alone", "lone_defender", needs="defend_alone")] = None
    farmer: Annotated[Estimate | None, Metric("Swap with the kitty", "farmer", needs="swaps")] = None
    benny_turned: Annotated[Estimate | None, Metric("Benny turned up", "benny_turned", needs="benny")] = None


class TeamFigures(Record):
    points: Annotated[Estimate, Metric("Points a hand", "{team}_points", is_share=False)]
    calls: Annotated[Estimate, Metric("Calls, of all hands", "{team}_calls")]
    euchred: Annotated[Estimate, Metric("Euchred, of its calls", "{team}_euchred", "{team}_calls")]
    march: Annotated[Estimate, Metric("Marches, of its calls", "{team}_march", "{team}_calls")]
    alone: Annotated[Estimate, Metric("Alone, of its calls", "{team}_alone", "{team}_calls")]


class GameFigures(Record):
    win_rate: Annotated[Estimate, Metric("Team a wins", "half_wins", "games + games")]
    hands_per_game: Annotated[Estimate, Metric("Hands a game", "hands", "games", is_share=False)]
    first_dealer_win_rate: Annotated[Estimate, Metric("First dealers win", "first_dealer_half_wins", "games + games")]


class Entrant(Record):
    strategy: str
    play: str

    @classmethod
    def named(cls, strategy: Strategy) -> Self:
        return cls(strategy=strategy.name, play=strategy.play)


class Team(TeamFigures):
    strategy: str
    play: str
    partner: Entrant | None = None  # if its two players differ

    @property
    def name(self) -> str:
        return f"{self.strategy} and {self.partner.strategy}" if self.partner else self.strategy


class Games(GameFigures):
    count: int
    score: tuple[int, int]


class Summary(Edges):
    hands: int
    deals: int
    duplicate: bool
    seed: int
    rules: Rules
    teams: dict[str, Team]
    rates: Rates
    games: Games | None = None
    given_deals: DealsAbout | None = None


class Changes(Edges):
    """One summary less another, figure by figure."""

    rates: Rates
    teams: dict[str, TeamFigures]
    games: GameFigures | None = None


class Setup(Record):
    """Who played, and how. It holds names only, so reading a saved run never loads a strategy."""

    names: tuple[str, str]
    card_players: tuple[str, str]
    rules: Rules
    seed: int
    duplicate: bool
    in_games: bool
    score: tuple[int, int]  # where each game starts
    partner: Entrant | None = None
    given_deals: DealsAbout | None = None

    @classmethod
    def from_match(cls, match: Match) -> Self:
        return cls(
            names=(match.a.name, match.b.name),
            card_players=(match.a.play, match.b.play),
            rules=match.rules,
            seed=match.seed,
            duplicate=match.duplicate,
            in_games=match.in_games,
            score=match.start,
            partner=Entrant.named(match.partner) if match.partner else None,
            given_deals=match.deals.about if match.deals else None,
        )


def estimates(record: type, tally: Tally, rules: Rules, **blanks: str) -> Mapping[str, Estimate]:
    """The estimates for that record's fields, but for those whose rule is off."""
    shown = {name: each for name, each in metrics_of(record).items() if not each.needs or getattr(rules, each.needs)}
    return {name: tally.estimate(metric, **blanks) for name, metric in shown.items()}


def changes(both: PairedTally, *, in_games: bool) -> Changes:
    plain = Rules()
    return Changes(
        rates=Rates(**estimates(Rates, both, plain)),
        teams={team: TeamFigures(**estimates(TeamFigures, both, plain, team=team)) for team in TEAMS},
        games=GameFigures(**estimates(GameFigures, both, plain)) if in_games else None,
        **estimates(Edges, both, plain),
    )


def summarise(setup: Setup, tally: Tally) -> Summary:
    rules, games, partners = setup.rules, None, (setup.partner, None)
    if setup.in_games:
        games = Games(count=tally.total("games"), score=setup.score, **estimates(GameFigures, tally, rules))
        if rules.hands_per_game and games.count:
            games.hands_per_game = Estimate.around(rules.hands_per_game, 0)
    teams = {
        team: Team(strategy=name, play=player, partner=partner, **estimates(TeamFigures, tally, rules, team=team))
        for team, name, player, partner in zip(TEAMS, setup.names, setup.card_players, partners, strict=True)
    }
    return Summary(
        hands=tally.total("hands"),
        deals=tally.total("deals"),
        duplicate=setup.duplicate,
        seed=setup.seed,
        rules=rules,
        teams=teams,
        rates=Rates(**estimates(Rates, tally, rules)),
        games=games,
        given_deals=setup.given_deals,
        **estimates(Edges, tally, rules),
    )
