"""The `CITRUSY_*` variables."""

from ipaddress import ip_network

import pytest

from citrusy.engine import BUILTIN_EDITION
from citrusy.settings import BadSetting, Settings, environment_warnings, load_settings


@pytest.fixture
def load(monkeypatch):
    def load_with(**values):
        for name, value in values.items():
            monkeypatch.setenv(f"CITRUSY_{name.upper()}", str(value))
        return load_settings()

    return load_with


def test_the_defaults_need_no_set_up_and_an_empty_variable_is_unset(load):
    defaults = {
        "database_url": "sqlite:///citrusy.db",
        "timezone": "UTC",
        "grace_minutes": 60,
        "cors_origins": ("*",),
        "rate_limits": True,
        "root_path": "",
        "trusted_proxies": (),
        "metrics_token": None,
    }
    for settings in (load(), load(edition="", **dict.fromkeys(defaults, ""))):
        assert {name: getattr(settings, name) for name in defaults} == defaults
        assert settings.load_edition() == BUILTIN_EDITION


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        (
            "database_url",
            "postgres://u:p%40@h/d?sslmode=require",
            "postgresql://u:p%40@h/d?sslmode=require",
        ),
        ("database_url", "postgresql+asyncpg://h:6432/d\n", "postgresql://h:6432/d"),
        ("rate_limits", "off", False),
        ("grace_minutes", "0", 0),
        ("root_path", "citrusy/", "/citrusy"),
        ("root_path", "/", ""),
        (
            "cors_origins",
            "https://A.example/, http://b.example:81",
            ("https://a.example", "http://b.example:81"),
        ),
        ("trusted_proxies", "10.0.0.0/8,::1", (ip_network("10.0.0.0/8"), ip_network("::1"))),
    ],
)
def test_a_value_is_read_as_people_write_it(load, name, typed, meant):
    assert getattr(load(**{name: typed}), name) == meant


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("database_url", "mysql://u:hunter2@h/d"),
        ("database_url", "postgresql://u:hunter2/x@h/d"),
        ("database_url", "sqlite:///:memory:"),
        ("database_url", "citrusy.db"),
        ("database_url", "sqlite:///citrusy.db # the live one"),
        ("metrics_token", '"hunter2" # for Prometheus'),
        ("metrics_token", "hunter2\u200b"),
        ("cors_origins", 'https://a.example"'),
        ("timezone", "Prague"),
        ("timezone", "Europe"),
        ("timezone", "../UTC"),
        ("grace_minutes", "-1"),
        ("grace_minutes", "soon"),
        ("rate_limits", "maybe"),
        ("par_width", "-1"),
        ("cors_origins", "example.org"),
        ("root_path", "https://example.org/citrusy"),
        ("trusted_proxies", "proxy"),
        ("edition", "no-such-file.toml"),
        ("edition", __file__),
    ],
    ids=lambda value: value[-30:],
)
def test_a_wrong_value_is_named_in_one_line_without_a_password(load, name, typed):
    with pytest.raises(BadSetting, match=f"^CITRUSY_{name.upper()}: .+$") as refusal:
        load(**{name: typed}).load_edition()
    assert "hunter2" not in str(refusal.value)


EXAMPLES = {
    "database_url": "sqlite:///site.db",
    "database_connections": "20",
    "timezone": "Europe/Prague",
    "grace_minutes": "5",
    "edition": "my edition.toml",
    "par_width": "7",
    "cors_origins": "https://a.example, https://b.example",
    "rate_limits": "off",
    "root_path": "/citrusy",
    "trusted_proxies": "10.0.0.0/8",
    "metrics_token": "for-prometheus",
    "log_level": "error",
    "weighed_players": "3",
    "public_url": "https://a.example",
    "identity_providers": "https://id.example=app",
    "sign_up": "closed",
    "site_name": "Orchard #1",
    "privacy_url": "https://a.example/privacy",
    "terms_url": "https://a.example/terms",
    "contact_url": "mailto:help@a.example",
}


@pytest.mark.parametrize("form", ["{}\r", "{}\n", " {} ", '"{}"', "'{}'", '"{}"\r'])
def test_every_setting_is_read_as_env_files_leave_it(load, form):
    defaults = load()
    assert set(EXAMPLES) == set(Settings.model_fields)
    clean = Settings(**EXAMPLES)
    assert load(**{name: form.format(value) for name, value in EXAMPLES.items()}) == clean
    assert load(**dict.fromkeys(EXAMPLES, form.format(""))) == defaults


def test_quotes_that_belong_to_a_value_stay(load):
    for name in ('"Lime" and "Lemon"', "'Tis Citrusy"):
        assert load(site_name=name).site_name == name
    assert load(site_name='"Lime # Lemon"').site_name == "Lime # Lemon"


def test_secrets_are_not_shown(load):
    assert "hunter2" not in repr(
        load(database_url="postgres://u:hunter2@h/d", metrics_token="hunter2")
    )


def test_another_programs_database_url_is_never_used_and_gets_a_warning(load, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://u:hunter2@h/d")
    assert load().database_url == "sqlite:///citrusy.db"
    [warning] = environment_warnings()
    assert "CITRUSY_DATABASE_URL" in warning
    assert "hunter2" not in warning
    load(database_url="sqlite:///ours.db")
    assert list(environment_warnings()) == []


def test_an_unknown_setting_gets_a_warning(load):
    load(colour="lime")
    [warning] = environment_warnings()
    assert "CITRUSY_COLOUR" in warning


def test_rate_limits_are_on_off_or_set_by_name(monkeypatch):
    def read(text):
        monkeypatch.setenv("CITRUSY_RATE_LIMITS", text)
        return load_settings().rate_limits

    assert [read(text) for text in ("on", "OFF", "0")] == [True, False, False]
    assert read("on, Sign_Ups = 2000 requests=9") == {"sign_ups": 2000, "requests": 9}
    for text, cause in [
        ("signups=5", "sign_ups"),
        ("sign_ups=many", "whole number"),
        ("off,requests=1", "'off'"),
    ]:
        with pytest.raises(BadSetting, match=f"CITRUSY_RATE_LIMITS.*{cause}"):
            read(text)


def test_a_link_of_the_site_cannot_run_a_script(monkeypatch):
    monkeypatch.setenv("CITRUSY_CONTACT_URL", " mailto:help@example.org ")
    assert load_settings().contact_url == "mailto:help@example.org"
    monkeypatch.setenv("CITRUSY_TERMS_URL", "javascript:alert(1)")
    with pytest.raises(BadSetting, match="CITRUSY_TERMS_URL"):
        load_settings()


@pytest.mark.parametrize(
    ("typed", "meant"), [("SIGNUP", "SIGN_UP"), ("CORS_ORIGIN", "CORS_ORIGINS")]
)
def test_a_misspelt_name_stops_the_start(monkeypatch, typed, meant):
    monkeypatch.setenv("CITRUSY_SERVICE_HOST", "10.0.0.1")
    monkeypatch.setenv("CITRUSY_PORT", "tcp://10.0.0.1:80")
    load_settings()
    monkeypatch.setenv(f"CITRUSY_{typed}", "closed")
    with pytest.raises(BadSetting, match=f"CITRUSY_{typed} .* CITRUSY_{meant}"):
        load_settings()
