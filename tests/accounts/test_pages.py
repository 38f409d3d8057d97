from playwright.sync_api import expect

from accounts.models import User
from tests.fixtures.browser import PHONE, assert_accessible, press
from tests.fixtures.people import PASSWORD


def test_from_an_invitation_to_leaving(open_page, admin_user, live_server, settings):
    settings.SITE_URL = live_server.url
    admin = open_page(admin_user, permissions=["clipboard-read"])
    admin.goto("/admin/accounts/invitation/add/")
    press(admin, "Save")
    press(admin, "Copy")
    link = admin.evaluate("navigator.clipboard.readText()")

    page = open_page(viewport=PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(link)
    assert_accessible(page)
    page.get_by_label("User name").fill("ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    press(page, "Make the account")

    page.goto("/account/")
    page.get_by_label("Why this paper").select_option("True")
    page.get_by_label("Let my likes").select_option(label="No")
    press(page, "Save")
    expect(page.get_by_text("preferences are saved")).to_be_visible()
    ada = User.objects.get(username="ada")
    assert (ada.unified_explanations, ada.shares_saves) == (True, False)

    page.get_by_label("Name of the new token").fill("<i>script</i>")
    press(page, "Make a token")
    secret = page.locator("#new-token").inner_text()
    assert_accessible(page)
    page.reload()
    assert secret not in page.content()
    press(page, "Revoke <i>script</i>")
    expect(page.get_by_text("“<i>script</i>” is revoked")).to_be_visible()
    assert not ada.tokens.exists()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    page.get_by_label("Load a download").set_input_files(download.value.path())
    press(page, "Load")
    expect(page.get_by_text("The file is loaded")).to_be_visible()

    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Delete my account")
    expect(page.get_by_text("are deleted")).to_be_visible()
    assert_accessible(page)
    assert User.objects.get() == admin_user
