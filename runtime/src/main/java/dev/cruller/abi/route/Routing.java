package dev.cruller.abi.route;

import dev.cruller.abi.Upcalls;
import dev.cruller.runtime.checking.Scope;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns routing on and off for the bindings that are on the class path. */
public final class Routing {
    private static final List<String> BOUND_TO_THE_LOADER =
            List.of("org/jocl/CL.class", "com/aparapi/Kernel.class", "org/bytedeco/opencl/global/OpenCL.class");

    private static @Nullable LoaderStandIn standIn;
    private static @Nullable String obstacle;
    private static boolean routesLwjgl;
    private static int users;

    private Routing() {}

    /** Must come before the first call of JOCL, Aparapi or JavaCPP. It changes nothing that they can see. */
    public static synchronized void prepare(ClassLoader tests) {
        if (standIn == null
                && obstacle == null
                && BOUND_TO_THE_LOADER.stream().anyMatch(name -> tests.getResource(name) != null)) {
            try {
                standIn = LoaderStandIn.load();
            } catch (IOException e) {
                obstacle = e.getMessage();
            }
        }
    }

    /** Why JOCL, Aparapi and JavaCPP reach Cruller only through the ICD; null if nothing is in the way. */
    public static synchronized @Nullable String obstacle() {
        return obstacle;
    }

    /** Each call needs one of {@link #end}. */
    public static synchronized void begin(ClassLoader tests) {
        if (users == 0) {
            prepare(tests);
            routesLwjgl = tests.getResource("org/lwjgl/opencl/CL.class") != null;
            if (routesLwjgl || standIn != null) {
                Upcalls.serveLoaders();
            }
            if (routesLwjgl) {
                LwjglRoute.turnOn();
            }
            if (standIn != null) {
                standIn.route(true);
            }
            Router.heedScopes(true);
        }
        users++;
    }

    public static synchronized void end() {
        if (--users == 0) {
            Router.heedScopes(false);
            if (standIn != null) {
                standIn.route(false);
            }
            if (routesLwjgl) {
                LwjglRoute.turnOff();
            }
        }
    }

    /** Stands for the platform that this thread would find now; null for the system's. */
    public static @Nullable Object destination() {
        return Router.scope() instanceof Scope scope ? scope.platform() : null;
    }

    /** Fails the inspection that this thread is in. */
    public static void reportUnchecked(String problem) {
        if (Router.scope() instanceof Scope scope) {
            scope.addProblem(problem);
        }
    }
}
