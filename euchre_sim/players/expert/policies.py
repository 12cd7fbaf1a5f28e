"""A model as the two halves of a strategy."""

from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.choices import Decision
from euchre_sim.players.bid_tables import Tabulated
from euchre_sim.players.expert.bidder import Bidder
from euchre_sim.players.expert.card_player import CardPlayer
from euchre_sim.players.expert.model import Model
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.strategy import NETWORK_SECONDS, PLAYERS_DECISIONS, PolicySet


def expert_bidder(model: Model, house_rules: PointCount, *, sees_score: bool = True) -> PolicySet:
    """The point count takes the rare decisions that house rules add."""
    bidder = Bidder(model.bids, model.frequencies if sees_score else None)
    definition = {"name": "expert", "weights": model.digest, "score": sees_score}
    bid = Tabulated(bidder, repr(definition), ignores_score=not sees_score, suits_alike=BID_TURNS)
    return PolicySet(definition, house_rules.policies | {Decision.BID: bid}, sees_score, NETWORK_SECONDS)


def expert_player(model: Model) -> PolicySet:
    return PolicySet(
        {"name": "expert", "weights": model.digest},
        dict.fromkeys(PLAYERS_DECISIONS, CardPlayer(model.cards)),
        seconds=NETWORK_SECONDS,
    )
