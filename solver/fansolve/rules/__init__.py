"""Finding rule sets by name, and reading and writing rule files."""
