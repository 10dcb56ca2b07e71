"""A smallest set of requests that cannot go together."""

from collections.abc import Sequence

from ortools.sat.python import cp_model

from fansolve.questions.search.model import HandModel
from fansolve.questions.search.requests import Request
from fansolve.questions.search.results import Conflict, OutOfTimeError
from fansolve.questions.search.running import Clock, run
from fansolve_models.language import _


def smallest_conflict(model: HandModel, requests: Sequence[Request], clock: Clock) -> Conflict:
    """For requests that are known to have no hand.

    Dropping them one at a time leaves a conflict from which none can go, but another may be smaller.
    Every hand breaks some request of every conflict, so the fewest requests that all the hands seen
    so far break are tried next, until those conflict too or are no fewer.
    """
    clock.note = _("proved impossible; looking for the reason")
    broken: list[list[int]] = []

    def conflicts(members: list[int]) -> bool:
        if model.search(clock, None, [requests[at].literal for at in members]) is None:
            return True
        broken.append([at for at, request in enumerate(requests) if not model.value(request.literal)])
        return False

    core = list(range(len(requests)))
    smallest = True
    try:
        for dropped in reversed(range(len(requests))):
            if conflicts(rest := [at for at in core if at != dropped]):
                core = rest
        while len(fewest := _fewest_broken(broken, len(requests), clock)) < len(core):
            if conflicts(fewest):
                core = fewest
    except OutOfTimeError:
        smallest = False
    return Conflict(tuple(requests[at].text for at in core), smallest)


def _fewest_broken(broken: list[list[int]], count: int, clock: Clock) -> list[int]:
    model = cp_model.CpModel()
    picked = [model.new_bool_var("") for _ in range(count)]
    for members in broken:
        model.add_bool_or(picked[at] for at in members)
    model.minimize(sum(picked))
    outcome = run(model, clock, linearization_level=2)
    if not outcome.finished:
        raise clock.expired()
    return [at for at, x in enumerate(picked) if outcome.answers[-1](x)]
