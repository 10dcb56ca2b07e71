"""Fan selection as a CP-SAT model: the only place that chooses between fans."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import TYPE_CHECKING, NamedTuple

from fansolve_models.constraints.instances import SETS, Instances
from fansolve_models.constraints.totals import add_doubled, doubled
from fansolve_models.errors import RulesError
from fansolve_models.language import _

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

# CP-SAT reports its bounds as doubles, so an objective stays where those are exact.
_OBJECTIVE_RANGE = 2**50
# In CP-SAT's deterministic seconds. Only a rule file with dozens of tangled items comes near it.
_MOST_WORK = 1.0
# Up to this many candidates, presolve costs more than the search. Far beyond it, the search needs it.
_TINY = 24


class Candidate(NamedTuple):
    """All that selection knows of an instance. The masks have a bit for each candidate of the problem."""

    points: int
    doubles: int
    item: int  # equal for instances of one item; they stand together, earlier items first
    link: int  # the sets that it ties together
    conflicts: int
    absorbs: int


def all_candidates(instances: Instances) -> list[Candidate]:
    """Every instance of a rule set as a candidate, for a hand that is not yet known."""
    return [
        Candidate(
            instance.clause.points * instance.times,
            instance.clause.doubles * instance.times,
            instance.clause.rank,
            instance.link,
            conflicts,
            absorbs,
        )
        for instance, conflicts, absorbs in zip(
            instances.all, instances.conflicts, instances.absorbs, strict=True
        )
    ]


def subset(candidates: Sequence[Candidate], kept: Sequence[int]) -> list[Candidate]:
    """Some of the candidates, as a problem of their own."""

    def renumbered(mask: int) -> int:
        return sum(1 << new for new, old in enumerate(kept) if mask >> old & 1) if mask else 0

    chosen = (candidates[at] for at in kept)
    return [c._replace(conflicts=renumbered(c.conflicts), absorbs=renumbered(c.absorbs)) for c in chosen]


def ties_within(candidates: Sequence[Candidate], sets: int) -> list[int]:
    """How many times each candidate ties these sets together."""
    return [max(0, (candidate.link & sets).bit_count() - 1) for candidate in candidates]


def touching(candidates: Sequence[Candidate]) -> list[int]:
    """For each candidate, a mask of those that one of the principles' constraints could share with it."""
    on_set = [sum(1 << at for at, c in enumerate(candidates) if c.link >> each & 1) for each in range(SETS)]
    absorbers = [(at, candidate.absorbs) for at, candidate in enumerate(candidates) if candidate.absorbs]
    masks = []
    for index, candidate in enumerate(candidates):
        mask = candidate.conflicts | candidate.absorbs
        for each, linked in enumerate(on_set):
            mask |= linked if candidate.link >> each & 1 else 0
        masks.append(mask | sum(1 << at for at, absorbed in absorbers if absorbed >> index & 1))
    return masks


def add_principles(
    model: "CpModel",
    candidates: Sequence[Candidate],
    chosen: Sequence["IntVar"],
    found: Sequence["LinearExpr"] | None = None,
) -> None:
    """The scoring principles. Over an unknown hand, `found` says which candidates it has."""
    _add_exclusions(model, candidates, chosen)
    _add_absorptions(model, candidates, chosen, found)
    _add_account_once(model, candidates, chosen)


def _add_exclusions(model: "CpModel", candidates: Sequence[Candidate], chosen: Sequence["IntVar"]) -> None:
    """Non-repeat and non-identical: both come down to pairs that cannot be scored together."""
    for first, second in combinations(range(len(candidates)), 2):
        if candidates[first].conflicts >> second & 1:
            model.add_at_most_one(chosen[first], chosen[second])


def _add_absorptions(
    model: "CpModel",
    candidates: Sequence[Candidate],
    chosen: Sequence["IntVar"],
    found: Sequence["LinearExpr"] | None,
) -> None:
    """A fan that cannot avoid one instance of another leaves one of those found unscored."""
    for index, candidate in enumerate(candidates):
        absorbed = [other for other in range(len(candidates)) if candidate.absorbs >> other & 1]
        for _item, run in groupby(absorbed, lambda other: candidates[other].item):
            others = list(run)
            available = len(others) if found is None else sum(found[other] for other in others)
            for other in others:
                scored = sum(chosen[each] for each in others)
                model.add(scored <= available - 1).only_enforce_if(chosen[index], chosen[other])


