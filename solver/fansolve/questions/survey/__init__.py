"""Makes what `fansolve.kernel.store` ships, and the sample hands that it is made from."""
