"""The offer to keep a streak, and passkeys, with Chromium's virtual authenticator."""

import pytest
from playwright.sync_api import expect

from tests.browser.community.crowds import finisher
from tests.browser.visitor import BLANK, PHONE
from tests.support.client import ok
from tests.support.issuer import Issuer
from tests.support.system import eventually

pytestmark = pytest.mark.slow


class Authenticator:
    """A device's fingerprint reader, whose owner agrees to everything."""

    def __init__(self, visitor, passkeys=()):
        self._session = visitor.page.context.new_cdp_session(visitor.page)
        self._session.send("WebAuthn.enable")
        options = {
            "protocol": "ctap2",
            "transport": "internal",
            "hasResidentKey": True,
            "hasUserVerification": True,
            "isUserVerified": True,
        }
        self._id = self._session.send("WebAuthn.addVirtualAuthenticator", {"options": options})
        for passkey in passkeys:
            self._session.send("WebAuthn.addCredential", self._id | {"credential": passkey})

    @property
    def passkeys(self):
        return self._session.send("WebAuthn.getCredentials", self._id)["credentials"]


@pytest.fixture
def named_site(site):
    """Passkeys need a host's name, and not its number."""
    site.url = site.url.replace("127.0.0.1", "localhost")
    return site


def test_a_passkey_made_after_a_first_game_signs_in_on_a_new_device(named_site, visit):
    site = named_site
    ann = finisher(site, "Ann")
    phone = visit(site, f"/#/game/{ann.game['id']}", player=ann, device=PHONE)
    keys = Authenticator(phone)
    phone.button("Add a passkey").click()
    expect(phone.page.get_by_text("Your account is safe")).to_be_visible()
    phone.link("Account").click()
    phone.button("Add a passkey").click()
    expect(phone.notices).to_contain_text("already has a passkey")
    expect(phone.page.locator(".identities li")).to_have_count(1)

    laptop = visit(site)
    keys = Authenticator(laptop, keys.passkeys)
    laptop.button("I already play").click()
    expect(laptop.link("See your result")).to_be_visible()
    assert laptop.api.id == ann.id
    laptop.link("See your result").click()
    laptop.expect_score(30)
    expect(laptop.heading("Keep your streak")).to_have_count(0)

    guest = finisher(site, "Guest")
    tablet = visit(site, "/#/account", player=guest)
    keys = Authenticator(tablet, keys.passkeys)
    for answer, name in (("Cancel", "Guest"), ("Sign in", "Ann")):
        tablet.button("Sign in with a passkey").click()
        expect(tablet.dialog).to_contain_text("stay behind")
        expect(tablet.dialog).to_contain_text(guest.recovery_code)
        tablet.answer(answer)
        expect(tablet.heading(f"Hello, {name}")).to_be_visible()

    expect(tablet.page.locator(".identities li")).to_contain_text("Last used")
    tablet.button("Remove: Passkey").click()
    tablet.answer("Remove")
    expect(tablet.page.locator(".identities li")).to_have_count(0)
    assert ok(ann.get("/v1/players/me/identities"))["identities"] == []
    eventually(lambda: keys.passkeys == [])
    laptop.link("Today").click()
    ok(laptop.api.delete("/v1/tokens/current"), 204)
    laptop.come_back()
    laptop.button("Sign in to my account").click()
    expect(laptop.dialog).to_contain_text("That passkey was not accepted")
    expect(laptop.dialog.get_by_label("Code from your other device")).to_be_visible()


def test_a_passkey_follows_a_rename_and_goes_with_its_account(named_site, visit):
    visitor = visit(named_site, "/#/account", player=named_site.sign_up("Ann"))
    keys = Authenticator(visitor)
    visitor.button("Add a passkey").click()
    expect(visitor.page.locator(".identities li")).to_have_count(1)
    visitor.submit("Your name", "Žofie")
    eventually(lambda: [key["userName"] for key in keys.passkeys] == ["Žofie"])
    visitor.button("Erase my account").click()
    visitor.answer("Erase my account")
    eventually(lambda: keys.passkeys == [])


def test_the_offer_outlasts_a_change_of_name_and_any_failure_leads_to_the_code(named_site, visit):
    ann = finisher(named_site, "Ann")
    visitor = visit(named_site, BLANK, player=ann)
    visitor.page.add_init_script(
        "navigator.credentials.create = navigator.credentials.get ="
        " async () => { throw new DOMException('', 'SecurityError'); }"
    )
    visitor.go(f"/#/game/{ann.game['id']}")
    visitor.link("Change name").click()
    visitor.button("Sign in with a passkey").click()
    expect(visitor.page.get_by_role("alert").last).to_contain_text("recovery code works instead")
    visitor.page.go_back()
    expect(visitor.heading("Keep your streak")).to_be_visible()
    visitor.button("Add a passkey").click()
    expect(visitor.page.locator(".keep-streak code")).to_have_text(ann.recovery_code)


def test_a_device_without_a_passkey_is_asked_for_the_code(named_site, visit):
    ann = finisher(named_site, "Ann")
    visitor = visit(named_site, device=PHONE)
    Authenticator(visitor)
    visitor.button("I already play").click()
    expect(visitor.page.locator("dialog:not(.opening)")).to_contain_text("No passkey was used")
    visitor.submit("Code from your other device", ann.recovery_code)
    expect(visitor.link("See your result")).to_be_visible()
    expect(visitor.dialog).to_have_count(0)


def test_the_question_comes_now_and_then_until_the_code_is_saved(site, visit):
    ann = site.sign_up("Ann")
    visitor = visit(site, BLANK, player=ann)
    page, question = visitor.page, visitor.heading("Keep your streak")
    page.add_init_script("navigator.storage.persist = async () => (window.askedToPersist = true)")

    def finish_after(days):
        site.clock.advance(days=days)
        visitor.go(BLANK)
        visitor.go(f"/#/game/{site.finish(ann, 30)['id']}")
        visitor.expect_score(30)

    finish_after(0)
    expect(page.locator(".keep-streak code")).to_have_text(ann.recovery_code)
    expect(visitor.button("Add a passkey")).to_have_count(0)
    assert page.evaluate("window.askedToPersist")
    visitor.button("Close").click()
    expect(question).to_have_count(0)
    finish_after(1)
    expect(question).to_have_count(0)

    finish_after(6)
    with page.expect_download() as download:
        visitor.button("Save as a file").click()
    assert ann.recovery_code in download.value.path().read_text("utf-8")
    finish_after(7)
    expect(question).to_have_count(0)


@pytest.fixture
def issuer():
    issuer = Issuer()
    yield issuer
    issuer.stop()


def test_account_lists_and_removes_identities_that_other_apps_linked(serve, visit, issuer):
    site = serve(identity_providers=issuer.setting)
    ann = site.sign_up("Ann")
    ok(ann.post("/v1/players/me/identities", {"id_token": issuer.token()}), 201)
    link = {"external_id": "user-1", "player_token": ann.token}
    ok(site.staff("backend").post("/v1/admin/tokens", link), 201)
    visitor = visit(site, "/#/account", player=ann)

    visitor.button(f"Remove: {issuer.url.removeprefix('http://')}").click()
    visitor.answer("Remove")
    expect(visitor.page.locator(".identities li")).to_have_count(1)
    expect(visitor.page.locator(".identities li")).to_contain_text("Linked account")
    [kept] = ok(ann.get("/v1/players/me/identities"))["identities"]
    assert kept["kind"] == "external"
