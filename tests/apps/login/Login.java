import javax.swing.*;

/** The first item behind the login leads back out, and the same Help button is on both screens. */
final class Login extends App {
    private final JMenu account = menu("Account", item("Log out", () -> enter(false)), item("Profile", say("Profile")));
    private final JButton login = button("Log in", () -> enter(true));

    Login() {
        menus(account);
        enter(false);
        show(login, button("Help", say("Help")), status);
    }

    private void enter(boolean inside) {
        account.setVisible(inside);
        login.setVisible(!inside);
    }
}
