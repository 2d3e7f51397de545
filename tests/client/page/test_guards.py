"""Guests are guests."""

import base64
import json
import re
from contextlib import AsyncExitStack

import pytest
import trio

from tests.support.tabs import dial, fetch, open_tab
from tock_client.consoles.page import limits
from tock_client.consoles.page.console import PageConsole
from tock_client.consoles.page.limits import Allowance

OTHER_DEVICE = "127.0.0.2"


async def test_only_the_page_itself_may_use_the_page(start_page):
    port = start_page(names=["Tock.Example"])
    for name in ("localhost", "10.1.2.3", "[fd00::1]", "tock.example"):
        assert (await fetch(port, "/", Host=f"{name}:{port}")).status == 200
    alike = ("127.0.0.1.evil.example", "stock.example", "localhost; script-src *", "a@10.0.0.1")
    for name in ("evil.example", *alike):
        refused = await fetch(port, "/", Host=name, **{"Accept-Language": "fr"})
        assert (refused.status, "set-cookie" in refused.headers) == (421, False)
        assert "*" not in refused.headers["content-security-policy"]
    async with open_tab(port, host=f"evil.example:{port}") as tab:
        assert tab.status == 421
    for origin in ("http://evil.example", "null", f"http://127.0.0.1:{port + 1}", None):
        async with open_tab(port, Origin=origin) as tab:
            assert tab.status == 403
    for origin in ("http://evil.example", "http://localhost.evil.example"):
        assert (await fetch(port, "/keep", "POST", Host="localhost", Origin=origin)).status == 403


async def test_a_reply_forbids_all_that_the_page_does_not_need(start_page):
    reply = await fetch(start_page(), "/")
    policy = reply.headers["content-security-policy"]
    assert {"default-src 'none'", "frame-ancestors 'none'"} < set(policy.split("; "))
    assert "unsafe" not in policy
    assert re.search("HttpOnly.*SameSite=lax", reply.headers["set-cookie"])
    assert not re.search(rb'(src|href)="(?!/static/)', reply.body)


async def test_no_file_can_be_named(start_page):
    port = start_page()
    for path in ("/static/../guests.py", "/static/%2e%2e/guests.py", "/templates/table.html"):
        assert (await fetch(port, path)).status == 404
    assert (await fetch(port, "/record")).status == 404


@pytest.mark.parametrize(
    "written",
    [
        b"[" * 3000,
        json.dumps({"settings": {"name": "\x1b[2J", "language": "../../fr"}}).encode(),
        json.dumps({"tokens": {"another server": "0" * 32}, "host": "10.0.0.1"}).encode(),
    ],
    ids=["deep", "settings", "tokens"],
)
async def test_a_forged_cookie_makes_a_newcomer(start_page, written):
    cookie = "tock=" + base64.urlsafe_b64encode(written).decode().rstrip("=")
    async with open_tab(start_page(), cookie=cookie) as tab:
        await tab.expect("What is your name")
        assert 'value=""' in tab.picture["html"]


async def test_a_bad_message_ends_only_its_own_socket(start_page, owner):
    port = start_page()
    await owner.create()
    async with open_tab(port) as honest:
        await honest.give_name("Léa")
        for message in ("{", '{"type": "tap"}', "[" * 2000, '{"type": "key", "value": "\\ud800"}'):
            async with open_tab(port) as tab:
                await tab.send(message)
                await tab.expect("did not understand")
        async with open_tab(port) as tab:
            await tab.send(" " * (limits.MESSAGE_BYTES + 1))
            await tab.until(lambda: tab.close_code)
            assert tab.close_code == 1009
        async with await dial(port) as stream:
            await stream.send_all("GET /é HTTP/1.1\r\n\r\n".encode())
            assert b" 400 " in await stream.receive_some()
        await honest.tap("Read the rules")
        await honest.expect("Back")


async def test_odd_taps_do_nothing(start_page, owner):
    await owner.create({"options": ["fast-start", "no-exchange"], "players": 2})
    async with open_tab(start_page()) as tab:
        await tab.give_name("Léa")
        await tab.expect("Waiting|Read the rules")
        await owner.start(dealer=None, level="greedy")
        await tab.expect("YOUR TURN")
        for kind in ("card", "hand", "row", "steps", "pawn", "item", ""):
            for which in ("99", "-1", "", "zz", "²", "9" * 3000):
                await tab.answer("tap", f"{kind} {which}")
        await tab.expect("YOUR TURN")


