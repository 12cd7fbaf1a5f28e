"""A model as the two halves of a strategy."""

from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.choices import Decision
from euchre_sim.players.bid_tables import Tabulated
from euchre_sim.players.expert import house
from euchre_sim.players.expert.bidder import Bidder
from euchre_sim.players.expert.card_player import CardPlayer
from euchre_sim.players.expert.model import Model
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.strategy import NETWORK_SECONDS, PLAYERS_DECISIONS, PolicySet

_MASTERS_SECONDS = 2 * NETWORK_SECONDS


def expert_bidder(model: Model, house_rules: PointCount, *, sees_score: bool = True) -> PolicySet:
    """The point count takes the decisions that house rules add, unless the model has learned them."""
    frequencies = model.frequencies if sees_score else None
    definition = {"name": "master" if model.bids_as_master else "expert", "weights": model.digest, "score": sees_score}
    bidder = Bidder(model.bids, frequencies, model.digest)
    bid = Tabulated(bidder, repr(definition), not sees_score, suits_alike=BID_TURNS)
    learned = dict.fromkeys(house.DECISIONS, house.House(model.house, frequencies)) if model.house else {}
    return PolicySet(definition, house_rules.policies | learned | {Decision.BID: bid}, sees_score, NETWORK_SECONDS)


def expert_player(model: Model, *, sees_score: bool = True) -> PolicySet:
    player = CardPlayer(model.cards, model.close_calls, model.frequencies if sees_score else None)
    policies = dict.fromkeys(PLAYERS_DECISIONS, player)
    if model.plays_as_master:
        definition = {"name": "master", "weights": model.digest, "score": sees_score}
        return PolicySet(definition, policies, sees_score, _MASTERS_SECONDS, sees_score_slightly=True)
    return PolicySet({"name": "expert", "weights": model.digest}, policies, seconds=NETWORK_SECONDS)
