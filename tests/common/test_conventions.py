"""What holds for every endpoint, against a real server."""

import json
import logging
import re
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from common.logs import JsonFormatter

TABLE = b'"name": "x", "small_blind": 1, "big_blind": '


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"name=x", "not valid JSON"),
        (b'{"name": "\xff"}', "not valid JSON"),
        (b'{"name": "\\ud800"}', "not valid JSON"),
        (b"[" * 5000, "not valid JSON"),
        (b"{" + TABLE + b"NaN}", "not valid JSON"),
        (b"{" + TABLE + b"9" * 5000 + b"}", "not valid JSON"),
        (b"[]", "JSON object"),
        (b"null", "JSON object"),
        (b"", "name: This field is required"),
        (b"{" + TABLE + b"1e30}", "big_blind: Give a whole number"),
        (b"{" + TABLE + b"true}", "big_blind: Give a whole number"),
        (b"{" + TABLE + b"-2}", "big_blind: Give a number of at least 1"),
        (b"{" + TABLE + b"[" * 1010 + b"]" * 1010 + b"}", "big_blind: This nests"),
        (b'{"name": ' + b"[" * 1000 + b"]" * 1000 + b"}", "name: This nests"),
        (b'{"private": ' + b'{"a": ' * 1000 + b"1" + b"}" * 1001, "private: This nests"),
        (b"{" + TABLE + b"[[2]]}", "big_blind: Give a whole number"),
        (b"{" + TABLE + b'2, "blinds": 3}', "blinds: Unknown field"),
        (b'{"name": "a\\u0000b", "small_blind": 1, "big_blind": 2}', "NUL"),
        (b'{"name": {}, "small_blind": 1, "big_blind": 2}', "name: Give a string"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_body_names_its_cause_and_changes_nothing(server, content, cause):
    admin = server.room.admin
    before = admin.get("/tables")
    assert cause in admin.refused("POST", "/tables", content=content, status=400, code="invalid")["detail"]
    assert admin.get("/tables") == before


def test_json_is_read_whatever_it_is_labelled_and_paths_take_a_trailing_slash(server):
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "text/html"}
    table = server.room.admin.succeed(
        "POST", "/tables/", content=b"\xef\xbb\xbf{" + TABLE + b'"2"}\r\n', headers=headers
    )
    assert server.room.anyone.get(f"/tables/{table['id']}/")["big_blind"] == 2
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", table["server_time"])


@pytest.mark.parametrize(
    "content", [b" " * 65_537, b" " * 5_000_000, [b" " * 1000] * 70], ids=["just", "far", "chunked"]
)
def test_a_body_over_the_limit(server, content):
    server.room.admin.refused("POST", "/tables", content=content, status=413, code="too_large")


@pytest.mark.parametrize("length", [65_537, 10**10])
def test_a_body_that_is_declared_over_the_limit_is_refused_before_it_is_sent(server, length):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request("POST", "/api/v1/guests", headers={"Content-Length": str(length)})
        response = connection.getresponse()
        assert (response.status, json.load(response)["code"]) == (413, "too_large")


@pytest.mark.parametrize(
    "path", ["/nothing", "/tables/%00", "/tables/%ff", "/hands/" + "x" * 500, "/tables/x/seats/me/y"]
)
def test_unknown_paths_are_problems_too(server, path):
    server.room.admin.refused("GET", path, status=404, code="not_found")


@pytest.mark.parametrize(
    "query",
    ["limit=201", "limit=0", "cursor=%00", "since=yesterday", "since=0001-01-01T00:00%2B09", "table=%ff", "player="],
)
def test_bad_queries(server, query):
    problem = server.room.admin.refused("GET", f"/hands?{query}", status=400, code="invalid")
    assert list(problem["errors"]) == [query.partition("=")[0]]


def test_times_are_read_as_people_paste_them(server):
    for since in ("2026-01-31", "2026-01-31t18:00:00z", "2026-01-31T18:00:00+02:00", "2026-01-31%2018:00"):
        assert server.room.admin.get(f"/hands?since={since}")["next"] is None


@pytest.mark.parametrize("header", ["Bearer nonsense", "Bearer", "Token abc", b"Bearer \xff"])
def test_a_bad_token_is_refused_even_where_none_is_needed(server, header):
    response = server.room.anyone.send("GET", "/tables", headers={"Authorization": header})
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_cors_is_for_configured_origins(server):
    def preflight(origin):
        headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        return server.http.options("/api/v1/tables", headers=headers).headers

    assert preflight("https://front.example")["Access-Control-Allow-Origin"] == "https://front.example"
    assert "idempotency-key" in preflight("https://front.example")["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Origin" not in preflight("https://elsewhere.example")
    refusal = server.http.get("/api/v1/me", headers={"Origin": "https://front.example"})
    assert "Idempotent-Replayed" in refusal.headers["Access-Control-Expose-Headers"]


def test_the_api_page_needs_no_outside_host(server):
    page = server.http.get("/api/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert assets
    assert [server.http.get(asset).status_code for asset in assets if asset.startswith("/")] == [200] * len(assets)


def test_answers_carry_a_request_id(server):
    assert server.http.get("/healthz", headers={"X-Request-ID": "abc-1"}).headers["X-Request-ID"] == "abc-1"
    assert re.fullmatch("[0-9a-f]{16}", server.http.get("/x", headers={"X-Request-ID": "<b>"}).headers["X-Request-ID"])


def test_a_log_line_is_one_line_of_json_without_the_failing_row():
    row = "As Kd"
    try:
        raise ValueError(f"a constraint failed\nDETAIL: Failing row contains {row}")
    except ValueError:
        record = logging.LogRecord("x", logging.ERROR, "", 0, 'forged"\n{"level": "info"}', None, sys.exc_info())
    line = JsonFormatter().format(record)
    assert ("\n" in line, row in line, json.loads(line)["level"]) == (False, False, "error")
    assert json.loads(line)["exception"].endswith("ValueError: a constraint failed")


@pytest.mark.parametrize("path", ["/", "/api/schema", "/api/docs", "/healthz"])
def test_pages_answer_whatever_is_accepted_and_take_only_get(server, path):
    assert server.http.get(f"{path}?format=x&lang=x", headers={"Accept": "application/yaml"}).status_code == 200
    for method in ("POST", "OPTIONS"):
        server.room.anyone.refused(method, f"{server.url}{path}", status=405, code="method_not_allowed")
        assert server.http.request(method, path).headers["Allow"] == "GET, HEAD"


def test_the_apis_405_names_what_is_allowed(server):
    assert server.http.put("/api/v1/tables").headers["Allow"] == "GET, HEAD, POST"


@pytest.mark.parametrize("path", ["/tables", "/hands/export?as=jsonl"])
def test_head_gives_the_headers_of_get_and_no_body(server, path):
    got, head = (server.room.admin.send(method, path) for method in ("GET", "HEAD"))
    assert (head.status_code, head.headers["Content-Type"], head.content) == (200, got.headers["Content-Type"], b"")


def test_a_blank_filter_does_not_match_everything(server):
    for path in ("/players?external_id=", "/ledger?reference="):
        server.room.admin.refused("GET", path, status=400, code="invalid")


def test_the_next_link_keeps_a_containers_name(server):
    server.room.table(), server.room.table()
    page = server.room.anyone.succeed("GET", "/tables?limit=1", headers={"Host": "floorman_web:8000"})
    assert page["next"].startswith("http://floorman_web:8000/api/v1/tables?cursor=")
