"""A rule set's conditions as tables: for each value of a feature, the clauses that it leaves possible.

A row has one bit for each clause. Its first word holds the clauses that have a scope, and the later
words those that belong to the whole hand. A reading's clauses are the AND of its features' rows.
"""

from itertools import combinations, product
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from fansolve.kernel.bits import IntMap, bit, zeros
from fansolve.kernel.splits import SET_LANES
from fansolve_models.constraints.instances import Clause, Instances, counted_by
from fansolve_models.errors import RulesError
from fansolve_models.groups import FIGURE_KINDS, FIGURES, NO_GROUP, PLACEMENTS, STATE_BITS, Group
from fansolve_models.situation import PREVAILING_SHIFT, SEAT_SHIFT
from fansolve_models.tiles import FIRST_WIND, mask_of
from fansolve_models.vocabulary import words
from fansolve_models.vocabulary.tile_classes import kinds_of

WORD_BITS: Final = 57  # leaves room beside a word for the five bits of an instance's groups
_CONDITIONS: Final[tuple[type, ...]] = (
    *(words.Form, words.Matches, words.Every, words.Count),
    *(words.Suits, words.Fact, words.Wait),
)
_SCOPES: Final[tuple[type, ...]] = (words.Each, words.Linked, words.FourCopies, words.BonusTiles)
WINDS: Final = 4
_WIND_PAIRS: Final = 16  # *winds* are a seat and a prevailing wind, as seat * WINDS + prevailing
_ROLE_COUNT: Final = 4
_LINK_BITS: Final = 6  # of each set in a `link_key`
_LINK_MASK: Final = 63

# The bits of a mask of the families that a hand holds, above one for each suit.
WIND_FAMILY: Final = 8
DRAGON_FAMILY: Final = 16
_SUIT_FAMILIES: Final = 7

# A *wait* is a place among `wait_rows`: its placement times `PER_PLACEMENT`, plus those of these that hold.
PER_PLACEMENT: Final = 4
AMONG_KNITTED: Final = 2  # its kind is among the hand's 147, 258 and 369
SOLE: Final = 1

# A group's row is preceded by these cells.
COUNTED: Final = -2  # a 1 in the lane of each `Count` that it is counted by
EACH: Final = -1  # the `Each` clauses that it scores

