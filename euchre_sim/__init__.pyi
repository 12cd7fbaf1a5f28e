from .api.chart import chart as chart
from .api.compare import compare as compare
from .api.decisions import decisions as decisions
from .api.effect import effect as effect
from .api.export import export as export
from .api.hand import hand as hand
from .api.leaks import leaks as leaks
from .api.odds import odds as odds
from .api.review import review as review
from .api.run import run as run
from .api.saved import load as load
from .api.saved import report as report
from .api.show import show as show
from .api.solve import solve as solve
from .api.strategies import strategies as strategies
from .api.sweep import sweep as sweep
from .api.train import train as train
from .api.tune import tune as tune
from .engine.rules import Rules as Rules
from .errors import EuchreError as EuchreError
from .errors import EuchreWarning as EuchreWarning
from .errors import InputError as InputError
from .errors import StrategyError as StrategyError
from .players.user_code.plain_view import PlainView as PlainView
from .stats.estimates import Estimate as Estimate
from .tui.launch import play as play

__version__: str
