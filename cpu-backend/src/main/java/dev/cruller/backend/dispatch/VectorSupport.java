package dev.cruller.backend.dispatch;

import dev.cruller.backend.hotspot.Internals;
import dev.cruller.backend.hotspot.VectorIntrinsic;
import dev.cruller.backend.launch.NoCodeException;
import java.util.concurrent.atomic.AtomicBoolean;

/** What this JVM offers to vector code. */
public final class VectorSupport {
    /** A system property that makes new code take vectors of 128, 256 or 512 bits, to test other processors' code. */
    public static final String BITS_PROPERTY = "cruller.test.vectorBits";

    private static final String INT_VECTOR = "jdk.incubator.vector.IntVector";

    private static final String ADVICE = "start Java with --add-modules jdk.incubator.vector";

    private VectorSupport() {}

    /** Looked up on first use: loading the Vector API takes longer than many launches. */
    private static final class Preferred {
        static final int BITS = find();

        private static int find() {
            try {
                // HotSpot turns its vector intrinsics on when this module is loaded.
                boolean needless = Internals.areOpen()
                        && Internals.wasGiven("-XX:+EnableVectorAggressiveReboxing")
                        && VectorIntrinsic.areKnown();
                if (Internals.canLoadModules() && !needless) {
                    Internals.loadModule("jdk.incubator.vector");
                }
                int bits = Internals.areOpen() ? VectorIntrinsic.widestBits() : preferredByApi();
                return Math.clamp(Integer.highestOneBit(bits), 128, 512);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("this JDK lacks the Vector API of JDK 25", e);
            }
        }

        private static int preferredByApi() throws ReflectiveOperationException {
            Class<?> shape = Class.forName("jdk.incubator.vector.VectorShape");
            return (int) shape.getMethod("vectorBitSize")
                    .invoke(shape.getMethod("preferredShape").invoke(null));
        }
    }

    /** Looked up on first use, since most launches never ask. */
    private static final class Presence {
        static final boolean FOUND = Internals.canLoadModules() || find();
        static final AtomicBoolean ADVISED = new AtomicBoolean();

        private static boolean find() {
            try {
                Class.forName(INT_VECTOR, false, VectorSupport.class.getClassLoader());
                return true;
            } catch (ClassNotFoundException e) {
                return false;
            }
        }
    }

    /** Asked for a kernel that vector code would help. If there can be none, the user is told once how to get it. */
    static boolean isPresent() {
        if (!Presence.FOUND && !Presence.ADVISED.getAndSet(true)) {
            System.getLogger("dev.cruller")
                    .log(
                            System.Logger.Level.INFO,
                            "Kernels run on scalar code. For vector code, which is several times faster, " + ADVICE);
        }
        return Presence.FOUND;
    }

    /** Whoever asks for vector code wants to test or time it, and must not get scalar code instead. */
    static void require() {
        if (!Presence.FOUND) {
            throw new NoCodeException("the setting code=vector needs the Vector API; " + ADVICE);
        }
    }

    /** Without C2, the Vector API allocates for every operation. HotSpot names both such modes here. */
    static boolean hasOptimisingCompiler() {
        String mode = System.getProperty("java.vm.info", "");
        return !mode.contains("emulated-client") && !mode.contains("interpreted");
    }

    /** The size of the processor's vectors. */
    public static int preferredBits() {
        return Integer.getInteger(BITS_PROPERTY, Preferred.BITS);
    }
}
