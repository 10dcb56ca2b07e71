"""The search for the nearest winning hands that are worth enough.

`search` allows one more exchange at a time, and goes through the `outlines` of one of its `plans`: every
shape, or what `planning` and `sketching` leave of them where one fan is wanted. `placing`, `walk` and
`finish` fill each outline in. A hand is passed over only where `bounds`, from `ceilings` and `links`,
prove that it is worth too little; `judge` gives every other one to the kernel's scorer.
"""
