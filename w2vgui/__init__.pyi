# The public names. Type checkers read this list, and so does __init__.py.
from .api.evaluation import built_in_benchmarks as built_in_benchmarks
from .api.evaluation import evaluate as evaluate
from .api.evidence import matches as matches
from .api.evidence import passages as passages
from .api.evidence import predicted_contexts as predicted_contexts
from .api.evidence import usage as usage
from .api.evidence import why as why
from .api.experiments import model_of as model_of
from .api.experiments import runs_of as runs_of
from .api.experiments import stability as stability
from .api.experiments import sweep as sweep
from .api.findings import save_finding as save_finding
from .api.groups import compare as compare
from .api.groups import periods as periods
from .api.groups import split as split
from .api.maps import axes as axes
from .api.maps import map_points as map_points
from .api.maps import save_axes as save_axes
from .api.maps import save_graph as save_graph
from .api.maps import save_heat_map as save_heat_map
from .api.maps import save_map as save_map
from .api.model import Model as Model
from .api.model import load as load
from .api.report import save_curves as save_curves
from .api.report import save_report as save_report
from .api.texts import read_texts as read_texts
from .api.training import train as train
from .api.trend import trend as trend
from .core.errors import W2VError as W2VError
from .corpus.corpus import Corpus as Corpus
from .corpus.reading import read_corpus as read_corpus
from .lesson.quiz.sets import quiz as quiz
from .lesson.worked import step as step

__version__: str
