"""Breaks a selection problem into parts that share no constraint, and recalls CP-SAT's answer to each."""

from collections.abc import Sequence
from typing import Final, final

from librt.strings import BytesWriter, read_i8, write_i32_le, write_i64_le
from librt.vecs import vec
from mypy_extensions import i32, i64

from fansolve.kernel import store
from fansolve.kernel.bits import ZERO, bit, lowest_bit, mix, zeros
from fansolve.kernel.memo import Memo
from fansolve_models.constraints.instances import Instances
from fansolve_models.constraints.selection import all_candidates, touching

MOST_CANDIDATES: Final = 62  # in one reading, so that a choice among them is one mask
_BYTE_SHIFT: Final = 3
_IN_BYTE: Final = 7
# The second word of a `store.CANDIDATE` holds its doubles, then these.
_ITEM_SHIFT: Final = 16
_LINK_SHIFT: Final = 24


@final
class Parts:
    """A problem is a mask over `found`, which lists instances in ascending order. So is its answer."""

    def __init__(self, instances: Instances, live: bool) -> None:
        candidates = all_candidates(instances)
        self.live = live
        self.points: vec[i64] = vec[i64]([candidate.points for candidate in candidates])
        self.doubles: Final = vec[i64]([candidate.doubles for candidate in candidates])
        self.items: Final = vec[i64]([candidate.item for candidate in candidates])
        self.links: Final = vec[i64]([candidate.link for candidate in candidates])
        width = len(candidates) // 8 + 1
        self.width: i64 = width
        self.conflicts: Final = b"".join(
            [candidate.conflicts.to_bytes(width, "little") for candidate in candidates]
        )
        self.absorbs: Final = b"".join(
            [candidate.absorbs.to_bytes(width, "little") for candidate in candidates]
        )
        self.touches: Final = b"".join([mask.to_bytes(width, "little") for mask in touching(candidates)])
        self.has_doubles: Final = any(self.doubles)
        self.found: Final = zeros(MOST_CANDIDATES)
        self.near: Final = zeros(MOST_CANDIDATES)  # for each, those that it shares a constraint with
        self.members: Final = zeros(MOST_CANDIDATES)
        self.answer: Final = zeros(1)
        self.memo = Memo()

    def choose(self, problem: i64) -> i64:
        if self.live:
            return self._answer(problem) if problem else ZERO
        self._find_neighbours(problem)
        chosen: i64 = 0
        rest = problem
        while rest:
            part = rest & -rest
            edge = part
            while edge:
                reached = self.near[lowest_bit(edge)] & rest & ~part
                edge = edge & (edge - 1) | reached
                part |= reached
            rest ^= part
            if part & (part - 1) == 0:
                chosen |= part
            elif self.has_doubles and self._trades_points_for_doubles(part):
                # What a double is worth depends on all the other points.
                return self._answer(problem)
            else:
                chosen |= self._answer(part)
        return chosen

    def choose_among(self, instances: Sequence[int], problem: i64) -> i64:
        """`choose`, where the problem is a mask over these instances."""
        for at, instance in enumerate(instances):
            self.found[at] = instance
        return self.choose(problem)

    def content(self, members: vec[i64], size: i64) -> bytes:
        """The problem among these instances, in `store.CANDIDATE` records. No rule's name enters it."""
        writer = BytesWriter()
        item: i64 = 0
        for at in range(size):
            instance = members[at]
            if at and self.items[instance] != self.items[members[at - 1]]:
                item += 1
            conflicts: i64 = 0
            absorbs: i64 = 0
            for other in range(size):
                conflicts |= self._entry(self.conflicts, instance, members[other]) << other
                absorbs |= self._entry(self.absorbs, instance, members[other]) << other
            write_i32_le(writer, i32(self.points[instance]))
            word = self.doubles[instance] | item << _ITEM_SHIFT | self.links[instance] << _LINK_SHIFT
            write_i32_le(writer, i32(word))
            write_i64_le(writer, conflicts)
            write_i64_le(writer, absorbs)
        return writer.getvalue()

    def content_of(self, members: Sequence[int]) -> bytes:
        """`content`, for callers that are not compiled."""
        return self.content(vec[i64](members), len(members))

    def touch(self, one: i64, other: i64) -> i64:
        """1 if two instances could share a constraint, else 0."""
        return self._entry(self.touches, one, other)

    def _entry(self, matrix: bytes, row: i64, column: i64) -> i64:
        """A matrix has a bit for each two instances, in rows of `width` bytes."""
        return i64(read_i8(matrix, row * self.width + (column >> _BYTE_SHIFT))) >> (column & _IN_BYTE) & 1

    def _find_neighbours(self, problem: i64) -> None:
        found, neighbours = self.found, self.near
        size: i64 = 0
        while problem >> size:
            one = found[size]
            near: i64 = 0
            for at in range(size):
                tied = self.touch(one, found[at])
                near |= tied << at
                neighbours[at] |= tied << size
            neighbours[size] = near
            size += 1

    def _trades_points_for_doubles(self, part: i64) -> bool:
        points: i64 = 0
        doubles: i64 = 0
        while part:
            points |= self.points[self.found[lowest_bit(part)]]
            doubles |= self.doubles[self.found[lowest_bit(part)]]
            part &= part - 1
        return points != 0 and doubles != 0

    def _answer(self, part: i64) -> i64:
        size: i64 = 0
        state: i64 = 0
        rest = part
        while rest:
            self.members[size] = self.found[lowest_bit(rest)]
            state = mix(state, self.members[size])
            size += 1
            rest &= rest - 1
        at = self.memo.find(state, self.members, 0, size)
        if at == 0:
            content = self.content(self.members, size)
            self.answer[0] = store.solve(content) if self.live else store.answer(content)
            at = self.memo.add(state, self.members, 0, size, self.answer, 1)
        answer = self.memo.cells[at]
        chosen: i64 = 0
        for index in range(size):
            chosen |= part & -part if answer & bit(index) else ZERO
            part &= part - 1
        return chosen
