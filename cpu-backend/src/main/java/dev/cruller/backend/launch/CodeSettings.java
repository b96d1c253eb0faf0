package dev.cruller.backend.launch;

import dev.cruller.ir.BuiltInLibrary;
import java.util.Set;

/**
 * What decides a program's code, apart from its IR.
 *
 * @param optimises false under {@code -cl-opt-disable}, when passes do only what the emitter needs
 * @param worstPrecision whether floating point errs as far as a device may
 */
public record CodeSettings(boolean optimises, Set<MathOption> math, boolean worstPrecision, BuiltInLibrary library) {
    /** What the build options say about floating point. */
    public enum MathOption {
        /** Math functions have wider limits. */
        UNSAFE,
        DENORMALS_MAY_FLUSH,
        /** Division and square root of floats are correctly rounded. */
        EXACT_DIVISION
    }

    public boolean has(MathOption option) {
        return math.contains(option);
    }
}
