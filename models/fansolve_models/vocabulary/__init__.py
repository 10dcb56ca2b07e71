"""The words that rules are written in: tile classes, conditions, shapes, items and rule sets."""
