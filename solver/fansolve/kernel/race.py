"""The race to a win: the chance and the value of hands, by the number of draws left.

A *node* is thirteen tiles just after the player's discard. A *step* leads from it to another node, when a
tile of some kind comes. In each go-round three rivals discard, each of whom may end the deal first, and then
the player draws. Of the steps that a tile allows the best is taken, unless letting the tile go is better.

The caller builds the nodes that a node leads to, gives its steps with `add_step`, and then calls `finish`.
"""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import enlarged, enlarged_floats, zeros
from fansolve.kernel.race_curves import Curves

# Where a step's tile may come from.
FROM_WALL: Final = 1
FROM_LEFT: Final = 2
FROM_ANY_RIVAL: Final = 6
RIVALS: Final = 3

HOPELESS: Final = 0  # the first node: a hand that never wins

# A node's cells. With `t` draws left its chance is `figures[_FIGURES + 2 * t]`, and its value follows that.
_FIGURES: Final = 0
_STAYING: Final = 1  # the same for the node that it remains when a go-round brings nothing
_FEWEST: Final = 2  # the range of draws left for which it has figures
_MOST: Final = 3
_STEPS: Final = 4  # where its steps from the wall, from the left and from the others start, and their end
_NODE: Final = 8


@final
class Race:
    """Serves one search at a time, and keeps its arrays for the next."""

    def __init__(self) -> None:
        self.draws: i64 = 0
        self.for_points = False
        self.rivals: i64 = 0
        self.loss = 0.0  # what a rival's win costs
        # By the draws left: the unseen tiles, and the chance that one rival's turn does not end the deal.
        self.pools = vec[float]()
        self.lasting = vec[float]()
        self.curves = Curves([0.0], 0.0)
        self.nodes = zeros(_NODE)
        self.node_end: i64 = 0
        self.figures = vec[float]()
        self.figure_end: i64 = 0
        # Steps of unfinished nodes: sources, kind, where its figures or its curve lie, and example. Then
        # its copies, the scale of a curve or else 0, and the payment.
        self.waiting = zeros(0)
        self.waiting_sizes = vec[float]()
        self.waiting_count: i64 = 0
        # Steps of finished ones, without sources and kind. Of those for one tile only the last has copies.
        self.steps = zeros(0)
        self.sizes = vec[float]()
        self.step_count: i64 = 0
        self.arrivals = vec[float]()  # while tracing: how often play reaches a node, laid out as `figures`
        self.shares: dict[int, float] = {}
        self.left = 0.0  # the part of the play that the last turn did not lead elsewhere

    def start(self, pools: list[float], curves: Curves, rivals: bool, loss: float, for_points: bool) -> None:
        """`pools` go by the draws left. The rivals win at the pace of the `curves`."""
        self.draws, self.pools, self.curves = len(pools) - 1, vec[float](pools), curves
        self.rivals = RIVALS * i64(rivals)
        self.lasting = vec[float]([math.pow(curves.lasting[t], 1.0 / RIVALS) for t in range(self.draws + 1)])
        self.loss, self.for_points = loss, for_points
        self.node_end = self.figure_end = self.waiting_count = self.step_count = 0
        self.finish(0, self.draws)

    def add_step(self, sources: i64, kind: i64, copies: float, node: i64) -> None:
        """Steps for one kind must be added one after another."""
        self.add_ending(sources, kind, copies, self.nodes[node + _FIGURES], 0.0, 0.0, -1)

    def add_ending(
        self, sources: i64, kind: i64, copies: float, curve: i64, scale: float, payment: float, example: i64
    ) -> None:
        """A step to a hand that is no node: it wins with `scale` times a curve's chance, as in `example`."""
        count = self.waiting_count
        if 4 * count == len(self.waiting):
            self.waiting = enlarged(self.waiting, 4 * count + 4)
            self.waiting_sizes = enlarged_floats(self.waiting_sizes, len(self.waiting))
        waiting, sizes, at = self.waiting, self.waiting_sizes, 4 * count
        waiting[at], waiting[at + 1], waiting[at + 2], waiting[at + 3] = sources, kind, curve, example
        sizes[at], sizes[at + 1], sizes[at + 2] = copies, scale, payment
        self.waiting_count = count + 1

    def finish(self, first: i64, most: i64, staying: i64 = -1) -> i64:
        """Makes a node of the steps from number `first` on, with figures for up to `most` draws left.

        With a node for `staying` it has them only for just that many, and then becomes that node.
        """
        node, fewest = self.node_end, i64(0) if staying < 0 else most
        base = self.figure_end - 2 * fewest
        self.node_end += _NODE
        self.figure_end = base + 2 * most + 2
        if self.node_end > len(self.nodes):
            self.nodes = enlarged(self.nodes, self.node_end)
        if self.figure_end > len(self.figures):
            self.figures = enlarged_floats(self.figures, self.figure_end)
        nodes, figures = self.nodes, self.figures
        nodes[node + _FIGURES], nodes[node + _FEWEST], nodes[node + _MOST] = base, fewest, most
        nodes[node + _STAYING] = base if staying < 0 else nodes[staying + _FIGURES]
        self._file_steps(node, first)
        for t in range(fewest, most + 1):
            figures[base + 2 * t], figures[base + 2 * t + 1] = self.outlook(node, t, self.rivals)
        return node

    def outlook(self, node: i64, t: i64, rivals: i64) -> tuple[float, float]:
        """The chance and the value with `t` draws left, when so many rivals discard before the next."""
        if t == 0:
            return 0.0, 0.0
        at = self.nodes[node + _STAYING] + 2 * t - 2
        chance, value = self._turn(node, 0, t, self.figures[at], self.figures[at + 1], 0.0)
        for rival in range(1, rivals + 1):
            chance, value = self._turn(node, rival, t, chance, value, 0.0)
            lasting = self.lasting[t]
            chance, value = chance * lasting, (value + self.loss) * lasting - self.loss
        return chance, value

    def trace(self, start: i64, draws: i64, rivals: i64) -> dict[int, float]:
        """The parts of a node's chance, by the examples of the wins that make it up."""
        self.arrivals = vec[float]([0.0] * self.figure_end)
        self.shares = {}
        self._spread(start, draws, rivals, 1.0)
        for node in range(start, HOPELESS, -_NODE):
            for t in range(self.nodes[node + _MOST], self.nodes[node + _FEWEST] - 1, -1):
                self._spread(node, t, self.rivals, self.arrivals[self.nodes[node + _FIGURES] + 2 * t])
        return self.shares

    def _spread(self, node: i64, t: i64, rivals: i64, part: float) -> None:
        """Follows one go-round forward."""
        if t == 0 or part == 0.0:
            return
        for rival in range(rivals, 0, -1):
            chance, value = self.outlook(node, t, rival - 1)
            self._turn(node, rival, t, chance, value, part * self.lasting[t])
            part = self.left
        at = self.nodes[node + _STAYING] + 2 * t - 2
        self._turn(node, 0, t, self.figures[at], self.figures[at + 1], part)
        self.arrivals[at] += self.left

    def _turn(
        self, node: i64, rival: i64, t: i64, chance: float, value: float, part: float
    ) -> tuple[float, float]:
        """The figures before a tile comes, from those of letting it go. `rival` is 0 for the player's draw.

        When tracing, `part` is how often play comes here, and is passed on along the steps.
        """
        section = node + _STEPS + (rival if rival < 2 else i64(2))
        first, end = self.nodes[section], self.nodes[section + 1]
        self.left = part
        if first == end:
            return chance, value
        steps, sizes, figures, curves = self.steps, self.sizes, self.figures, self.curves.chances
        then = t if rival else t - 1
        hopeless, pool = figures[2 * then + 1], self.pools[t]
        for_points = self.for_points
        best_chance, best_value = chance, value
        best: i64 = -1
        taken = more_chance = more_value = 0.0
        for step in range(first, end):
            at, scale = steps[2 * step], sizes[3 * step + 1]
            if scale:
                new_chance = scale * curves[at + then]
                new_value = hopeless + new_chance * (sizes[3 * step + 2] - hopeless)
            else:
                new_chance, new_value = figures[at + 2 * then], figures[at + 2 * then + 1]
            if new_value > best_value if for_points else new_chance > best_chance:
                best_chance, best_value, best = new_chance, new_value, step
            copies = sizes[3 * step]
            if copies and best >= 0:
                taken += copies
                more_chance += copies * (best_chance - chance)
                more_value += copies * (best_value - value)
                if part:
                    self._pass_on(best, then, min(part * copies / pool, self.left), best_chance)
                best_chance, best_value, best = chance, value, -1
        # Late in a small pool the tiles worth taking can outnumber it, since some were let go before.
        each = 1.0 / (pool if pool > taken else taken)
        return chance + more_chance * each, value + more_value * each

    def _pass_on(self, step: i64, then: i64, part: float, chance: float) -> None:
        self.left -= part
        example = self.steps[2 * step + 1]
        if example < 0:
            self.arrivals[self.steps[2 * step] + 2 * then] += part
        else:
            self.shares[example] = self.shares.get(example, 0.0) + part * chance

    def _file_steps(self, node: i64, first: i64) -> None:
        count, end = self.step_count, self.waiting_count
        if 2 * (count + 3 * (end - first)) > len(self.steps):
            self.steps = enlarged(self.steps, 2 * (count + 3 * (end - first)))
            self.sizes = enlarged_floats(self.sizes, 3 * len(self.steps) // 2)
        nodes, waiting, given, steps, sizes = (
            self.nodes,
            self.waiting,
            self.waiting_sizes,
            self.steps,
            self.sizes,
        )
        for section in range(i64(3)):
            nodes[node + _STEPS + section] = count
            kind: i64 = -1
            for at in range(4 * first, 4 * end, 4):
                if waiting[at] >> section & 1:
                    if waiting[at + 1] == kind:
                        sizes[3 * count - 3] = 0.0
                    kind = waiting[at + 1]
                    steps[2 * count], steps[2 * count + 1] = waiting[at + 2], waiting[at + 3]
                    for size in range(i64(3)):
                        sizes[3 * count + size] = given[at + size]
                    count += 1
        nodes[node + _STEPS + 3] = self.step_count = count
        self.waiting_count = first
