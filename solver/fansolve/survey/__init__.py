"""Makes what `fansolve.store` ships, and the sample hands that it is made from."""
