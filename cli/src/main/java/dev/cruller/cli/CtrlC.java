package dev.cruller.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Keeps Ctrl-C from ending this process. */
final class CtrlC {
    private CtrlC() {}

    /**
     * A terminal sends it to {@code exec} and to its program alike, but only the program knows what it should do. This
     * takes an empty handler, since a child would inherit {@code SIG_IGN}.
     */
    static void leaveToChildren() {
        runInstead(() -> {});
    }

    /** This takes reflection, since the compiler's warning about these classes cannot be turned off. */
    static void runInstead(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            Object instead =
                    MethodHandleProxies.asInterfaceInstance(handler, MethodHandles.dropArguments(run, 0, signal));
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance("INT"), instead);
        } catch (ReflectiveOperationException e) {
            // Under -Xrs, for one. Ctrl-C then ends this process too.
            System.getLogger(CtrlC.class.getName()).log(System.Logger.Level.DEBUG, "cannot handle SIGINT", e);
        }
    }
}
