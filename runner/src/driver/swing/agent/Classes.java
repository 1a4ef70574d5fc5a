package patchwalk.agent;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Tells the application's classes from the platform's, and names them. */
final class Classes {
    private static final String[] PLATFORM = {"java.", "javax.", "sun.", "com.sun.", "jdk.", "patchwalk.agent."};
    private static final Map<Class<?>, Set<String>> OWN_METHODS = new HashMap<>();
    private static final Map<Class<?>, String> NAMES = new HashMap<>();

    private Classes() {}

    static boolean isOwn(Class<?> type) {
        return isOwn(type.getName());
    }

    static boolean isOwn(String name) {
        for (String prefix : PLATFORM) {
            if (name.startsWith(prefix)) {
                return false;
            }
        }
        return true;
    }

    /** The name of the nearest class that the compiler or the JVM did not number. */
    static String stableName(Object object) {
        return NAMES.computeIfAbsent(object.getClass(), type -> {
            while (type.getName().matches(".*(\\$\\d|\\$\\$|/).*")) {
                type = type.getSuperclass();
            }
            return type.getName();
        });
    }

    static String simpleName(Object object) {
        String name = stableName(object);
        return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
    }

    /** Whether one of the application's classes gives the object a method of one of these names. */
    static boolean declares(Object object, String... methods) {
        return !Collections.disjoint(
                OWN_METHODS.computeIfAbsent(object.getClass(), Classes::ownMethods), Arrays.asList(methods));
    }

    private static Set<String> ownMethods(Class<?> type) {
        Set<String> names = new HashSet<>();
        for (Class<?> level = type; isOwn(level); level = level.getSuperclass()) {
            for (Method method : Guard.get(level::getDeclaredMethods, new Method[0])) {
                names.add(method.getName());
            }
        }
        return names;
    }
}
