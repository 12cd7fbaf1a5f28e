from typing import Annotated, Any

from typer import Argument, Option

import euchre_sim
from euchre_sim.cli import advice_options, options


def _text(flag: str, metavar: str, meaning: str) -> Any:
    return Option(flag, metavar=metavar, help=meaning, show_default=False)


@options.takes_rules
def command(
    cards: Annotated[list[str], Argument(metavar="CARDS", help="Your five cards as dealt, such as JH JD AH 10S 9C.")],
    upcard: Annotated[str, _text("--upcard", "C", "The card turned up.")],
    seat: Annotated[int, _text("--seat", "N", "1 to 4, from the dealer's left. Seat 4 deals.")],
    round_: Annotated[int | None, _text("--round", "N", "2 for your turn in round 2, after all have passed.")] = None,
    bids: Annotated[str | None, _text("--bids", "BIDS", "The bidding from seat 1, such as pass,pass,H.")] = None,
    discard: Annotated[str | None, _text("--discard", "C", "What you put down as dealer.")] = None,
    played: Annotated[str | None, _text("--played", "CARDS", "The cards played so far, in order.")] = None,
    score: advice_options.Score = None,
    strategy: advice_options.Strategy = None,
    against: advice_options.Against = None,
    partner: advice_options.Partner = None,
    play: options.Play = None,
    hands: Annotated[
        str | None, _text("--hands", "N", "Hands for each choice. Default: enough for 0.02 points, or a few seconds.")
    ] = None,
    seed: options.Seed = 0,
    jobs: Annotated[
        int | None, _text("--jobs", "N", "Worker processes for the odds behind --score. Default: 1.")
    ] = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
    trump: Annotated[str | None, _text("--trump", "SUIT", "Benny turned up: the suit that you named blind.")] = None,
    farmer: Annotated[int | None, _text("--farmer", "N", "Farmer's hand: another seat that swapped.")] = None,
    gave: Annotated[str | None, _text("--gave", "CARDS", "Farmer's hand: the three that you gave.")] = None,
    took: Annotated[str | None, _text("--took", "CARDS", "Farmer's hand: the three that you took.")] = None,
    lone_defender: Annotated[
        int | None, _text("--lone-defender", "N", "Defend alone: the seat that does, or 0 for none.")
    ] = None,
    **rules: Any,
) -> None:
    """What should I do with this hand?

    Every choice is played out on the same layouts of the cards that you cannot see.

    \b
      euchre-sim hand JH AH 9H AS 10C --upcard KH --seat 1
      euchre-sim hand JD QD AS KS 9C --upcard 9H --seat 1 --round 2 --score 8-9
      euchre-sim hand AS KS QD 9H 10C --upcard JH --seat 1 --bids pass,pass,pass,H
    """
    result = euchre_sim.hand(
        cards,
        upcard,
        seat,
        round=round_,
        bids=bids,
        discard=discard,
        played=played,
        trump=trump,
        farmer=farmer,
        gave=gave,
        took=took,
        lone_defender=lone_defender,
        score=score,
        strategy=strategy,
        against=against,
        partner=partner,
        play=play,
        hands=hands,
        seed=seed,
        jobs=jobs,
        plot=plot,
        **rules,
    )
    options.present(result, as_json)
