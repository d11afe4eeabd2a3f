import pytest

from citrusy.settings import BadSetting, load_settings

TENANT = "https://login.microsoftonline.com/9188040d-6c67-4c5b-b112-36a304b66dad/v2.0"


@pytest.mark.parametrize(
    ("name", "typed", "read"),
    [
        (
            "public_url",
            " HTTPS://Play.Example.org:443/Citrusy/ ",
            "https://play.example.org/Citrusy",
        ),
        ("public_url", "http://localhost:8000/", "http://localhost:8000"),
        ("identity_providers", f"{TENANT}=app", (f"{TENANT}=app",)),
        (
            "identity_providers",
            "accounts.google.com = web,\n https://id.example.org/=a=b http://[::1]:9/x= c",
            ("accounts.google.com=web", "https://id.example.org/=a=b", "http://[::1]:9/x=c"),
        ),
    ],
)
def test_a_setting_is_read_as_people_type_it(monkeypatch, name, typed, read):
    monkeypatch.setenv(f"CITRUSY_{name.upper()}", typed)
    assert getattr(load_settings(), name) == read


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("PUBLIC_URL", "example.org", "plain address"),
        ("PUBLIC_URL", "https://example.org/?a=1", "plain address"),
        ("PUBLIC_URL", "https://example.org:https", "Port"),
        ("PUBLIC_URL", "http://example.org", "https://"),
        ("PUBLIC_URL", "https://192.0.2.1", "host name"),
        ("PUBLIC_URL", "https://citrón.example", "xn--"),
        ("IDENTITY_PROVIDERS", "https://example.org", "ISSUER=AUDIENCE"),
        ("IDENTITY_PROVIDERS", "https://a.example=, https://b.example=app", "ISSUER=AUDIENCE"),
        ("IDENTITY_PROVIDERS", "http://example.org=app", "https://"),
        ("IDENTITY_PROVIDERS", "http://localhost.example.org=app", "https://"),
        ("IDENTITY_PROVIDERS", "http://localhost@example.org=app", "plain address"),
        ("IDENTITY_PROVIDERS", "https://a.example/.well-known/openid-configuration=app", "leave"),
        ("IDENTITY_PROVIDERS", 'https://a.example="app"', "quotes"),
        *(
            ("IDENTITY_PROVIDERS", f"https://login.microsoftonline.com/{name}=app", "TENANT_ID/v2")
            for name in ("common/v2.0", "organizations/v2.0", "consumers/v2.0/", "a.example/v2.0")
        ),
    ],
)
def test_a_bad_setting_stops_the_start(monkeypatch, name, typed, cause):
    monkeypatch.setenv(f"CITRUSY_{name}", typed)
    with pytest.raises(BadSetting, match=f"CITRUSY_{name}: .*{cause}"):
        load_settings()
