package patchwalk.agent;

/** The entry point in a runtime that cannot load agents. AWT makes one, as it would a screen reader. */
public final class Assistant {
    public Assistant() {
        Server.install(System.getProperty("patchwalk.channel"), null);
    }
}