async def test_a_flood_is_refused_and_spares_its_neighbour(start_page, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SOCKET", (10, 0.001))
    port = start_page()
    async with open_tab(port) as flooder, open_tab(port) as neighbour:
        for _ in range(11):
            await flooder.say(type="visibility", hidden=False)
        await flooder.expect("Too many requests")
        await neighbour.give_name("Léa")
        await neighbour.expect("No table")


async def test_requests_and_connections_are_limited_by_address(start_page, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AN_ADDRESS", (2, 0.001))
    monkeypatch.setattr(limits, "CONNECTIONS_AN_ADDRESS", 4)
    port = start_page()
    assert [(await fetch(port, "/")).status for _ in range(3)] == [200, 200, 429]
    async with AsyncExitStack() as stack:
        idle = [await stack.enter_async_context(await dial(port, "127.0.0.3")) for _ in range(4)]
        assert (await fetch(port, "/", source=OTHER_DEVICE)).status == 200
        async with await dial(port, "127.0.0.3") as one_more:
            assert b"Too many connections" in await one_more.receive_some()
        assert len(idle) == 4


async def test_browsers_are_limited_by_address_and_in_all(start_page, monkeypatch):
    monkeypatch.setattr(limits, "BROWSERS_AN_ADDRESS", 2)
    monkeypatch.setattr(limits, "BROWSERS", 3)
    port = start_page()
    async with AsyncExitStack() as stack:
        for source, told in [
            ("127.0.0.1", "your name"),
            ("127.0.0.1", "your name"),
            ("127.0.0.1", "Too many browsers"),
            (OTHER_DEVICE, "your name"),
            (OTHER_DEVICE, "all the browsers that it can take"),
        ]:
            await (await stack.enter_async_context(open_tab(port, source=source))).expect(told)
    while True:  # until the page has seen them go
        async with open_tab(port) as tab:
            await tab.expect("your name|Too many")
            if "your name" in tab.text:
                break


async def test_a_locked_phone_does_not_give_way_to_a_newcomer(start_page, owner, monkeypatch):
    monkeypatch.setattr(limits, "BROWSERS", 1)
    port = start_page()
    await owner.watch(await owner.create())
    async with open_tab(port) as sleeper:
        await sleeper.give_name("Léa")
        await sleeper.say(type="visibility", hidden=True)
        async for update in owner.updates():
            if update.view.seats[0].asleep:
                break
        async with open_tab(port) as newcomer:
            await newcomer.expect("your name|all the browsers")
            assert "all the browsers" in newcomer.text


async def test_the_sockets_of_an_address_share_its_allowance(start_page, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AN_ADDRESS", (10, 0.001))
    async with open_tab(start_page()) as tab:
        for _ in range(10):
            await tab.say(type="visibility", hidden=False)
        await tab.expect("Too many requests")


async def test_the_page_holds_its_server_to_the_certificate_that_it_was_given(start_page, owner):
    await owner.create()
    async with open_tab(start_page(fingerprint="0" * 64)) as tab:
        await tab.give_name("Léa")
        await tab.expect("Read the rules|0000 0000")
        assert "0000 0000" in tab.text


async def test_wrong_passwords_are_limited_by_address(start_page, owner, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_PASSWORDS", (2, 0.001))
    port = start_page()
    await owner.create({"players": 8}, password="érable")

    names = iter("ABCDEFG")

    async def outcome(password, source="127.0.0.1"):
        async with open_tab(port, source=source) as tab:
            await tab.give_name(next(names))
            await tab.expect("password")
            await tab.answer("text", password)
            await tab.until(lambda: "Read the rules" in tab.text or "notice" in tab.picture["html"])
            return tab.text

    for _ in range(3):
        assert "Read the rules" in await outcome("érable")
    for _ in range(2):
        assert not re.search("Too many|Read the rules", await outcome("sapin"))
    assert "Too many wrong passwords" in await outcome("érable")
    assert "Read the rules" in await outcome("érable", OTHER_DEVICE)


async def test_a_fault_in_one_guest_touches_no_other(start_page, monkeypatch, caplog):
    port = start_page()
    async with open_tab(port) as unlucky, open_tab(port) as other:
        with monkeypatch.context() as broken:
            broken.setattr(PageConsole, "menu", None)
            await unlucky.expect("your name")
            await unlucky.say(type="text", value="Léa", picture=unlucky.picture["number"])
            await unlucky.until(lambda: unlucky.close_code)
        assert "met a fault" in caplog.text
        caplog.clear()
        await other.give_name("Hugo")
        await other.expect("No table")


async def test_an_allowance_comes_back_and_forgets(autojump_clock):
    allowance = Allowance(2, 1 / 6)
    assert [allowance.spend("a") for _ in range(3)] == [True, True, False]
    await trio.sleep(6)
    assert [allowance.spend("a") for _ in range(2)] == [True, False]
    await trio.sleep(12)
    assert allowance.spend("b")
    assert list(allowance._paid_up_at) == ["b"]
