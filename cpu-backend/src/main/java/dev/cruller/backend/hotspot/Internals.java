package dev.cruller.backend.hotspot;

import java.lang.constant.ClassDesc;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The way into the JDK's internal packages. It is open if {@code jdk.internal.module} is exported to Cruller, as it is
 * in the JVMs that Cruller starts or that its driver joins, and if the JDK is the release whose internals are known.
 */
public final class Internals {
    public static final ClassDesc UNSAFE = ClassDesc.of("jdk.internal.misc.Unsafe");

    /** A generated class, whose one field {@code UNSAFE} holds the instance. */
    public static final ClassDesc UNSAFE_HOLDER = ClassDesc.of(SupportClasses.PACKAGE + "Raw");

    private static final int KNOWN_RELEASE = 25;

    /** These load and store at any alignment. */
    private static final Set<String> PROCESSORS = Set.of("amd64", "x86_64", "aarch64");

    private static final List<String> PACKAGES =
            List.of("jdk.internal.misc", "jdk.internal.vm.vector", "jdk.internal.foreign");

    private Internals() {}

    /** Made on first use, since a JVM may be joined after Cruller's classes were loaded. */
    private static final class Support {
        static final ClassLoader LOADER = new SupportClasses();

        static {
            exportTo(LOADER.getUnnamedModule());
        }
    }

    /** Null unless it is exported to Cruller. */
    private static @Nullable Class<?> modules() {
        try {
            return Object.class.getModule().isExported("jdk.internal.module", Internals.class.getModule())
                    ? Class.forName("jdk.internal.module.Modules")
                    : null;
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    public static boolean canLoadModules() {
        return modules() != null;
    }

    /** Does what {@code --add-modules} does, without its warning. */
    public static void loadModule(String name) throws ReflectiveOperationException {
        Objects.requireNonNull(modules()).getMethod("loadModule", String.class).invoke(null, name);
    }

    public static boolean areOpen() {
        return canLoadModules()
                && Runtime.version().feature() == KNOWN_RELEASE
                && PROCESSORS.contains(System.getProperty("os.arch"));
    }

    /** Whether the JVM was started with an option. Only for one whose internals are open. */
    public static boolean wasGiven(String option) throws ReflectiveOperationException {
        exportTo(Internals.class.getModule());
        Object given = Class.forName("jdk.internal.misc.VM")
                .getMethod("getRuntimeArguments")
                .invoke(null);
        return given instanceof String[] options && List.of(options).contains(option);
    }

    /** The parent for the loader of classes that use the internals. Its module then needs {@link #exportTo}. */
    public static ClassLoader loader() {
        return Support.LOADER;
    }

    public static void exportTo(Module module) {
        try {
            Method export =
                    Objects.requireNonNull(modules()).getMethod("addExports", Module.class, String.class, Module.class);
            for (String name : PACKAGES) {
                export.invoke(null, Object.class.getModule(), name, module);
            }
            Internals.class.getModule().addExports(Internals.class.getPackageName(), module);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the JDK's internals are not those of release " + KNOWN_RELEASE, e);
        }
    }
}
