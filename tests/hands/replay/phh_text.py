"""PHH text for tests. Values are given as TOML source, so that a test controls every digit."""

DEAL = "d dh p1 AcAd, d dh p2 KcKd, d dh p3 QcQd"
BOARD = "d db 2s4d7c, d db 9h, d db Jd"
WALK = f"{DEAL}, p3 f, p1 f"


def phh(actions=WALK, **changed):
    fields = {
        "variant": "'NT'",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [5, 10, 0],
        "min_bet": 10,
        "starting_stacks": [100, 100, 100],
        "actions": [action.strip() for action in actions.split(",")],
    }
    return "".join(f"{name} = {value}\n" for name, value in (fields | changed).items() if value is not None)
