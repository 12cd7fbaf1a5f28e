"""What `leaks` of the card play takes on two cores, whether a planted habit is mended, and what `by-the-book` loses."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure, scaled, timed
from benchmarks.kinds_of_hand import LEAST_WON_BACK, MAX_SECONDS_FOR_LEAKS, net_points

MAX_LOSS_BY_THE_BOOK = 0.035

_PLANTED = {"play": "highest_winner if place = 4 and partner_winning", "discard": "ace if trumps >= 3"}


def figures(scale: float) -> Iterator[Figure]:
    size = ("--hands", scaled(400_000, scale)) if scale != 1 else ()
    for of, habit in _PLANTED.items():
        Path("leaky.toml").write_text(f'base = "standard"\n{of}s = ["{habit}"]')
        found = timed("leaks", "--of", of, "--strategy", "leaky.toml", *size, "--jobs", 2, "--no-save", "--json")
        yield Figure(f"leaks of the {of}", found.seconds, "s", at_most=MAX_SECONDS_FOR_LEAKS)
        won_back = sum(leak["gain"]["value"] for leak in found.json["leaks"][:1]) / -net_points("leaky.toml", scale)
        yield Figure(f"  of the cost of '{habit}', the first line wins back", won_back, "", at_least=LEAST_WON_BACK)
    loss = -net_points("standard:play=by-the-book", scale)
    yield Figure(
        "by-the-book loses to standard, in 100 hands", 100 * loss, "points", at_most=100 * MAX_LOSS_BY_THE_BOOK
    )
