package dev.cruller.cli;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** A terminal sends Ctrl-C to {@code exec} and to its program alike, but only the program knows what it should do. */
final class CtrlC {
    private CtrlC() {}

    /**
     * From now on SIGINT does nothing here. That takes an empty handler, since a child would inherit {@code SIG_IGN},
     * and reflection, since the compiler's warning about these classes cannot be turned off.
     */
    static void leaveToChildren() {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object nothing = MethodHandleProxies.asInterfaceInstance(
                    handler, MethodHandles.empty(MethodType.methodType(void.class, signal)));
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance("INT"), nothing);
        } catch (ReflectiveOperationException e) {
            // Under -Xrs, for one. Ctrl-C then ends this process too.
            System.getLogger(CtrlC.class.getName()).log(System.Logger.Level.DEBUG, "cannot handle SIGINT", e);
        }
    }
}
