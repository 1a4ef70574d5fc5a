"""The first item behind the login leads back out, and the same Help button is on both screens."""

from gtk3 import button, item, menu, menus, say, show, status


def enter(is_inside):
    account.set_visible(is_inside)
    login.set_visible(not is_inside)


account = menu("Account", item("Log out", lambda: enter(False)), item("Profile", say("Profile")))
login = button("Log in", lambda: enter(True))
account.show_all()
account.set_no_show_all(True)
enter(False)
show("Login", menus(account), login, button("Help", say("Help")), status)
