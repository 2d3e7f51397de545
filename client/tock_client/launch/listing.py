"""`tock list`, which needs the network but no flow."""

import click
import msgspec
import trio

from tock_client.launch.flags import Flags, address_argument, json_flag, output_flags
from tock_client.launch.printing import print_json, print_lines
from tock_client.library import discovery
from tock_client.words.language import explain
from tock_client.words.lines import Line
from tock_client.words.tables import no_table_there, nothing_found, table_in_words
from tock_protocol.network import parse_address

commands = click.Group()


@commands.command("list")
@output_flags
@address_argument
@json_flag
def list_tables(flags: Flags, address: str | None, as_json: bool) -> None:
    """List the tables on this network, or those of one host."""
    if address is not None:
        hosts = [trio.run(discovery.ask_host, parse_address(address))]
    else:
        findings = trio.run(discovery.search)
        if not (hosts := list(findings.hosts.values())):
            flags.warn(explain(nothing_found(findings)))
    tables = [(host, info) for host in hosts for info in host.tables]
    if as_json:
        print_json(
            [
                msgspec.to_builtins(info) | {"address": host.address, "port": host.port}
                for host, info in tables
            ]
        )
    elif hosts and not tables:
        print_lines(flags, [Line(explain(no_table_there(hosts[0])))])
    else:
        rows = (f"{info.table}  {info.name}: {table_in_words(host, info)}" for host, info in tables)
        print_lines(flags, (Line(text, hang=12) for text in rows))
