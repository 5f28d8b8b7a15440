"""Every action of a tournament, and reading one."""

from ..errors import invalid, quote, suggest
from ..fields import JsonObject
from ..parsing import convert, plain
from .calls import AddStatement, Appeal, Attend, CloseCall, OpenCall
from .desk import TournamentAction
from .organising import AddPeople, LinkTable, Pair
from .rulings import ApproveBackUp, DecideAppeal, Penalize, Rule

_ALL = (
    AddPeople,
    Pair,
    LinkTable,
    OpenCall,
    Attend,
    AddStatement,
    ApproveBackUp,
    Rule,
    Penalize,
    Appeal,
    DecideAppeal,
    CloseCall,
)
ACTIONS: dict[str, type[TournamentAction]] = {str(a.__struct_config__.tag): a for a in _ALL}


def parse(sent: object) -> tuple[TournamentAction, JsonObject]:
    fields = plain(sent, "An action")
    tag = fields.get("type") if isinstance(fields, dict) else None
    if not isinstance(tag, str) or tag not in ACTIONS:
        raise invalid(f"A tournament has no action {quote(tag)}{suggest(tag, ACTIONS)}")
    return convert(fields, ACTIONS[tag], tag), fields
