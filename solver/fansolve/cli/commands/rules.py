"""List, show, check and compare rule sets; start a rule file and rename its items; print a rule sheet."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from fansolve.cli.options import add_options, show
from fansolve_models.language import _
from fansolve_models.vocabulary.rules import Rules

EXAMPLES = (
    "fansolve rules list",
    "fansolve rules new club.toml --extends serpents-d",
    'fansolve rules rename club.toml ruby_snake "Robijnen slang"',
    "fansolve rules compare classical club.toml",
    "fansolve rules show club.toml",
    "fansolve rules sheet club.toml -o club.html",
    "fansolve rules sheet mcr --card -o card.html",
    "fansolve rules reset club.toml",
)

_RULES = "a built-in rule set or a rule file"
_ITEM = "an item's key, number or present name"


def configure(parser: ArgumentParser) -> None:
    parser.set_defaults(action=_list, json=False)
    actions = parser.add_subparsers(metavar="ACTION")

    def action(name: str, run: Callable[[Namespace], int], /, **positionals: str) -> ArgumentParser:
        examples = [example for example in EXAMPLES if example.split()[2] == name]
        each = actions.add_parser(name, help=run.__doc__, description=run.__doc__)
        each.epilog = "\n  ".join([_("examples:"), *(examples or [f"fansolve rules {name} classical"])])
        each.set_defaults(action=run)
        for positional, what in positionals.items():
            each.add_argument(positional, metavar=positional.upper(), help=what)
        add_options(each)
        return each

    action("list", _list)
    action("show", _show, rules=_RULES)
    check = action("check", _check, rules=_RULES)
    check.add_argument("--time-limit", type=float, metavar="SECONDS", help="of the search for each item")
    action("compare", _compare, first=_RULES, second=_RULES)
    new = action("new", _new, file="the file to start")
    new.add_argument("--extends", default="classical", metavar="RULES", help=f"{_RULES} (default: classical)")
    action("rename", _rename, file="a rule file", item=_ITEM, name="its new name")
    reset = action("reset", _reset, file="a rule file")
    reset.add_argument("items", nargs="*", metavar="ITEM", help=f"{_ITEM} (default: every item)")
    sheet = action("sheet", _sheet, rules=_RULES)
    sheet.add_argument("--format", choices=("text", "markdown", "html"), help="default: by suffix, or text")
    sheet.add_argument("--card", action="store_true", help="only the names, values and meanings, on one page")
    sheet.add_argument("-o", "--output", metavar="FILE", help="save it, and do not print it")


def run(options: Namespace) -> int:
    # Each action imports its own module: editing needs tomlkit, and checking the solver.
    return int(options.action(options))


def _list(options: Namespace) -> int:
    """list the built-in rule sets"""
    from fansolve.rules.loading import list_rules
    from fansolve.show.sheets.summary import heading_data, listing_text

    found = list_rules()
    return show(options, lambda: listing_text(found), lambda: [heading_data(rules) for rules in found])


def _show(options: Namespace) -> int:
    """show a rule set's numbers, switches and items, with their keys"""
    from fansolve.show.sheets.summary import describe_rules

    summary = describe_rules(options.rules)
    return show(options, summary.__str__, summary.to_dict)


def _check(options: Namespace) -> int:
    """look for faults, and for items that can never be scored"""
    from fansolve.rules.loading import load_rules

    rules = load_rules(options.rules)  # first, so that a fault is reported without waiting for the solver
    from fansolve.questions.search.rule_checks import check_rules

    limit = {} if options.time_limit is None else {"time_limit": options.time_limit}
    report = check_rules(rules, **limit)
    return show(options, report.__str__, report.to_dict)


def _compare(options: Namespace) -> int:
    """list the differences between two rule sets"""
    from fansolve.show.sheets.comparison import compare_rules

    comparison = compare_rules(options.first, options.second)
    return show(options, comparison.__str__, comparison.to_dict)


def _new(options: Namespace) -> int:
    """start a rule file; an existing file is never overwritten"""
    from fansolve.rules.writing import new_rules

    new_rules(options.file, options.extends)
    data = {"file": options.file, "extends": options.extends}
    return show(options, lambda: _("Started {file}, which extends {extends}").format(**data), lambda: data)


def _rename(options: Namespace) -> int:
    """give an item a new name in a rule file"""
    from fansolve.rules.writing import rename_item

    return _renaming(options, lambda: rename_item(options.file, options.item, options.name))


def _reset(options: Namespace) -> int:
    """take the names that a rule file gives out of it"""
    from fansolve.rules.writing import reset_names

    return _renaming(options, lambda: reset_names(options.file, *options.items))


def _renaming(options: Namespace, edit: Callable[[], Rules]) -> int:
    from fansolve.rules.loading import load_rules

    before = load_rules(options.file)
    names = {item.key: item.name for item in edit().items if item.name != before.item(item.key).name}
    lines = [
        _("{key}: {old} is now {new}").format(key=key, old=before.item(key).name, new=name)
        for key, name in names.items()
    ]
    return show(options, lambda: "\n".join(lines) or _("No name has changed"), lambda: names)


def _sheet(options: Namespace) -> int:
    """print the rule sheet as text, Markdown, or a page with tile pictures"""
    from fansolve.show.sheets.sheet import rule_sheet

    sheet = rule_sheet(options.rules, options.format, output=options.output, card=options.card)
    text = _("Saved {file}").format(file=options.output) if options.output else sheet.removesuffix("\n")
    return show(
        options, lambda: text, lambda: {"file": options.output, "sheet": sheet}, fold=options.format == "text"
    )
