"""TLS with a real server, and mocks that pose as it."""

import sqlite3
import sys
from contextlib import asynccontextmanager, closing, suppress

import pytest
import trio

import tock_client
from tests.support.impostors import posing_as
from tests.support.samples import SHORT_GAME
from tock_client import Refused, TockError, Untrusted
from tock_client.library.tasks import background
from tock_protocol.fingerprints import short_code


@asynccontextmanager
async def eavesdropping(port):
    """A relay to that port. Gives its own, and all that has passed through it."""
    heard = bytearray()

    async def copy(source, target):
        with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            async for data in source:
                heard.extend(data)
                await target.send_all(data)
        await target.aclose()

    async def relay(client):
        async with await trio.open_tcp_stream("127.0.0.1", port) as server, background() as both:
            both.start_soon(copy, server, client)
            await copy(client, server)

    [listener] = await trio.open_tcp_listeners(0, host="127.0.0.1")
    async with background() as nursery:
        await nursery.start(trio.serve_listeners, relay, [listener])
        yield listener.socket.getsockname()[1], heard


@pytest.mark.parametrize("encrypt", [True, False])
async def test_a_whole_game_shows_a_neighbour_nothing_unless_it_is_in_the_clear(server, encrypt):
    async with (
        eavesdropping(server.port) as (port, heard),
        tock_client.connect("127.0.0.1", port, name="Adèle", encrypt=encrypt) as client,
    ):
        await client.join(await client.create(SHORT_GAME, password="sesame"))
        await client.start(level="greedy")
        async for prompt in client.prompts():
            await client.act(prompt, prompt.moves[-1].move)
        assert "Adèle" in await client.record()
    secrets = ("Adèle", "sesame", client.token, "hand")
    assert {secret.encode() in heard for secret in secrets} == {not encrypt}
    assert bool(client.fingerprint) == encrypt


async def test_the_certificate_outlasts_a_restart_and_comes_with_a_backup(connect, serve, server):
    async with connect(encrypt=True) as client:
        table, fingerprint = await client.create(), client.fingerprint
        server.kill()
        server.start()
        assert [listed.table for listed in await client.tables()] == [table]
    assert short_code(fingerprint) in server.log.read_text()
    copy = server.data.with_name("copy")
    await trio.run_process(
        [sys.executable, "-m", "tock_server", "backup", "--data", server.data, copy]
    )
    restored = serve(data=copy)
    known = {"token": client.token, "fingerprint": fingerprint.upper()}
    async with tock_client.connect("127.0.0.1", restored.port, name="Ada", **known) as client:
        assert (client.table, client.fingerprint) == (table, fingerprint)


@pytest.mark.parametrize("encrypts", [True, False], ids=["impostor", "downgrade"])
@pytest.mark.parametrize("refusal", [None, "bad_token"])
async def test_what_poses_as_a_known_server_is_told_no_secret(connect, encrypts, refusal):
    async with connect(encrypt=True) as real:
        known = {"token": real.token, "server_id": real.server_id, "fingerprint": real.fingerprint}
    async with posing_as(real.server_id, encrypts=encrypts, refusal=refusal) as impostor:
        with pytest.raises(Untrusted, match="now has" if encrypts else "no longer") as raised:
            async with tock_client.connect("127.0.0.1", impostor.port, name="Ada", **known):
                pass
        assert raised.value.fingerprint == impostor.fingerprint
        assert {(said["name"], said.get("token")) for said in impostor.heard} == {("Visitor", None)}


@pytest.mark.parametrize("encrypts", [True, False], ids=["impostor", "downgrade"])
async def test_a_client_does_not_come_back_to_what_has_taken_its_servers_place(
    connect, server, encrypts
):
    async with connect(encrypt=True) as client:
        await client.create()
        server.kill()
        async with posing_as(client.server_id, encrypts=encrypts, port=server.port) as impostor:
            with pytest.raises(Untrusted):
                await client.tables()
    assert impostor.heard
    assert client.token not in repr(impostor.heard)


async def test_every_digit_of_a_fingerprint_counts(connect):
    async with connect(encrypt=True) as client:
        nearly = f"{int(client.fingerprint, 16) ^ 1:064x}"
    with pytest.raises(Untrusted):
        async with connect(fingerprint=nearly):
            pass


async def test_another_server_at_the_address_is_no_impostor(connect):
    with pytest.raises(Refused) as raised:
        async with connect(server_id="0123", fingerprint="ab" * 32):
            pass
    assert raised.value.code == "wrong_server"


async def test_a_fingerprint_that_is_none_is_not_taken_for_no_fingerprint():
    with pytest.raises(TockError, match="is not a fingerprint"):
        async with tock_client.connect("127.0.0.1", 1, name="Ada", fingerprint=""):
            pass


async def test_the_first_releases_server_is_met_in_the_clear(serve, first_release):
    port = serve(python=first_release).port
    async with tock_client.connect("127.0.0.1", port, name="Ada", encrypt=True) as client:
        assert (await client.tables(), client.fingerprint) == ([], None)


async def test_a_server_can_require_tls(serve):
    port = serve("--require-tls").port
    with pytest.raises(Refused, match="only encrypted connections"):
        async with tock_client.connect("127.0.0.1", port, name="Ada"):
            pass
    async with tock_client.connect("127.0.0.1", port, name="Ada", encrypt=True) as client:
        assert await client.tables() == []


async def test_an_encrypted_client_is_told_that_the_server_is_stopping(connect, server):
    async with connect(encrypt=True, reconnect=False) as client:
        assert server.stop() == 0
        with pytest.raises(Refused) as raised:
            await anext(client.updates())
    assert raised.value.code == "shutdown"


async def test_a_broken_handshake_costs_only_its_connection(connect, server):
    for opening in (b"\x16", b"\x16\x03\x01\x00\x05hello", b"\x16" * 70_000):
        async with await trio.open_tcp_stream("127.0.0.1", server.port) as stream:
            await stream.send_all(opening)
            await stream.send_eof()
            async for _ in stream:
                pass
    async with connect(encrypt=True) as client:
        assert await client.tables() == []
    assert "Traceback" not in server.log.read_text()


async def test_a_server_whose_certificate_is_damaged_says_so_and_goes_on(connect, server):
    server.stop()
    with closing(sqlite3.connect(server.data / "tock.sqlite3")) as store, store:
        store.execute("UPDATE server SET certificate = substr(certificate, 99)")
    server.start()
    async with connect(encrypt=True) as client:
        assert client.fingerprint is None
    assert "No link can be encrypted" in server.log.read_text()
