"""`python -m fansolve.search` works out the pairs of `mcr` again, and stores their examples."""

from fansolve.rules.resolve import resolve
from fansolve.search.pairing import pairs, store_pairs

store_pairs(resolve("mcr")[0])
print(repr(pairs()))
