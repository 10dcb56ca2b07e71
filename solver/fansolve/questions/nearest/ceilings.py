"""Upper bounds on the fans of the whole hand, from the groups chosen so far.

A *state* is all that such fans can see of those groups: the clauses that every group allows, the
lanes that count them, and the suits and honours present. Millions of hands share a few thousand states.
The bounds choose nothing: they honour exclusions, and take whatever is not yet known to go well.
"""

from typing import Any, Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64

from fansolve.kernel.bits import IntMap, bit, zeros
from fansolve.kernel.conditions import COUNTED, PER_PLACEMENT, SOLE, WORD_BITS, Conditions
from fansolve.kernel.counts import RANKS
from fansolve.kernel.figures import FIGURE_LOW
from fansolve.questions.nearest.layers import SET_BIT, SYMBOLS, symbol_of, winds_that_matter
from fansolve.questions.nearest.worth import greater, points_short, worth_of
from fansolve_models.constraints.instances import Clause, Instances
from fansolve_models.groups import CLAIMED, IN_HAND, MELDED, PAIR, PLACEMENTS, PUNG, STATE_BITS, STATE_MASK
from fansolve_models.situation import DEALER, DISCARD, LAST_TILE, SELF_DRAWN
from fansolve_models.tiles import FIRST_DRAGON
from fansolve_models.vocabulary import words

# A *win* is what is known of the winning tile: the ways to win (SELF_DRAWN, DISCARD), then these.
MAY_BE_LAST: Final = 4
MAY_FALL_BACK: Final = 8  # no fan of single sets is sure
PLACEMENT_SHIFT: Final = 4
ANY_PLACEMENT: Final = 7 << PLACEMENT_SHIFT
UNFINISHED: Final = 128  # more groups are to come
_WIN_BITS: Final = 8

# A block of `endings` starts with a mask of last sets for each number of points from single sets: those
# with which that is enough, Last Tile and fallbacks aside. These cells follow.
ENDING_POINTS: Final = 12
FALLING_BACK: Final = 12  # the last sets that leave a fallback possible
AT_BEST: Final = 13  # the most that the whole hand's fans are worth with any last set
_GOAL: Final = 14
_BLOCK: Final = 15

_NO_STEPS: Final = vec[i32]([0 for _ in range(SYMBOLS)])
EMPTY: Final = 1  # the state before any group
_FAMILIES: Final = 5  # the three suits, winds and dragons, a bit each
_STATE_BITS: Final = 24  # far more than the states that fit in memory

# What a state is: the clauses allowed, the least and the most in each lane, and the families present.
Features = tuple[int, int, int, int]


