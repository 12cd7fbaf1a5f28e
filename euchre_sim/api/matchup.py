"""Who plays whom, under which rules and at what score, for `odds`, `hand` and `chart`."""

import dataclasses
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.api.arguments import RuleOptions, ScoreLike, rules_from, score_from, seed_from
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS
from euchre_sim.errors import EuchreWarning
from euchre_sim.players import catalogue
from euchre_sim.players.loading import StrategyLike, load_strategy, warn_of_idle_settings
from euchre_sim.players.strategy import Strategy


@dataclass(frozen=True)
class Matchup:
    players: tuple[Strategy, Strategy, Strategy, Strategy]  # clockwise from the one who asks
    rules: Rules
    standing: Standing | None
    seed: int

    @classmethod
    def of(
        cls,
        ours: Strategy,
        theirs: Strategy,
        partner: Strategy,
        score: ScoreLike | None,
        seed: int,
        options: RuleOptions,
    ) -> Self:
        rules = rules_from(options)
        points = score_from(score, rules)
        for player in {each.name: each for each in (ours, theirs, partner)}.values():
            warn_of_idle_settings(player.name, player.chosen_settings, rules, in_games=points is not None)
        if options.get("first_dealer") is not None:
            warnings.warn("--first-dealer has no effect here: the dealer is known.", EuchreWarning, stacklevel=3)
        for name in ("game_to", "hands_per_game"):
            if points is None and options.get(name) is not None:
                warnings.warn(f"--{name.replace('_', '-')} has no effect without --score.", EuchreWarning, stacklevel=3)
        standing = None if points is None else Standing(*points, rules.hands_per_game)
        return cls((ours, theirs, partner, theirs), rules, standing, seed_from(seed))

    @classmethod
    def for_advice(
        cls,
        strategy: StrategyLike | None,
        against: StrategyLike | None,
        partner: StrategyLike | None,
        play: str | None,
        score: ScoreLike | None,
        seed: int,
        options: RuleOptions,
    ) -> Self:
        """Whatever is not named is the strongest that is built in."""

        def load(source: StrategyLike | None) -> Strategy:
            named = catalogue.STRONGEST_BIDDER if source is None else source
            return load_strategy(named, play, default_play=catalogue.STRONGEST_PLAYER)

        ours = load(strategy)
        theirs = ours if against is strategy else load(against)
        return cls.of(ours, theirs, ours if partner is None else load(partner), score, seed, options)

    def seating(self, seat: int) -> tuple[Strategy, ...]:
        """Seats 1 to 4, with the one who asks in that seat."""
        return tuple(self.players[(other - seat) % len(SEATS)] for other in SEATS)

    @property
    def about(self) -> dict[str, Any]:
        """What a result says of how it was made."""
        ours, theirs, partner = ({"strategy": each.name, "play": each.play} for each in self.players[:3])
        teams = {"a": ours, "b": theirs} | ({} if self.players[2] is self.players[0] else {"partner": partner})
        score = None if self.standing is None else list(self.standing[:2])
        return {"teams": teams, "rules": self.rules, "score": score, "seed": self.seed}

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players[:2]]

    @property
    def settings(self) -> Mapping[str, Any]:
        """All that decides a saved result, but for the count."""
        a, b, partner = (player.definition for player in self.players[:3])
        rules = dataclasses.asdict(self.rules)
        return {"a": a, "b": b, "partner": partner, "rules": rules, "score": self.about["score"], "seed": self.seed}
