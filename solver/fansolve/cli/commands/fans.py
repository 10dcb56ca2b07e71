"""List a rule set's fans, show one of them, or count them by grade."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import add_options, arguments_of, show
from fansolve.rules.catalogue import fan, fans, grades
from fansolve.show.text.items import grades_text, item_data, item_text, items_text

EXAMPLES = ("fansolve fans", "fansolve fans pure straight", "fansolve fans --grades")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", metavar="FAN", help="a key, number, or English or Chinese name")
    parser.add_argument("--grades", action="store_true", help="count the fans at each value")
    add_options(parser, "rules")


def run(options: Namespace) -> int:
    rules = arguments_of(options)
    if options.name:
        item = fan(" ".join(options.name), **rules)
        return show(options, lambda: item_text(item), lambda: item_data(item))
    counts = grades(**rules)
    if options.grades:
        return show(options, lambda: grades_text(counts), lambda: counts)
    items = fans(**rules)
    return show(options, lambda: items_text(items, counts), lambda: [item_data(item) for item in items])
