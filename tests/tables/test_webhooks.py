from contextlib import closing
from datetime import timedelta

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from common import clock
from tables.webhooks import sending, transport
from tests.support.receiver import Receiver
from tests.support.reducer import cards_in
from tests.support.services import wait_for

EVERYTHING = ["hand.finished", "hand.voided", "seat.taken", "seat.left"]


@pytest.fixture
def receiver(settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    with closing(Receiver()) as made:
        yield made


def send_all():
    for webhook_id in sending.senders_needed():
        sending.send_due(webhook_id)


def deliveries(room, hook):
    return room.admin.get(f"/webhooks/{hook['id']}/deliveries")["results"]


def test_each_type_arrives_signed_and_with_no_hidden_card(room, receiver):
    receiver.start()
    hook = room.admin.post("/webhooks", url=receiver.url, events=EVERYTHING)
    game = room.table([500, 500])
    game.deal()
    game.finish("fold")
    game.deal()
    room.admin.post(f"{game.path}/void", reason="tëst")
    game.leave(1)
    send_all()

    messages = [Webhook(hook["secret"]).verify(body, headers) for headers, body in receiver.requests]
    assert [each["type"] for each in messages] == [
        "seat.taken",
        "seat.taken",
        "hand.finished",
        "hand.voided",
        "seat.left",
    ]
    assert messages[3]["data"]["record"] == game.last_hand()["record"]
    assert (messages[4]["data"]["stack"], messages[4]["data"]["house_chips"]) in [(495, False), (505, False)]
    assert cards_in(messages) == set()
    with pytest.raises(WebhookVerificationError):
        Webhook(hook["secret"]).verify(receiver.requests[0][1] + b" ", receiver.requests[0][0])
    assert hook["secret"] not in str([room.admin.get(path) for path in ("/webhooks", "/admin-log")])


def test_only_chosen_types_that_commit_are_written(room, receiver):
    hook = room.admin.post("/webhooks", url=receiver.url, events=["seat.taken"])
    game = room.table([500])
    game.leave(1)
    room.player(0).refused("POST", f"{game.path}/seats", {"buy_in": 5}, status=409, code="insufficient_chips")
    assert [each["type"] for each in deliveries(room, hook)] == ["seat.taken"]
    room.admin.delete(f"/webhooks/{hook['id']}")
    assert (room.admin.get("/webhooks")["results"], sending.backlog().count()) == ([], 0)


def test_retries_back_off_over_days_follow_no_redirect_and_can_be_resent(room, receiver, time):
    receiver.status = 307
    receiver.start()
    hook = room.admin.post("/webhooks", url=receiver.url, events=["seat.taken"])
    room.table([500])
    waits = []
    while (delivery := deliveries(room, hook)[0])["status"] == "pending":
        waits.append(clock.parse(delivery["next_attempt_at"]) - time.now)
        time.now += waits[-1]
        send_all()
    assert (waits[1], waits == sorted(waits), sum(waits, timedelta()).days) == (timedelta(seconds=5), True, 3)
    assert (delivery["status"], len(delivery["attempts"]), len(receiver.requests)) == ("failed", 11, 11)

    receiver.status = 200
    room.admin.post(f"/webhooks/{hook['id']}/deliveries/{delivery['id']}/resend")
    send_all()
    assert deliveries(room, hook)[0]["status"] == "delivered"
    assert {headers["webhook-id"] for headers, _ in receiver.requests} == {delivery["id"]}


def test_a_name_that_leads_to_a_private_address_is_refused_at_connection_time(room, receiver, settings):
    receiver.start()
    settings.WEBHOOKS_ALLOW_PRIVATE = False
    hook = room.admin.post("/webhooks", url=f"http://localhost:{receiver.port}/", events=["seat.taken"])
    room.admin.refused("POST", "/webhooks", {"url": receiver.url, "events": EVERYTHING}, status=400, code="invalid")
    room.table([500])
    send_all()
    assert (receiver.requests, "private" in deliveries(room, hook)[0]["attempts"][0]["error"]) == ([], True)


@pytest.mark.parametrize(
    "address",
    [
        "10.0.0.1",
        "100.64.0.1",
        "169.254.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fe80::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
    ],
)
def test_addresses_that_are_not_public(address):
    with pytest.raises(transport.Refused):
        transport.check_address(address)  # only a judgement: nothing is sent


@pytest.mark.parametrize(
    "url", ["file:///tmp/x", "http://", "hook", "http://[", "http://a:b@localhost/", "http://localhost:99999/"]
)
def test_bad_urls(room, url):
    assert (
        "url"
        in room.admin.refused("POST", "/webhooks", {"url": url, "events": EVERYTHING}, status=400, code="invalid")[
            "errors"
        ]
    )


def test_a_delivery_survives_a_receiver_that_is_down_and_a_killed_worker(new_server, receiver):
    server = new_server(FLOORMAN_WEBHOOKS_ALLOW_PRIVATE=1).start()
    room = server.room
    hook = room.admin.post("/webhooks", url=receiver.url, events=["seat.taken"])
    room.table([500])
    wait_for(lambda: deliveries(room, hook)[0]["attempts"], what="a failed attempt")

    receiver.may_answer.clear()
    receiver.start()
    wait_for(lambda: receiver.requests, what="the retry")
    game = room.table([500, 500], auto_deal=True, action_seconds=1, time_bank_seconds=0, next_hand_seconds=0)
    wait_for(lambda: game.view()["last_hand"], what="a timeout while the receiver hangs")
    [worker] = server.children("worker", "background")
    worker.kill()
    receiver.may_answer.set()

    wait_for(lambda: {each["status"] for each in deliveries(room, hook)} == {"delivered"}, 60, "the deliveries")
    first = deliveries(room, hook)[-1]
    assert [
        Webhook(hook["secret"]).verify(body, head)["type"]
        for head, body in receiver.requests
        if head["webhook-id"] == first["id"]
    ] == ["seat.taken"] * 2
