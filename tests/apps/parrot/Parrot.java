/** Shows the patch's text. */
final class Parrot extends App {
    Parrot() {
        show(button("Speak", say(PATCHED ? PATCH : "Hello")), status);
    }
}
