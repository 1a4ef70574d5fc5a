/** The least that can regress. */
final class Counter extends App {
    Counter() {
        show(button("Count", say(PATCHED ? "Three words" : "Two words")), button("Clear", say("Ready")), status);
    }
}
