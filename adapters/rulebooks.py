"""What a rule set offers, as JSON for the command line and the service."""

import inspect
from typing import Any

import msgspec

from ..core.fields import JsonObject
from ..core.ruleset import AnyRuleSet


def rulebook(rules: AnyRuleSet) -> JsonObject:
    defaults = rules.conditions(rules.options())
    return {
        "name": rules.name,
        "title": rules.title,
        "version": rules.version,
        "options": fields_of(rules.options),
        "actions": {
            tag: {"rule": action.rule, "text": _summary(action), "fields": fields_of(action)}
            for tag, action in rules.action_types.items()
        },
        "conditions": {
            name: {
                "rule": condition.rule,
                "text": condition.text,
                "optional": name not in defaults,
                "transitions": [
                    {**row._asdict(), "when": lifecycle.meaning(row.trigger)}
                    for row in lifecycle.transitions
                ]
                if (lifecycle := condition.lifecycle)
                else [],
            }
            for name, condition in rules.conditions(None).items()
        },
        "rules": dict(rules.rule_texts),
    }


def _summary(action: type) -> str:
    return (inspect.getdoc(action) or "").partition("\n")[0]


def fields_of(struct: Any) -> JsonObject:
    from msgspec import inspect as kinds

    from ..core.shapes import describe

    kind = kinds.type_info(struct)
    assert isinstance(kind, kinds.StructType)
    return {
        field.encode_name: {
            "takes": describe(field.type),
            "required": field.required,
            "default": None
            if field.default in (msgspec.NODEFAULT, msgspec.UNSET)
            else field.default,
        }
        for field in kind.fields
        if field.name != "meta"
    }
