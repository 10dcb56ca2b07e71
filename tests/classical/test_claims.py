"""A serpent is claimed for tiles that do not win."""

import pytest

import fansolve as fs


@pytest.mark.parametrize(
    ("hand", "claim", "arguments", "ending"),
    [
        ("[123m] 456789m ESWN F", "little_snake", {}, "[123m] may not be declared in it"),
        ("2345678s ESWN CFP", "peking_garden", {}, "needs 1s in place of 8s"),
        ("147p 258s 369m CFP EE", "knitted_dragon_royal", {"seat": "south"}, "needs SS in place of EE"),
        ("147p 258s 369m CFP EE|EW0000", "knitted_dragon_royal", {}, "needs WW in place of EE"),
        ("2345678s ESWN CFP", "half_flush", {"winning": "8s"}, "were waiting on 1s"),
    ],
)
def test_the_error_says_why_the_claim_fails(hand, claim, arguments, ending):
    with pytest.raises(fs.NotAWinError) as raised:
        fs.explain(hand, claim=claim, rules="classical", **arguments)
    assert str(raised.value).endswith(ending)


def test_the_error_says_that_the_serpent_is_switched_off():
    rules = fs.extend_rules("classical", name="club", items={"peking_garden": {"enabled": False}})
    with pytest.raises(fs.NotAWinError, match="Peking Garden is not scored under club"):
        fs.explain("1234567m ESWN CFP", claim="peking_garden", rules=rules)
