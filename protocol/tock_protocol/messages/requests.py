"""What a client can ask. An optional field may be left out or be nil."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from tock_protocol.messages import replies
from tock_protocol.messages.fields import Count, Text
from tock_protocol.messages.review import Retry
from tock_protocol.rules.model import Seat
from tock_protocol.text import MAX_NAME_LENGTH

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
BestOf = Annotated[int, Meta(ge=0, le=5)]
Clock = Annotated[int, Meta(ge=0, le=3600)]
RulesAsWritten = dict[str, Any]


class Request(Struct, kw_only=True, tag_field="type", omit_defaults=True):
    reply: ClassVar[type[replies.Ok]] = replies.Ok

    id: int


class Hello(Request, tag="hello"):
    reply = replies.Welcome

    protocol: int
    name: Name
    token: Text | None = None
    server: Text | None = None
    understands: Annotated[tuple[Text, ...], Meta(max_length=64)] | None = None
    program: bool | None = None
    asleep: bool | None = None


class Ping(Request, tag="ping"):
    pass


class Tables(Request, tag="tables"):
    reply = replies.TableList


class Create(Request, tag="create"):
    reply = replies.Created

    rules: RulesAsWritten | None = None
    name: Name | None = None
    password: Text | None = None
    hints: bool | None = None
    take_back: bool | None = None
    best_of: BestOf | None = None
    clock: Clock | None = None


class Join(Request, tag="join"):
    reply = replies.Seated

    table: Text
    seat: Seat | None = None
    password: Text | None = None


class Watch(Request, tag="watch"):
    table: Text
    password: Text | None = None


class Leave(Request, tag="leave"):
    pass


class Rename(Request, tag="rename"):
    name: Name


class Sleep(Request, tag="sleep"):
    asleep: bool


class AskSeat(Request, tag="ask_seat"):
    seat: Seat | None = None  # none withdraws the asking


class OwnerRequest(Request):
    table: Text


class AddBot(OwnerRequest, tag="add_bot"):
    reply = replies.Seated

    seat: Seat | None = None
    level: Text | None = None


class Remove(OwnerRequest, tag="remove"):
    seat: Seat


class GiveSeat(OwnerRequest, tag="give_seat"):
    seat: Seat
    spectator: Text


class DeclineSeat(OwnerRequest, tag="decline_seat"):
    spectator: Text


class SwapSeats(OwnerRequest, tag="swap_seats"):
    seat: Seat
    other: Seat


class DrawTeams(OwnerRequest, tag="draw_teams"):
    pass


class MoveFor(OwnerRequest, tag="move_for"):
    seat: Seat


class Configure(OwnerRequest, tag="configure"):
    rules: RulesAsWritten | None = None
    name: Name | None = None
    hints: bool | None = None
    take_back: bool | None = None
    best_of: BestOf | None = None
    clock: Clock | None = None


class Start(OwnerRequest, tag="start"):
    dealer: Seat | None = None
    level: Text | None = None


class Reopen(OwnerRequest, tag="reopen"):
    pass


class Close(OwnerRequest, tag="close"):
    pass


class Act(Request, tag="act"):
    prompt: int
    move: Text


class TakeBack(Request, tag="take_back"):
    prompt: int | None = None


class Nudge(Request, tag="nudge"):
    pass


class Pause(Request, tag="pause"):
    paused: bool


class Supposed(Struct, frozen=True):
    """A position that is at no table, for lessons and analysis."""

    position: Text
    seat: Seat
    rules: RulesAsWritten | None = None


class Preview(Request, tag="preview"):
    reply = replies.Previewed

    move: Text  # a card, and any first parts
    suppose: Supposed | None = None


class Hint(Request, tag="hint"):
    reply = replies.Hinted


class Log(Request, tag="log"):
    reply = replies.Logged


class GetRecord(Request, tag="record"):
    reply = replies.Recorded

    game: Text | None = None
    page: Count | None = None
    format: Annotated[int, Meta(ge=1, le=2**53)] | None = None


class Replay(Request, tag="replay"):
    reply = replies.Replayed

    game: Text | None = None
    page: Count | None = None


class Review(Request, tag="review"):
    reply = replies.Reviewed

    game: Text
    page: Count | None = None
    retry: Retry | None = None


REQUESTS: dict[str, type[Request]] = {
    str(request.__struct_config__.tag): request
    for request in (*Request.__subclasses__(), *OwnerRequest.__subclasses__())
    if request is not OwnerRequest
}
