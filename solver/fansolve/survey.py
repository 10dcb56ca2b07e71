"""`python -m fansolve.survey` solves the models again and rewrites the stored answers."""

from fansolve.questions.survey.parts import parts_met
from fansolve.questions.survey.writing import (
    encode_layouts,
    encode_splits,
    library_shapes,
    write,
    write_answers,
)
from fansolve.rules import layouts
from fansolve.rules.resolve import BUILT_IN, resolve
from fansolve_models.constraints.instances import instances_of

if __name__ == "__main__":
    rule_sets = [resolve(name)[0] for name in BUILT_IN]
    write("splits.gz", encode_splits())
    write(layouts.FILE, encode_layouts(shape for rules in rule_sets for shape in instances_of(rules).shapes))
    write(layouts.LIBRARY_FILE, encode_layouts(library_shapes()))
    mcr, guobiao = rule_sets[:2]
    # `explain` flips one switch at a time to find why the two differ.
    flipped = [
        one.switched({name: setting})
        for one, other in ((mcr, guobiao), (guobiao, mcr))
        for name, setting in other.settings
        if (name, setting) not in one.settings
    ]
    parts = parts_met(rule_sets, flipped)
    write_answers(parts)
    print(f"stored the splits, the layouts and {len(parts):,} selection parts")
