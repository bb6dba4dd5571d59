import pytest

from tests.support.browser import chromium_path, launched_chromium


# One for each module: while Playwright runs, its event loop makes Django refuse to use the database.
@pytest.fixture(scope="module")
def browser():
    if not chromium_path():
        pytest.skip("Chromium is not installed; on Debian, apt-get install chromium")
    with launched_chromium() as running:
        yield running
