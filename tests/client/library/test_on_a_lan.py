"""In a private LAN: the library finds a host, and follows it to another address."""

import subprocess
import sys

PLAYER = """
import tock_client, trio

async def main():
    with trio.fail_after(60):
        while not (hosts := await tock_client.find_hosts()):
            pass
        [host] = hosts
        back = trio.Event()
        async with tock_client.connect(
            host.address, host.port, name="Ada", on_connection_change=lambda up: up and back.set()
        ) as client:
            table = await client.create()
            await client.join(table)
            print(host.address, flush=True)
            await back.wait()
            [listed] = await client.tables()
            print(listed.table == table == client.table, listed.seats[0].connected)

trio.run(main)
"""


def test_a_client_follows_its_server_to_another_machine(lan, serve):
    first = serve(prefix=lan.on(1))
    command = [*lan.on(2), sys.executable, "-c", PLAYER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as player:
        assert player.stdout.readline() == "10.77.0.1\n"
        first.kill()
        serve(data=first.data, prefix=lan.on(3))
        assert player.stdout.read() == "True True\n"
    assert player.returncode == 0
