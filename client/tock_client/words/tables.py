"""The tables that a search has found, or why it found none."""

from tock_client.library.discovery import Findings, Host
from tock_client.library.errors import may_be_denied_the_network
from tock_client.words.language import _, plural
from tock_client.words.rules import rules_briefly
from tock_protocol.errors import TockError
from tock_protocol.messages.replies import TableInfo
from tock_protocol.network import Address


def nothing_found(findings: Findings) -> TockError:
    if findings.refusal:
        return findings.refusal
    for address in findings.silent.values():
        return TockError(
            "A host is announced at {address} but does not answer. Its firewall probably blocks "
            "TCP port {port}: ask the host to let Tock through.",
            address=address.host,
            port=address.port,
        )
    if not findings.on_a_network:
        return TockError(
            "This machine is on no network. Connect it to the host's Wi-Fi or cable, or play "
            "against bots with: tock play"
        )
    if may_be_denied_the_network():
        return TockError(
            "No table was found. Someone must first run 'tock host'. If they have, allow your "
            "terminal in System Settings, Privacy & Security, Local Network. If it is allowed, "
            "join by the address in their lobby, with 'tock join ADDRESS'."
        )
    return TockError(
        "No table was found. Someone must first run 'tock host'. If they have, this network or a "
        "firewall may block discovery: join by the address in their lobby, with 'tock join "
        "ADDRESS'."
    )


def table_in_words(host: Host, info: TableInfo) -> str:
    free = sum(seat.name is None for seat in info.seats)
    states = {"playing": _("game under way"), "over": _("game over")}
    facts = [
        ", ".join(seat.name for seat in info.seats if seat.name and (seat.away or not seat.bot)),
        states.get(info.state) or plural("{count} free seat", "{count} free seats", free),
        _("password") if info.locked else "",
        rules_briefly(info.rules),
        str(Address(host.address, host.port)),
    ]
    return "; ".join(filter(None, facts))


def no_table_there(host: Host) -> TockError:
    return TockError(
        "A server answers, but it has no table. Open one with: tock host --on {address}",
        address=Address(host.address, host.port),
    )


def host_is_silent(table: str) -> TockError:
    return TockError(
        "The host of {table} does not answer. The game is saved: ask them to run "
        "'tock resume', then try again.",
        table=table,
    )
