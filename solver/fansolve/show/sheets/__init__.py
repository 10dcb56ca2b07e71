"""Rule sets written out for people: summaries, comparisons, rule sheets and the manual's references."""