# By winds, then figure: 1 if it is of the seat wind, plus 2 if of the prevailing wind.
ROLES: Final = vec[i64](
    [
        (kinds[0] == FIRST_WIND + winds // WINDS) + 2 * (kinds[0] == FIRST_WIND + winds % WINDS)
        for winds in range(_WIND_PAIRS)
        for kinds in FIGURE_KINDS
    ]
)


@final
class Conditions:
    """Rows are known by their offset in `rows`. Those of groups, facts and counts are made on first use."""

    def __init__(self, instances: Instances) -> None:
        scoped = [clause for clause in instances.clauses if clause.item.per]
        whole = [clause for clause in instances.clauses if not clause.item.per]
        self.clause_at: Final[dict[int, Clause]] = {
            **dict(enumerate(scoped)),
            **dict(enumerate(whole, WORD_BITS)),
        }
        self.words: i64 = 2 + max(len(whole) - 1, 0) // WORD_BITS
        # By sort of word, then word: the clauses that have it.
        self.users: Final[dict[type, dict[Any, int]]] = {}
        for at, clause in self.clause_at.items():
            for word in _checked_words(clause):
                users = self.users.setdefault(
                    words.OfHand if isinstance(word, words.OfHand) else type(word), {}
                )
                users[word] = users.get(word, 0) | 1 << at
        # What a `Count` asks about has a *lane* in a number that groups add to: a shift and a mask.
        self.lanes: Final[dict[words.Groups, tuple[int, int]]] = {}
        shift = 0
        for groups in counted_by(instances.clauses):
            width = groups.most.bit_length()
            self.lanes[groups] = shift, (1 << width) - 1
            shift += width
        self.everything: Final = sum([1 << at for at in self.clause_at])
        self.allowed_by_count: Final = [(lane, self._by_count(groups)) for groups, lane in self.lanes.items()]
        # A property of groups, then what it decides: its lane's 1, `Each` clauses, and `Every` clauses.
        self.properties: Final[list[tuple[Any, int, int, int]]] = [
            *[(groups, 1 << lane[0], 0, 0) for groups, lane in self.lanes.items()],
            *[(word.groups, 0, clauses, 0) for word, clauses in self._of(words.Each).items()],
            *[(word.groups, 0, 0, clauses) for word, clauses in self._of(words.Every).items()],
        ]
        self.by_lying: Final[dict[tuple[str, int], list[bool]]] = {}
        self.by_tiles: Final[dict[tuple[int, int], list[bool]]] = {}

        self.rows: vec[i64] = vec[i64]([0])
        self.group_rows: Final = vec[i32]([0] * ((FIGURES << STATE_BITS) * _WIND_PAIRS))
        self.role_rows: Final = IntMap()
        self.fact_rows: Final = IntMap(64)
        self.count_rows: Final = IntMap(1000)
        self.unmatched_row: i64 = self._add(self._allowed(words.Matches, None))
        # Where `either_row`, `asked_row` and `Detection.add_others` write.
        self._either: i64 = self._add(0)
        self._asked: i64 = self._add(0)
        self.split_row: i64 = self._add(0)
        # An empty lane's row counts for nothing and bars nothing.
        self.rows = append(append(self.rows, 0), 0)
        nothing = self._add(self.everything)
        for winds in range(_WIND_PAIRS):
            self.group_rows[_WIND_PAIRS * NO_GROUP + winds] = i32(nothing)
        self.match_rows: i64 = self._table(words.Matches, [(shape,) for shape in instances.shapes])
        self.form_rows: i64 = self._table(words.Form, [(shape.key,) for shape in instances.shapes])
        # By shape: the row of clauses of which a reading in that form needs one to be a win, or 0.
        self.needed_rows: Final = vec[i64](
            [self._row_of_item(s.key) if s.key in instances.conditional else 0 for s in instances.shapes]
        )
        self.has_needs: Final = bool(instances.conditional)
        self.asked: Final[list[Any]] = list(self._of(words.OfHand))
        self.asked_rows: Final = vec[i64]([self._add(users) for users in self._of(words.OfHand).values()])
        families = [
            ((mask & _SUIT_FAMILIES).bit_count(), mask & WIND_FAMILY != 0, mask & DRAGON_FAMILY != 0)
            for mask in range(2 * DRAGON_FAMILY)
        ]
        self.suit_rows: i64 = self._table(words.Suits, families)
        waits = [
            (place, sole, knitted)
            for place, knitted, sole in product(PLACEMENTS, (False, True), (False, True))
        ]
        self.wait_rows: i64 = self._table(words.Wait, waits)
        by_wait = [self._allowed(words.Wait, *wait) for wait in waits]
        at_stake = {at: by_wait[at] ^ by_wait[at + SOLE] for at in range(0, len(waits), 2)}
        in_forms = [self._allowed(words.Form, shape.key) for shape in instances.shapes]
        # By shape: a bit for each wait for which some clause in that form asks whether it is sole.
        self.asks_if_sole: Final = vec[i64](
            [sum([1 << at for at in at_stake if at_stake[at] & in_form]) for in_form in in_forms]
        )

        self.bonus_tiles: i64 = sum(self._of(words.BonusTiles).values())
        self.four_copies: vec[i64] = vec[i64]()  # kinds, then clauses
        for word, clauses in self._of(words.FourCopies).items():
            self.four_copies = append(append(self.four_copies, mask_of(kinds_of(word.within))), clauses)
        self.linked: i64 = sum(self._of(words.Linked).values())
        self.links: Final = IntMap(1000)  # by `link_key`
        self.link_pairs: Final = zeros(bit(2 * _LINK_BITS))  # by `pair_key`: the links with these two sets
        self.link_sizes: Final = zeros(SET_LANES + 1)  # by a number of sets: the links of that many
        for word, clauses in self._of(words.Linked).items():
            self._add_link(word.figures, clauses)

    def group_row(self, code: i64, winds: i64) -> i64:
        at = _WIND_PAIRS * code + winds
        row: i64 = i64(self.group_rows[at])
        return row if row else self._first_group_row(code, winds)

    def _first_group_row(self, code: i64, winds: i64) -> i64:
        """Winds that make no difference to a group share its row."""
        role = _ROLE_COUNT * code + ROLES[winds * FIGURES + (code >> STATE_BITS)]
        if self.role_rows.get(role) == 0:
            self.role_rows.put(role, self._new_group_row(code, winds))
        self.group_rows[_WIND_PAIRS * code + winds] = i32(self.role_rows.get(role))
        return self.role_rows.get(role)

    def match_row(self, shape: i64) -> i64:
        return self.match_rows + shape * self.words

    def either_row(self, one: i64, other: i64) -> i64:
        """The clauses of both rows, in a row that lasts until the next call."""
        for word in range(self.words):
            self.rows[self._either + word] = self.rows[one + word] | self.rows[other + word]
        return self._either

    def fact_row(self, facts: i64) -> i64:
        row = self.fact_rows.get(facts)
        return row if row else self._new_fact_row(facts)

    def asked_row(self, row: i64, other: i64, kinds: i64, winning: i64, situation: i64) -> i64:
        """A row's clauses less those with an `OfHand` word that fails, where the other row allows them.

        It lasts until the next call.
        """
        for at in range(len(self.asked_rows)):
            users = self.asked_rows[at]
            at_stake: i64 = 0
            for word in range(self.words):
                at_stake |= self.rows[row + word] & self.rows[other + word] & self.rows[users + word]
            if at_stake and not self.asked[at].holds(kinds, winning, situation):
                for word in range(self.words):
                    self.rows[self._asked + word] = self.rows[row + word] & ~self.rows[users + word]
                row = self._asked
        return row

    def wins(self, shape: i64, found: vec[i64]) -> bool:
        """Whether a reading in this form is a win, given its `Detection.found`."""
        row = self.needed_rows[shape]
        if row == 0:
            return True
        met: i64 = 0
        for word in range(1, self.words):
            met |= self.rows[row + word] & found[word]
        return met != 0

    def count_row(self, counted: i64) -> i64:
        row = self.count_rows.get(counted)
        return row if row else self._new_count_row(counted)

    def _new_fact_row(self, facts: i64) -> i64:
        row = self._add(self._allowed(words.Fact, facts))
        self.fact_rows.put(facts, row)
        return row

    def _new_count_row(self, counted: i64) -> i64:
        allowed = self.everything
        for (shift, mask), by_count in self.allowed_by_count:
            allowed &= by_count[counted >> shift & mask]
        row = self._add(allowed)
        self.count_rows.put(counted, row)
        return row

    def _new_group_row(self, code: i64, winds: i64) -> i64:
        """Each half of a property is asked once, however many groups share that half."""
        group = Group.from_code(code)
        lying, tiles = (
            (group.sort, group.state),
            (group.figure, ROLES[winds * FIGURES + (code >> STATE_BITS)]),
        )
        if lying not in self.by_lying:
            self.by_lying[lying] = [groups.admits_lying(group) for groups, _, _, _ in self.properties]
        if tiles not in self.by_tiles:
            feature = (group.kinds, winds // WINDS, winds % WINDS)
            self.by_tiles[tiles] = [groups.admits_tiles(*feature) for groups, _, _, _ in self.properties]
        by_lying, by_tiles = self.by_lying[lying], self.by_tiles[tiles]
        counted, each, barred = 0, 0, 0
        for at, (_, lane, each_clauses, every_clauses) in enumerate(self.properties):
            if by_lying[at] and by_tiles[at]:
                counted |= lane
                each |= each_clauses
            else:
                barred |= every_clauses
        self.rows = append(append(self.rows, counted), each)
        return self._add(self.everything & ~barred)

    def _by_count(self, groups: words.Groups) -> list[int]:
        """The clauses that each number of these groups allows."""
        counts = [(word, clauses) for word, clauses in self._of(words.Count).items() if word.groups == groups]
        return [self._without_failing(counts, (number,)) for number in range(self.lanes[groups][1] + 1)]

    def _of(self, sort: type) -> dict[Any, int]:
        return self.users.get(sort, {})

    def _allowed(self, sort: type, *feature: object) -> int:
        return self._without_failing(list(self._of(sort).items()), feature)

    def _without_failing(self, users: list[tuple[Any, int]], feature: tuple[object, ...]) -> int:
        allowed = self.everything
        for word, clauses in users:
            if not word.holds(*feature):
                allowed &= ~clauses
        return allowed

    def _row_of_item(self, key: str) -> int:
        return self._add(sum([1 << at for at, clause in self.clause_at.items() if clause.item.key == key]))

    def _table(self, sort: type, features: list[Any]) -> i64:
        first = len(self.rows)
        for feature in features:
            self._add(self._allowed(sort, *feature))
        return first

    def _add(self, allowed: int) -> i64:
        row = len(self.rows)
        for word in range(int(self.words)):
            self.rows = append(self.rows, (allowed >> word * WORD_BITS) % 2**WORD_BITS)
        return row

    def _add_link(self, combos: tuple[tuple[int, ...], ...], clauses: i64) -> None:
        for figures in combos:
            self.link_sizes[len(figures)] |= clauses
            key: i64 = 0
            for figure in figures:
                key = link_key(key, figure)
            self.links.put(key, self.links.get(key) | clauses)
            for first, second in combinations(figures, 2):
                self.link_pairs[pair_key(first, second)] |= clauses
                self.link_pairs[pair_key(second, first)] |= clauses


def _checked_words(clause: Clause) -> list[Any]:
    """A word with no table here would otherwise be true of every hand."""
    given: list[tuple[Any, tuple[type, ...]]] = [(word, _CONDITIONS) for word in clause.when]
    if clause.item.per is not None:
        given.append((clause.item.per, _SCOPES))
    for word, known in given:
        if not (type(word) in known or (known is _CONDITIONS and isinstance(word, words.OfHand))):
            raise RulesError(f"{clause.item.key} has a condition that scoring does not know: {word!r}")
    return [word for word, _ in given]


def winds_of(situation: i64) -> i64:
    return (situation >> SEAT_SHIFT & 3) * WINDS + (situation >> PREVAILING_SHIFT & 3)


def pair_key(one: i64, other: i64) -> i64:
    """Of two figures, each a set's or that of `NO_GROUP`."""
    return one << _LINK_BITS | other


def link_key(key: i64, figure: i64) -> i64:
    """Adds a set to a key that is the same in whatever order they are added: figures plus one, sorted."""
    shift: i64 = 0
    while key >> shift & _LINK_MASK > figure + 1:
        shift += _LINK_BITS
    lower = key & (bit(shift) - 1)
    return (key ^ lower) << _LINK_BITS | (figure + 1) << shift | lower