def _add_account_once(model: "CpModel", candidates: Sequence[Candidate], chosen: Sequence["IntVar"]) -> None:
    """The links make no cycle: no n sets are tied together more than n - 1 times."""
    for sets in range(1 << SETS):
        ties = ties_within(candidates, sets)
        if sets and sum(ties) >= sets.bit_count():
            model.add(sum(tie * x for tie, x in zip(ties, chosen, strict=True) if tie) < sets.bit_count())


def select(candidates: Sequence[Candidate], forced: int = 0) -> int:
    """The best choice, as a mask. It includes at least one of the `forced` candidates, if any are given.

    Best is most points after doubling. Ties go to more of the earlier item, then to the earlier
    instance, so that the answer never depends on how the solver searched.
    """
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    chosen = [model.new_bool_var("") for _ in candidates]
    add_principles(model, candidates, chosen)
    if forced:
        model.add_bool_or(x for at, x in enumerate(chosen) if forced >> at & 1)
    solver = quick_solver(len(candidates))
    solver.parameters.max_deterministic_time = _MOST_WORK
    for objective in _packed([_value(model, candidates, chosen), *_tie_breaks(candidates, chosen)]):
        model.maximize(objective)
        status = solver.solve(model)
        if status in (cp_model.FEASIBLE, cp_model.UNKNOWN):
            raise RulesError(
                _(
                    "{count} items of the rule set compete for this hand, "
                    "in too tangled a way for the best choice to be proved"
                ).format(count=len(candidates))
            )
        if status != cp_model.OPTIMAL:
            raise RuntimeError(f"fan selection ended without an optimum: {solver.response_stats()}")
        model.add(objective == solver.value(objective))
    return sum(solver.value(x) << at for at, x in enumerate(chosen))


def quick_solver(candidates: int = 0) -> "CpSolver":
    """A solver for small models, whose set-up would cost more than their search."""
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if candidates <= _TINY:
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.symmetry_level = 0
        solver.parameters.linearization_level = 0
    # Otherwise a solve leaves SIGINT set to kill the process, a notebook's kernel included.
    solver.parameters.catch_sigint_signal = False
    return solver


def _value(
    model: "CpModel", candidates: Sequence[Candidate], chosen: Sequence["IntVar"]
) -> tuple["LinearExpr | int", int]:
    """What a choice is worth, and the most that it could be."""
    points = sum(c.points * x for c, x in zip(candidates, chosen, strict=True))
    doubles = sum(c.doubles * x for c, x in zip(candidates, chosen, strict=True))
    most_points, most_doubles = sum(c.points for c in candidates), sum(c.doubles for c in candidates)
    if not most_doubles:
        return points, most_points
    if not most_points:
        return doubles, most_doubles
    return add_doubled(model, points, doubles, most_points, most_doubles), doubled(most_points, most_doubles)


def _tie_breaks(
    candidates: Sequence[Candidate], chosen: Sequence["IntVar"]
) -> list[tuple["LinearExpr | int", int]]:
    items = [
        [chosen[at] for at in run] for _, run in groupby(range(len(chosen)), lambda at: candidates[at].item)
    ]
    return [*((sum(item), len(item)) for item in items), *((x, 1) for item in items for x in item[:-1])]


def _packed(terms: list[tuple["LinearExpr | int", int]]) -> Iterator["LinearExpr | int"]:
    """Terms in order of importance, each with its greatest value, as few objectives as will fit."""
    objective: LinearExpr | int = 0
    span = 1
    for term, most in terms:
        if span > 1 and span * (most + 1) > _OBJECTIVE_RANGE:
            yield objective
            objective, span = 0, 1
        objective, span = objective * (most + 1) + term, span * (most + 1)
    yield objective
