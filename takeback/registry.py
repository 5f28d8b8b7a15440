"""Finding rule sets. Any installed package can add one, under the entry point `takeback.rules`."""

from functools import cache
from importlib.metadata import entry_points

from .core.errors import Unavailable, invalid, quote, suggest
from .core.ruleset import AnyRuleSet, RuleSet

GROUP = "takeback.rules"


def names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


@cache
def rule_set(name: str) -> AnyRuleSet:
    for point in entry_points(group=GROUP, name=name):
        try:
            rules = point.load()
        except Exception as error:
            raise Unavailable(f"The rule set {quote(name)} fails to load: {error!r}.") from error
        if not isinstance(rules, RuleSet) or rules.name != name:
            raise Unavailable(f"{point.value} must be a RuleSet whose name is {quote(name)}.")
        return rules
    raise invalid(f"No rule set {quote(name)} is installed{suggest(name, names())}")
