"""From what detection found to the fans that count and their total."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.answers import (
    BASIC,
    CHOSEN,
    CHOSEN_COUNT,
    POINTS,
    RANK,
    SECOND,
    TIE_BREAK,
    TOUCHED,
    tie_break,
)
from fansolve.kernel.bits import ZERO, any_bit, bit, lowest_bit, mix, zeros
from fansolve.kernel.conditions import WORD_BITS, Conditions
from fansolve.kernel.detection import DETAIL_BITS, Detection
from fansolve.kernel.memo import Memo
from fansolve.kernel.parts import MOST_CANDIDATES, Parts
from fansolve_models.constraints.instances import Instances
from fansolve_models.constraints.totals import doubled, ordinary_total, special_total
from fansolve_models.errors import RulesError
from fansolve_models.language import _
from fansolve_models.vocabulary.words import FourCopies

# Past this many problems the memo starts again, which bounds its memory at about 50 MB.
_MOST_PROBLEMS: Final = 250_000
# The top bits of a hash say which of a reading's findings its problem has, so that the sorts never meet.
_HASH_BITS: Final = 0x1FFFFFFF
_WHOLE_HAND: Final = 0x20000000
_SCOPED: Final = 0x40000000
# The sorts of instance.
_ALONE: Final = 1
_BONUS: Final = 2
_FALLBACK: Final = 4
_APART: Final = 8


@final
class Selection:
    def __init__(self, instances: Instances, conditions: Conditions, live: bool) -> None:
        rules = instances.rules
        self.scheme: Final = rules.scheme
        self.item_count: i64 = len(rules.enabled)
        self.words: i64 = conditions.words
        self.parts: Final = Parts(instances, live)
        self.memo = Memo()
        self.most_problems: i64 = _MOST_PROBLEMS
        self.answer: Final = zeros(CHOSEN + MOST_CANDIDATES + 1)
        self.count: i64 = 0
        # By instance: its sorts, and a bit for each of `instances.ways` that it leads or is kept in.
        self.sorts: Final = vec[i64]([_sorts_of(instances, index) for index in range(len(instances.all))])
        self.ways: Final = vec[i64](
            [
                sum([((way.leads | way.kept) >> index & 1) << at for at, way in enumerate(instances.ways)])
                for index in range(len(instances.all))
            ]
        )
        self.way_count: i64 = len(instances.ways)
        # Masks over the candidates of the problem in hand.
        self.alone: i64 = 0
        self.apart: i64 = 0
        # By a clause's bit and then a finding's detail: the instance, or the last of the Tile Hogs.
        self.instance_at: Final = zeros(conditions.words * WORD_BITS << DETAIL_BITS)
        self.numbered: i64 = 0  # the clauses whose detail says how many instances there are
        bits = {clause: at for at, clause in conditions.clause_at.items()}
        for index, each in enumerate(instances.all):
            at = bits[each.clause]
            detail = each.groups or (each.times + each.nth if each.clause.item.per else 0)
            self.instance_at[at << DETAIL_BITS | detail] = index
            if isinstance(each.clause.item.per, FourCopies):
                self.numbered |= bit(at)
        # Where a total is a plain sum, the whole hand's fans and the sets' are answered apart.
        scoped = [
            (index, bits[each.clause]) for index, each in enumerate(instances.all) if each.clause.item.per
        ]
        self.adds_up: Final = not (
            live
            or rules.limit
            or rules.scheme.rounding > 1
            or self.parts.has_doubles
            or instances.ways
            or any([self.sorts[index] & _FALLBACK for index, _at in scoped])  # noqa: C419 (mypyc)
        )
        self.touched: Final = zeros(len(instances.all))  # by instance, a mask of scoped clauses
        for index, at in scoped:
            for other in range(len(self.touched)):
                self.touched[other] |= self.parts.touch(other, index) << at

    def forget(self) -> None:
        """Results keep the old memo alive for as long as they need it."""
        self.memo = Memo()
        self.parts.memo = Memo()

    def trim(self) -> None:
        """Only between hands: the answers of one hand's readings must lie in one memo."""
        if self.memo.count > self.most_problems:
            self.memo = Memo()

    def select(self, detection: Detection) -> i64:
        """The answer, in `memo.cells`, to the problem that was detected."""
        memo, found, words, size = self.memo, detection.found, self.words, detection.size
        whole: i64 = 0
        scoped: i64 = 0
        clauses: i64 = 0
        for at in range(1, words):
            whole = mix(whole, found[at])
        for at in range(words, size):
            scoped = mix(scoped, found[at])
            clauses |= found[at]
        if self.adds_up:
            answer = self._entry(memo, whole & _HASH_BITS | _WHOLE_HAND, found, 1, words)
            touched = answer + TOUCHED
            if memo.cells[touched] & clauses >> DETAIL_BITS == 0:
                return answer | self._entry(memo, scoped & _HASH_BITS | _SCOPED, found, words, size) << SECOND
        return self._entry(memo, mix(mix(0, whole), scoped) & _HASH_BITS, found, 1, size)

    def _entry(self, memo: Memo, state: i64, found: vec[i64], first: i64, end: i64) -> i64:
        return memo.find(state, found, first, end - first) or self._new_entry(state, found, first, end)

    def _new_entry(self, state: i64, found: vec[i64], first: i64, end: i64) -> i64:
        self.list_candidates(found, first, end)
        self._choose()
        size = CHOSEN + self.answer[CHOSEN_COUNT]
        return self.memo.add(state, found, first, end - first, self.answer, size)

    def list_candidates(self, found: vec[i64], start: i64, end: i64) -> None:
        """Fills `parts.found[:count]` with the instances in these cells of `Detection.found`."""
        self.count = 0
        for at in range(start, end):
            clauses = found[at]
            first = at * WORD_BITS
            detail: i64 = 0
            if at >= self.words:
                first = 0
                detail = clauses & (bit(DETAIL_BITS) - 1)
                clauses >>= DETAIL_BITS
            while clauses:
                clause = first + lowest_bit(clauses)
                clauses &= clauses - 1
                instance = self.instance_at[clause << DETAIL_BITS | detail]
                self._insert(instance)
                if first == 0 and self.numbered >> clause & 1:
                    for back in range(1, detail):
                        self._insert(instance - back)

    def _insert(self, instance: i64) -> None:
        if self.count == MOST_CANDIDATES:
            message = _("more than {most} items of the rule set apply to this hand at once")
            raise RulesError(message.format(most=MOST_CANDIDATES))
        found = self.parts.found
        at = self.count
        while at and found[at - 1] > instance:
            found[at] = found[at - 1]
            at -= 1
        found[at] = instance
        self.count += 1

    def _choose(self) -> None:
        found, items, answer = self.parts.found, self.parts.items, self.answer
        alone = self.alone = self._having(self.sorts, _ALONE)
        bonus, fallback = self._having(self.sorts, _BONUS), self._having(self.sorts, _FALLBACK)
        chosen = self.parts.choose((bit(self.count) - 1) & ~alone & ~fallback)
        if alone:
            chosen = self._better_alone(chosen)
        # The rank leaves a fallback out, so that no reading can decline a small fan to collect it.
        ranked, value = chosen, self._value(chosen)
        points = self._total(chosen, value)
        answer[RANK] = 2 * points + any_bit(chosen & alone)
        answer[TOUCHED] = 0
        if chosen & ~bonus == 0 and fallback:
            chosen |= self.parts.choose(fallback)
            points = self._total(chosen, self._value(chosen))
            answer[TOUCHED] = -1  # anything else that scores would take the fallback away
        basic = chosen & (alone | ~bonus)
        answer[POINTS] = points
        answer[BASIC] = points if basic == chosen else self._total(basic, self._value(basic))
        size: i64 = 0
        leaning: i64 = 0
        for at in range(self.count):
            answer[TOUCHED] |= self.touched[found[at]]
            answer[CHOSEN + size] = found[at]
            size += chosen >> at & 1
            earliness = self.item_count - items[found[at]]
            leaning += (ranked >> at & 1) * earliness * earliness * earliness
        answer[CHOSEN_COUNT] = size
        answer[TIE_BREAK] = tie_break(value, leaning)

    def _having(self, bits_of: vec[i64], bits: i64) -> i64:
        """A mask of the candidates whose instances have one of these bits."""
        found = self.parts.found
        mask: i64 = 0
        for at in range(self.count):
            mask |= any_bit(bits_of[found[at]] & bits) << at
        return mask

    def _better_alone(self, chosen: i64) -> i64:
        """The best of an ordinary choice and one in each way of scoring alone, which wins a tie."""
        apart = self.apart = self._having(self.sorts, _APART)
        # Doubles alone add nothing, and so are not listed.
        beside = self.parts.choose(apart if self._doubled(apart) else ZERO)
        least = self._total(chosen, self._value(chosen))
        for way in range(self.way_count):
            problem = self._having(self.ways, bit(way))
            direct = self.parts.choose(problem) | beside if problem & self.alone else ZERO
            if direct & self.alone and self._total(direct, self._value(direct)) >= least:
                chosen, least = direct, self._total(direct, self._value(direct)) + 1
        return chosen

    def _value(self, chosen: i64) -> i64:
        """Before rounding and the limit."""
        if chosen & self.alone:
            return self._doubled(chosen & ~self.apart) + self._doubled(chosen & self.apart)
        return self._doubled(chosen)

    def _total(self, chosen: i64, value: i64) -> i64:
        if chosen & self.alone:
            return special_total(self.scheme, value, self._doubled(chosen & self.alone))
        return ordinary_total(self.scheme, value)

    def _doubled(self, chosen: i64) -> i64:
        points: i64 = 0
        doubles: i64 = 0
        found, points_of, doubles_of = self.parts.found, self.parts.points, self.parts.doubles
        for at in range(self.count):
            points += (chosen >> at & 1) * points_of[found[at]]
            doubles += (chosen >> at & 1) * doubles_of[found[at]]
        return doubled(points, doubles) if doubles else points


def _sorts_of(instances: Instances, index: int) -> int:
    clause = instances.all[index].clause
    sorts = _ALONE * clause.alone | _BONUS * clause.item.bonus | _FALLBACK * clause.item.fallback
    return sorts | _APART * (instances.apart >> index & 1)
