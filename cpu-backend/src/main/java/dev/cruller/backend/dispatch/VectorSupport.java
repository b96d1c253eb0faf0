package dev.cruller.backend.dispatch;

/** What this JVM offers to vector code. */
public final class VectorSupport {
    /** A system property that makes new code take vectors of 128, 256 or 512 bits, to test other processors' code. */
    public static final String BITS_PROPERTY = "cruller.test.vectorBits";

    private static final String INT_VECTOR = "jdk.incubator.vector.IntVector";

    private VectorSupport() {}

    /** Looked up on first use: initialising the Vector API takes longer than many launches. */
    private static final class Preferred {
        static final int BITS = find();

        private static int find() {
            try {
                Class<?> shape = Class.forName("jdk.incubator.vector.VectorShape");
                Object preferred = shape.getMethod("preferredShape").invoke(null);
                return Math.clamp(
                        Integer.highestOneBit(
                                (int) shape.getMethod("vectorBitSize").invoke(preferred)),
                        128,
                        512);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("the Vector API is not the one of JDK 25", e);
            }
        }
    }

    /** Looked up on first use, so that the advice is given once, and only to those whom it would help. */
    private static final class Presence {
        static final boolean FOUND = find();

        private static boolean find() {
            try {
                Class.forName(INT_VECTOR, false, VectorSupport.class.getClassLoader());
                return true;
            } catch (ClassNotFoundException e) {
                System.getLogger("dev.cruller")
                        .log(
                                System.Logger.Level.INFO,
                                "Kernels run on scalar code. For vector code, which is several times faster, "
                                        + "start Java with --add-modules jdk.incubator.vector");
                return false;
            }
        }
    }

    static boolean isPresent() {
        return Presence.FOUND;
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
