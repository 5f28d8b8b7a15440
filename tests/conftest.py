import pytest
from hypothesis import HealthCheck, settings

import takeback

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

pytest.register_assert_rewrite("tests.helpers", "tests.players")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test reads or writes the user's own data folder."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("TAKEBACK_STORE", "TAKEBACK_AUTHOR", "TAKEBACK_PRESETS", "TAKEBACK_KEY_FILE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def ledger():
    with takeback.open(":memory:") as ledger:
        yield ledger


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def on_disk(path):
    with takeback.open(path) as ledger:
        yield ledger
