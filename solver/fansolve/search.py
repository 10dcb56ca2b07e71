"""`unscorable`, and `python -m fansolve.search`, which works out the pairs of `mcr` again and stores them."""

from fansolve.questions.search.items import unscorable as unscorable

if __name__ == "__main__":
    from fansolve.questions.search.pairing import pairs, store_pairs
    from fansolve.rules.resolve import resolve

    store_pairs(resolve("mcr")[0])
    print(repr(pairs()))
