"""A worker's task in a run."""

from euchre_sim.simulation.match import Block, Match, Recording
from euchre_sim.simulation.measures import run_measures
from euchre_sim.simulation.runner import play_match
from euchre_sim.stats.sums import Arrays, added
from euchre_sim.storage.checkpoints import PART
from euchre_sim.storage.packing import Recorder, pack


def play_block(match: Match, saving: bool, block: Block) -> Arrays:
    """The block's tally, and its hands if they are to be saved."""
    measures, recorder = run_measures(match.rules), Recorder(match, block) if saving else None
    batches = play_match(match, block, Recording(pack, recorder.add) if recorder else None)
    tally = added(measures.sums(results).arrays() for results in batches)
    return {**tally, PART: recorder.parquet()} if recorder else tally
