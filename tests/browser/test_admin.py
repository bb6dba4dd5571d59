import pytest
from playwright.sync_api import expect

from tests.support.browser import watch_for_errors
from tests.support.room import Game

pytestmark = pytest.mark.once

PASSWORD = "correct horse"


def test_an_operator_runs_a_table_from_opening_to_closing(browser, server):
    server.staff_token("operator", password=PASSWORD)
    page = browser.new_page(viewport={"width": 1366, "height": 900})
    errors, requested = watch_for_errors(page), []
    page.on("request", lambda request: requested.append(request.url))

    def follow(name):
        page.get_by_role("link", name=name).first.click()

    def confirm(button, reason):
        page.get_by_label("Reason").fill(reason)
        page.get_by_role("button", name=button).click()

    page.goto(f"{server.url}/admin/")
    page.get_by_label("Username").fill("operator")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("The clock is running")).to_be_visible()

    follow("New table")
    for name, value in {"name": "<i>Main</i>", "small_blind": "50", "big_blind": "10", "action_seconds": "600"}.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_label("Deal automatically").uncheck()
    page.get_by_role("button", name="Create table").click()
    expect(page.get_by_text("Give at most the big blind, 10.")).to_be_visible()
    page.get_by_label("Small blind").fill("5")
    page.get_by_role("button", name="Create table").click()
    expect(page.get_by_role("heading", level=2, name="<i>Main</i>")).to_be_visible()

    # The page is not loaded again while the hand is played.
    live = page.locator("#live")
    game = Game(server.room, server.room.admin.get(f"/tables/{page.url.split('/')[-2]}"))
    game.sit(1, 500)
    game.sit(2, 500)
    game.deal(button=1, board="2c7dTh")
    expect(live.get_by_role("img", name="Face down")).to_have_count(2)
    game.play("1 raise 30", "2 call")
    expect(live.locator(".cards b")).to_have_text(["2♣", "7♦", "10♥"])
    expect(live).to_contain_text("Pot 60")

    follow("Void hand")
    confirm("Void hand", "Misdeal")
    expect(live).to_contain_text("Hand 1: void")
    assert game.stacks() == [500, 500]

    follow("Close")
    confirm("Close table", "End of the night")
    expect(live).to_contain_text("This table is closed")
    assert game.view()["seats"] == []

    follow("Admin log")
    page.get_by_label("Who").fill("operator")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".rows tbody tr")).to_contain_text(
        [
            "operator table.closed <i>Main</i> End of the night",
            "operator hand.voided <i>Main</i> Misdeal",
            "operator table.created <i>Main</i>",
        ]
    )
    assert errors == []
    assert [url for url in requested if not url.startswith(server.url)] == []
