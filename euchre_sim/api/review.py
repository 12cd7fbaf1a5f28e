"""`review`: where did we lose points?"""

from collections.abc import Iterable, Mapping
from typing import Any

from euchre_sim.analysis.advice.clues import DOUBT_OF_PEOPLE
from euchre_sim.analysis.review import findings
from euchre_sim.analysis.review.replay import Penalty, scoresheets
from euchre_sim.analysis.review.reviewing import Method, review_games
from euchre_sim.analysis.summary import Entrant
from euchre_sim.api.arguments import command, seed_from, workers_from
from euchre_sim.api.requests import strongest_unless
from euchre_sim.api.result import Records, Result, page_path, plot_path
from euchre_sim.display.progress import progress
from euchre_sim.display.review import deal_details, game_blocks, player_blocks, review_blocks
from euchre_sim.errors import warn
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.output_files import PathLike, write_output
from euchre_sim.formats.recorded.files import gather_games
from euchre_sim.players.loading import PlayerLike, StrategyLike

MAX_PENALTY = 20


class Review(Result, findings.Findings):
    """Each game's scores and faults, and unless it was quick, its costly decisions and its luck."""

    _blocks = review_blocks
    _plot_name = "review"

    def _tables(self) -> Mapping[str, Records]:
        games = self.games
        deals = [_deal_row(number, deal) for number, game in enumerate(games, 1) for deal in game.deals]
        decisions = [
            {"game": each.game, "deal": each.deal, "name": each.name, "player": each.player, **each}
            | {"hand": " ".join(each.hand), "assumptions": " ".join(each.assumptions)}
            for each in findings.decisions_in(games)
        ]
        players = [{key: item for key, item in each.items() if not isinstance(item, list)} for each in self.players]
        return {"deals": deals, "decisions": decisions, "players": players}


@command
def review(
    *files: PathLike | Iterable[PathLike],
    quick: bool = False,
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    partner: StrategyLike | None = None,
    play: PlayerLike | None = None,
    no_read_play: bool = False,
    total_points: bool = False,
    renege_points: int = Penalty.points,
    lone_renege_points: int = Penalty.against_a_loner,
    seed: int = 0,
    jobs: int | None = None,
    plot: PathLike | None = None,
    html: PathLike | None = None,
) -> Review:
    """Replays recorded games under their own rules, and values each decision as `hand` would.

    `strategy` stands in for players 0 and 2, and `against` for players 1 and 3. A `partner` takes player 2's place.
    Unless one is named, a mistake must be one at a club table too. `quick` gives scores and faults alone.
    """
    picture, page = plot_path(plot), page_path(html)
    seed, workers = seed_from(seed), workers_from(jobs)
    penalty = Penalty(
        parse_count(renege_points, "--renege-points", MAX_PENALTY, least=0),
        parse_count(lone_renege_points, "--lone-renege-points", MAX_PENALTY, least=0),
    )
    sources = {"a": strategy, "b": against} | ({} if partner is None else {"partner": partner})
    teams = {key: strongest_unless(source, play) for key, source in sources.items()}
    players = teams["a"], teams["b"], teams.get("partner", teams["a"]), teams["b"]
    club = strategy is None and against is None and partner is None
    method = Method(players, seed, None if no_read_play else DOUBT_OF_PEOPLE, club, total_points)
    recorded, skipped = gather_games(files)
    sheets = scoresheets(recorded, penalty)
    doubts = [f"{sheet.game.file}: {warning}" for sheet in sheets for warning in sheet.warnings]
    for warning in (*(f"Skipped. {each.reason}" for each in skipped), *doubts):
        warn(warning)

    if quick and not (picture or page):
        found = list(map(findings.game_findings, sheets))
    else:
        with progress("Reviewing", 1) as advance:
            found = review_games(sheets, method, workers, advance, quick=quick)
    result = Review(
        games=found,
        costliest=None if quick else findings.costliest(found),
        players=findings.by_player(found),
        teams={key: Entrant.named(team) for key, team in teams.items()},
        club=club,
        total_points=total_points,
        seed=seed,
        skipped=skipped,
    )
    if picture:
        result.plot(picture)
    if page:
        write_output(page, _page(result))
    return result


def _page(found: Review) -> str:
    """One page to share, where each deal opens to show its cards and its decisions."""
    from euchre_sim.display.html.page import picture, render
    from euchre_sim.display.plots.review import review_figure

    games = [(game, picture(review_figure(found, [game])), game_blocks(game)) for game in found.games]
    title = found.games[0].title if len(games) == 1 else f"A review of {len(games):,} games"
    return render("review.html", title=title, games=games, details=deal_details, players=player_blocks(found))


def _deal_row(game: int, deal: findings.DealFindings) -> dict[str, Any]:
    plain = {key: item for key, item in deal.items() if not isinstance(item, list | tuple) and key != "not_valued"}
    pairs = {f"{key}_{team}": each for key in ("points", "score") for team, each in zip("ab", deal[key], strict=True)}
    return {"game": game, **plain, **pairs, "faults": " ".join(fault.kind for fault in deal.faults)}
