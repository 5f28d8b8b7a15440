"""Redraw the parts of the docs that come from the code: `make docs`.

A part stands between `<!-- lifecycles NAME -->` or `<!-- actions NAME -->` and `<!-- end -->`.
"""

import inspect
import re
from pathlib import Path

import msgspec

from takeback.registry import rule_set

PART = re.compile(r"(<!-- (lifecycles|actions) (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def lifecycles(name: str) -> str:
    rules, drawn = rule_set(name), []
    for lifecycle in rules.lifecycles():
        users = [n for n, each in rules.conditions(None).items() if each.lifecycle is lifecycle]
        used_by = f": {', '.join(f'`{user}`' for user in users)}" if users else ""
        drawn.append(f"**{lifecycle.name}**{used_by}\n\n```mermaid\n{lifecycle.mermaid()}\n```\n")
    return "\n".join(drawn)


def actions(name: str) -> str:
    rows = ["| type | fields | meaning | rule |", "| --- | --- | --- | --- |"]
    for action in rule_set(name).actions:
        fields = (field for field in msgspec.structs.fields(action) if field.name != "meta")
        names = ", ".join(f"`{field.encode_name}`" + "?" * (not field.required) for field in fields)
        meaning = (inspect.getdoc(action) or "").partition("\n")[0]
        rows.append(f"| `{action.__struct_config__.tag}` | {names} | {meaning} | {action.rule} |")
    return "\n".join(rows) + "\n"


def redrawn(page: str) -> str:
    parts = {"lifecycles": lifecycles, "actions": actions}
    return PART.sub(lambda part: part[1] + parts[part[2]](part[3]) + part[4], page)


if __name__ == "__main__":
    for page in Path(__file__).parent.rglob("*.md"):
        page.write_text(redrawn(page.read_text("utf-8")), "utf-8")
