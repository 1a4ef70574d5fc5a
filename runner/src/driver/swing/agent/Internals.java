package patchwalk.agent;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Reflection into the JDK. What this JDK lacks reads as null. */
final class Internals {
    private static final Map<String, Optional<Field>> FIELDS = new ConcurrentHashMap<>();
    private static final Map<String, Optional<Method>> METHODS = new ConcurrentHashMap<>();

    private Internals() {}

    static void open(Object instrumentation, String moduleName, String... packages) {
        Class<?> moduleType = type("java.lang.Module");
        if (moduleType == null) {
            return;
        }
        Guard.get(() -> {
            Class<?> layerType = type("java.lang.ModuleLayer");
            Object layer = layerType.getMethod("boot").invoke(null);
            Object found = layerType.getMethod("findModule", String.class).invoke(layer, moduleName);
            Object module = ((Optional<?>) found).get();
            Set<?> present = (Set<?>) moduleType.getMethod("getPackages").invoke(module);
            Object agent = Class.class.getMethod("getModule").invoke(Internals.class);
            Map<String, Set<Object>> opens = new HashMap<>();
            Arrays.stream(packages).filter(present::contains)
                    .forEach(name -> opens.put(name, Collections.singleton(agent)));
            if (instrumentation == null) {
                Method open = type("jdk.internal.module.Modules")
                        .getMethod("addOpens", moduleType, String.class, moduleType);
                for (String name : opens.keySet()) {
                    open.invoke(null, module, name, agent);
                }
                return null;
            }
            return type("java.lang.instrument.Instrumentation")
                    .getMethod("redefineModule", moduleType, Set.class, Map.class, Map.class, Set.class, Map.class)
                    .invoke(instrumentation, module, Collections.emptySet(), Collections.emptyMap(), opens,
                            Collections.emptySet(), Collections.emptyMap());
        }, null);
    }

    static Class<?> type(String name) {
        return Guard.get(() -> Class.forName(name, false, null), null);
    }

    /** Reads a field of an object, or a static field of a class. */
    static Object get(Object owner, String name) {
        return owner == null ? null : Guard.get(() -> {
            Field field = field(typeOf(owner), name);
            return field == null ? null : field.get(owner);
        }, null);
    }

    static void set(Object owner, String name, Object value) {
        Guard.get(() -> {
            field(typeOf(owner), name).set(owner, value);
            return null;
        }, null);
    }

    /** Calls a method of an object, or a static method of a class, chosen by name and number of arguments. */
    static Object call(Object owner, String name, Object... arguments) {
        return owner == null ? null : Guard.get(() -> {
            Method method = method(typeOf(owner), name, arguments.length);
            return method == null ? null : method.invoke(owner, arguments);
        }, null);
    }

    /** The application's subclasses may reuse the name of a private member. */
    private static Class<?> typeOf(Object owner) {
        Class<?> type = owner instanceof Class ? (Class<?>) owner : owner.getClass();
        while (Classes.isOwn(type)) {
            type = type.getSuperclass();
        }
        return type;
    }

    private static Field field(Class<?> owner, String name) {
        return FIELDS.computeIfAbsent(owner.getName() + "#" + name, key -> {
            for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (field.getName().equals(name)) {
                        field.setAccessible(true);
                        return Optional.of(field);
                    }
                }
            }
            return Optional.empty();
        }).orElse(null);
    }

    private static Method method(Class<?> owner, String name, int arity) {
        return METHODS.computeIfAbsent(owner.getName() + "#" + name + "/" + arity, key -> {
            for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
                for (Method method : type.getDeclaredMethods()) {
                    if (method.getName().equals(name) && method.getParameterCount() == arity) {
                        method.setAccessible(true);
                        return Optional.of(method);
                    }
                }
            }
            return Optional.empty();
        }).orElse(null);
    }
}
