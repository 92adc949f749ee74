from .checking.report import check as check
from .contest.round_robin import tournament as tournament
from .exercises import exercise as exercise
from .tracing import trace as trace
