"""The release, and which build of it is running."""

VERSION = "0.2.0"


def build() -> str:
    """`compiled` where the kernel was built with a C compiler, otherwise `interpreted`."""
    from fansolve.kernel import scorer

    return "interpreted" if str(scorer.__file__).endswith(".py") else "compiled"