@final
class Ceilings:
    """For the readings in one form. Masks of clauses leave out a row's first word, the scoped clauses.

    With `any_lying`, a set that is given as in hand may yet be melded.
    """

    def __init__(
        self, instances: Instances, conditions: Conditions, shape: i64, counting: i64, any_lying: bool = False
    ) -> None:
        self.conditions = conditions
        self.any_lying = any_lying
        clauses = {at - WORD_BITS: clause for at, clause in conditions.clause_at.items() if at >= WORD_BITS}
        self.worths: list[int] = [worth_of(clause, counting) for clause in clauses.values()]
        instance_of = {each.clause: at for at, each in enumerate(instances.all)}
        self.conflicts: list[int] = [
            _mask(
                {at: instances.conflicts[instance_of[one]] >> instance_of[c] & 1 for at, c in clauses.items()}
            )
            for one in clauses.values()
        ]
        self.fallbacks = _mask({at: clause.item.fallback for at, clause in clauses.items()})
        self.sure = _mask({at: is_sure(clause, instances, any_lying) for at, clause in clauses.items()})
        self.counts: list[tuple[words.Count, tuple[int, int], int]] = [
            (word, conditions.lanes[word.groups], users >> WORD_BITS)
            for word, users in conditions.users.get(words.Count, {}).items()
        ]
        in_form = self._row(conditions.form_rows + shape * conditions.words)
        # A hand that fits a shape which some clause asks about is reached through that shape instead.
        self.features: list[Features] = [
            (0, 0, 0, 0),
            (in_form & self._row(conditions.unmatched_row), 0, 0, 0),
        ]
        plain = _mask({at: asks_only_form(clause) for at, clause in clauses.items()})
        self.states: dict[Features, int] = {}
        self.of_groups: dict[int, Features] = {}
        self.of_counts: dict[tuple[int, int, int], int] = {}
        self.of_wins: dict[tuple[int, int], int] = {}
        self.best: dict[int, int] = {0: 0}
        self.of_form: i64 = self._best(in_form & plain & ~self.fallbacks)  # what the form alone brings
        self.steps: vec[i32] = extend(_NO_STEPS[:], _NO_STEPS)  # by state and symbol; 0 until it is known
        self.values = IntMap(1000)
        self.ending_at = IntMap(1000)
        self.endings: vec[i64] = zeros(_BLOCK)
        self.latest_ending: vec[i64] = zeros(EMPTY + 1)  # by state

    def size(self) -> i64:
        """The bytes in its tables, roughly."""
        return 4 * len(self.steps) + 64 * (self.values.size + self.ending_at.size) + 8 * len(self.endings)

    def after(self, state: i64, code: i64, winds: i64) -> i64:
        """The state with one more group."""
        symbol = symbol_of(code, winds)
        if symbol >= SYMBOLS:
            return self._following(state, code, winds)
        following = i64(self.steps[state * SYMBOLS + symbol])
        if following == 0:
            following = self._following(state, code, winds)
            self.steps[state * SYMBOLS + symbol] = i32(following)
        return following

    def value(self, state: i64, win: i64) -> i64:
        """The worth of the whole hand's fans."""
        key = state << _WIN_BITS | win
        stored = self.values.get(key)
        if stored == 0:
            stored = self._value(state, win) + 1
            self.values.put(key, stored)
        return stored - 1

    def ending(self, state: i64, ways: i64, needed: i64) -> i64:
        """Where in `endings` to find which last sets may be enough."""
        at = self.latest_ending[state]
        goal = needed << _WIN_BITS | ways
        if self.endings[at + _GOAL] != goal:
            key = goal << _STATE_BITS | state
            at = self.ending_at.get(key)
            if at == 0:
                at = self._add_ending(state, ways, needed)
                self.endings[at + _GOAL] = goal
                self.ending_at.put(key, at)
            self.latest_ending[state] = at
        return at

    def _add_ending(self, state: i64, ways: i64, needed: i64) -> i64:
        block = zeros(_BLOCK)
        win = ways | ANY_PLACEMENT
        for figure in range(i64(PAIR)):
            for winds in range(winds_that_matter(figure)):
                last = self.after(state, figure << STATE_BITS, winds)
                worth = self.value(last, win)
                for points in range(max(points_short(worth, needed), i64(0)), ENDING_POINTS):
                    block[points] |= SET_BIT[figure]
                if self.fallbacks and self.value(last, win | MAY_FALL_BACK) != worth:
                    block[FALLING_BACK] |= SET_BIT[figure]
                block[AT_BEST] = greater(block[AT_BEST], self.value(last, win | MAY_FALL_BACK | MAY_BE_LAST))
        self.endings = extend(self.endings, block)
        return len(self.endings) - _BLOCK

    def _following(self, state: i64, code: i64, winds: i64) -> i64:
        allowed, least, most, families = self.features[state]
        allows, surely, maybe, family = self._of_group(code, winds)
        features = (allowed & allows, least + surely, most + maybe, families | family)
        following = self.states.get(features, 0)
        if following == 0:
            self.features.append(features)
            self.steps = extend(self.steps, _NO_STEPS)
            self.latest_ending = append(self.latest_ending, 0)
            following = self.states[features] = len(self.features) - 1
        return following

    def _of_group(self, code: i64, winds: i64) -> Features:
        conditions = self.conditions
        row = conditions.group_row(code, winds)
        if row not in self.of_groups:
            may_meld = self.any_lying and code >> STATE_BITS < PAIR and code & STATE_MASK == IN_HAND
            other = conditions.group_row(code | MELDED, winds) if may_meld else row
            claimed = conditions.group_row(if_claimed(code), winds)
            kind = FIGURE_LOW[code >> STATE_BITS]
            self.of_groups[row] = (
                self._row(row) | self._row(other) | self._row(claimed),
                conditions.rows[row + COUNTED] & conditions.rows[other + COUNTED],
                conditions.rows[row + COUNTED] | conditions.rows[other + COUNTED],
                bit(kind // RANKS + int(kind >= FIRST_DRAGON)),
            )
        return self.of_groups[row]

    def _value(self, state: i64, win: i64) -> i64:
        if win & SELF_DRAWN and win & DISCARD:
            return greater(self.value(state, win ^ SELF_DRAWN), self.value(state, win ^ DISCARD))
        allowed, least, most, families = self.features[state]
        allowed &= self._of_counts(least, most, win) & self._of_win(families, win)
        worth = self._best(allowed & ~self.fallbacks)
        nothing_sure = win & UNFINISHED or allowed & self.sure == 0
        if win & MAY_FALL_BACK and nothing_sure:
            return greater(worth, self._best(allowed & self.fallbacks))
        return worth

    def _of_counts(self, at_least: int, at_most: int, win: i64) -> int:
        key = at_least, at_most, int(win & (DISCARD | UNFINISHED))
        if key not in self.of_counts:
            allowed = (1 << len(self.worths)) - 1
            for word, (shift, mask), users in self.counts:
                least, most = at_least >> shift & mask, at_most >> shift & mask
                if win & DISCARD:
                    # The winning tile may expose one pung.
                    least -= word.groups.concealed is True
                    most += word.groups.concealed is False
                if least > word.most or (most < word.least and not win & UNFINISHED):
                    allowed &= ~users
            self.of_counts[key] = allowed
        return self.of_counts[key]

    def _of_win(self, families: int, win: i64) -> int:
        key = families, int(win)
        if key not in self.of_wins:
            conditions, width = self.conditions, self.conditions.words
            suits = facts = waits = 0
            for present in range(1 << _FAMILIES):
                if present == families or (win & UNFINISHED and present & families == families):
                    suits |= self._row(conditions.suit_rows + present * width)
            for fact in (0, DEALER, LAST_TILE, DEALER | LAST_TILE):
                if win & MAY_BE_LAST or not fact & LAST_TILE:
                    facts |= self._row(conditions.fact_row(win & (SELF_DRAWN | DISCARD) | fact))
            for place in range(len(PLACEMENTS)):
                if win & ANY_PLACEMENT in (ANY_PLACEMENT, place << PLACEMENT_SHIFT):
                    # A sole wait outside the knitted tiles allows all that any other does.
                    waits |= self._row(conditions.wait_rows + (PER_PLACEMENT * place + SOLE) * width)
            self.of_wins[key] = suits & facts & waits
        return self.of_wins[key]

    def _best(self, clauses: int) -> i64:
        """The most that those of these clauses which do not exclude one another come to."""
        if clauses not in self.best:
            first = (clauses & -clauses).bit_length() - 1
            rest = clauses & (clauses - 1)
            worth = self.worths[first] + self._best(rest & ~self.conflicts[first])
            self.best[clauses] = greater(worth, self._best(rest))
        return self.best[clauses]

    def _row(self, row: i64) -> int:
        allowed = 0
        for word in range(1, int(self.conditions.words)):
            allowed |= int(self.conditions.rows[row + word]) << WORD_BITS * (word - 1)
        return allowed


def if_claimed(code: i64) -> i64:
    """The group's code if another player's tile were to win in it."""
    return code | CLAIMED if PUNG <= code >> STATE_BITS < PAIR and code & STATE_MASK == 0 else code


def asks_only_form(clause: Clause) -> bool:
    return not [word for word in clause.when if not isinstance(word, words.Form)]


def is_sure(clause: Clause, instances: Instances, any_lying: bool = False) -> bool:
    """Whether it bars a fallback, and is found wherever the bounds take it to be possible."""
    if clause.item.fallback or clause.item.bonus:
        return False
    for other in instances.clauses:
        # A bonus fan could displace it, unless it is for flowers, which the search leaves out.
        if other.item.bonus and not isinstance(other.item.per, words.BonusTiles):
            return False
    for word in (*clause.when, clause.item.per):
        if isinstance(word, words.Fact):
            if word.facts & (LAST_TILE | DEALER):
                return False
        elif isinstance(word, (words.Every, words.Count, words.Each)):
            if word.groups.concealed is not None or (any_lying and word.groups.melded is not None):
                return False
        elif not (
            word is None or isinstance(word, (words.Form, words.Suits, words.Linked, words.FourCopies))
        ):
            return False
    return True


def _mask(flags: dict[int, Any]) -> int:
    return sum([1 << at for at, flag in flags.items() if flag])
