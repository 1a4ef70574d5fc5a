package patchwalk.agent;

/** Something under way that may still change the GUI. */
final class Activity {
    enum Kind {
        /** Uses a core. */
        COMPUTING(8000),
        /** A timer or a sleeping thread, known by its code. */
        DELAYED(1500),
        CHILD_PROCESS(1500),
        SPLASH(10_000),
        NO_WINDOW(30_000);

        /** How long to wait before taking it for endless. */
        final int patienceMillis;

        Kind(int patienceMillis) {
            this.patienceMillis = patienceMillis;
        }
    }

    static final Activity EVENTS = computing("events");

    final Kind kind;
    private final String name;

    Activity(Kind kind, String name) {
        this.kind = kind;
        this.name = name;
    }

    static Activity computing(String name) {
        return new Activity(Kind.COMPUTING, name);
    }

    static Activity delayed(String name) {
        return new Activity(Kind.DELAYED, name);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Activity && ((Activity) other).kind == kind && ((Activity) other).name.equals(name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
