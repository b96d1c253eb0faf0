package dev.cruller.dump;

import dev.cruller.Kernel;
import dev.cruller.backend.CpuKernel;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.runtime.ClKernel;
import java.lang.reflect.Method;
import java.util.List;

/** A kernel's intermediate representation, for people to read. */
public final class IrDump {
    private IrDump() {}

    /** The names of the compiler's passes, in order. */
    public static List<String> passes() {
        return CpuKernel.passes();
    }

    /**
     * The text after one of the {@link #passes}.
     *
     * @throws IllegalArgumentException with a message for the user, if there is no such pass or the kernel is past a limit
     */
    public static String of(Kernel kernel, String pass) {
        if (!passes().contains(pass)) {
            throw new IllegalArgumentException(
                    "there is no pass '" + pass + "'; there are " + String.join(", ", passes()));
        }
        try {
            return unwrap(kernel).code().dump(pass);
        } catch (NoCodeException e) {
            throw new IllegalArgumentException("kernel " + kernel.name() + ": " + e.getMessage(), e);
        }
    }

    /** By reflection, since any member that this package could call would be public to everyone. */
    private static ClKernel unwrap(Kernel kernel) {
        try {
            Method unwrap = Kernel.class.getDeclaredMethod("unwrap");
            unwrap.setAccessible(true);
            return (ClKernel) unwrap.invoke(kernel);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
