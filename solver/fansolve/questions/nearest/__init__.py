"""The search for the nearest winning hands that are worth enough.

`search` allows one more exchange at a time. For each number it picks the layouts within reach,
and `walk` fills in their free groups. A hand is passed over only where `ceilings` and `links` prove
that it is worth too little; `judge` gives every other one to the kernel's scorer.
"""
