package patchwalk.agent;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;

/** The entry point, and the only class of the agent that the application's class loader defines. */
public final class Agent {
    private Agent() {}

    public static void premain(String directory, Instrumentation instrumentation) {
        try {
            // With a loader of its own, the packages opened to the agent stay closed to the application.
            URL jar = Agent.class.getProtectionDomain().getCodeSource().getLocation();
            ClassLoader loader = new URLClassLoader(new URL[] {jar}, ClassLoader.getSystemClassLoader().getParent());
            loader.loadClass("patchwalk.agent.Server")
                    .getMethod("install", String.class, Object.class)
                    .invoke(null, directory, instrumentation);
        } catch (ReflectiveOperationException | RuntimeException unusable) {
            // Throwing would abort the JVM. The runner notices that no agent answers.
        }
    }
}
