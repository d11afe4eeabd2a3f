"""What `--full` means: slow tests run too, more examples are generated, and a skip is a failure."""

import gc

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.fixtures", "tests.browser.fixtures"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="add the slow tests; fail on any skip")


def pytest_configure(config):
    if not config.getoption("--full"):
        settings.register_profile("quick", settings.get_profile("seeded"), max_examples=25)
        settings.load_profile("quick")


def pytest_collection_finish():
    """What is loaded by now lives to the end, and sweeping it again and again is slow."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--full"):
        report.outcome = "failed"
        report.longrepr = f"--full allows no skip: {report.longrepr}"
    return report
