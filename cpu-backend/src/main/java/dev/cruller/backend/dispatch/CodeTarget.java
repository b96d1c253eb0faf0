package dev.cruller.backend.dispatch;

import dev.cruller.backend.arithmetic.FusedMultiplyAdd;
import dev.cruller.backend.hotspot.Internals;

/**
 * The processor and the JVM that code is made for. Code may depend on nothing else of them, since the cache on disk
 * would not notice.
 *
 * @param chosenBits the size of a vector, or zero for the processor's own, which takes long to find
 * @param direct whether the code may use HotSpot's {@link Internals}
 * @param fuses whether the processor has an instruction for {@code fma}
 */
public record CodeTarget(int chosenBits, boolean direct, boolean fuses) {
    public static CodeTarget ofThisJvm() {
        return of(0, Internals.areOpen());
    }

    public static CodeTarget of(int chosenBits, boolean direct) {
        return new CodeTarget(chosenBits, direct, FusedMultiplyAdd.IS_NATIVE);
    }

    int vectorBits() {
        return chosenBits != 0 ? chosenBits : VectorSupport.preferredBits();
    }
}
