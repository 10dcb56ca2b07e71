"""The hand forms of the Chinese Official rules, and the terms that its fans and switches share."""

from fansolve_models.rulesets.common import KNITTED_NINE, THIRTEEN_ORPHANS, exactly
from fansolve_models.vocabulary.items import Case
from fansolve_models.vocabulary.shapes import STANDARD, Shape
from fansolve_models.vocabulary.words import Form, Groups, Wait

SEVEN_PAIRS = Shape("seven_pairs", "seven pairs", (("7 pairs",),))
KNITTED_STRAIGHT = Shape(
    "knitted_straight", "a knitted straight", ((*KNITTED_NINE, "set", "pair"),), ("allow_melded",)
)
HONOURS_AND_KNITTED = Shape(
    "honours_and_knitted", "honours and knitted tiles", (("14 different singles of 147a 258b 369c honours",),)
)
FORMS = (STANDARD, SEVEN_PAIRS, KNITTED_STRAIGHT, HONOURS_AND_KNITTED, THIRTEEN_ORPHANS)

# Special cases of those forms, which fans ask for.
SHIFTED_PAIRS = Shape("shifted_pairs", "seven pairs in a row", (("7 different pairs of 1234567a+n",),))
SEVEN_HONOURS = Shape(
    "seven_honours",
    "seven honours with seven knitted tiles",
    (("honours", "7 different singles of 147a 258b 369c"),),
)
KNITTED_WITH_HONOURS = Shape(
    "knitted_with_honours",
    "nine knitted tiles with five honours",
    ((*KNITTED_NINE, "5 different singles of honours"),),
)

# S is the standard form, 7 seven pairs and K the knitted straight.
S = Form(("standard",))
S7 = Form(("standard", "seven_pairs"))
SK = Form(("standard", "knitted_straight"))
S7K = Form(("standard", "seven_pairs", "knitted_straight"))
PAIRS = Form(("seven_pairs",))
KNITTED_HONOURS = Form(("honours_and_knitted",))

CONCEALED_KONGS = Groups("kong", melded=False)
MELDED_KONGS = Groups("kong", melded=True)
BOTH_MELDED = Case((exactly(0, CONCEALED_KONGS),))
ONE_CONCEALED = Case((exactly(1, CONCEALED_KONGS),), points=6)

EDGE_WAIT = Wait(("edge",))
CLOSED_WAIT = Wait(("closed",))
SINGLE_WAIT = Wait(("pair",))

# A hand with no fan of its own, for the examples of fans that depend on the situation.
PLAIN = "[123p][444s][789m] CC 34p 5p"

# Seven pairs of six kinds must hold four alike.
HOG_FORCED_BY_PAIRS = (Case((S,)), Case((PAIRS,), absorbs=("tile_hog",)))
