"""Rule sets as they come in requests."""

import msgspec

from tock_protocol.messages.replies import Refusal
from tock_protocol.messages.requests import RulesAsWritten
from tock_protocol.rules.model import Rules, RuleSet
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_server import limits


def read_rules(written: RulesAsWritten | None) -> tuple[RuleSet, Rules]:
    """Its size is checked first, since forgiving a spelling takes time."""
    if len(msgspec.msgpack.encode(written)) > limits.RULE_SET_BYTES:
        raise Refusal(
            "bad_request", "A rule set takes at most {limit} bytes.", limit=limits.RULE_SET_BYTES
        )
    asked = read_rule_set(written or {})
    return asked, resolve(asked)
