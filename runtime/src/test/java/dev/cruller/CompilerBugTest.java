package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cruller.backend.dispatch.VectorSupport;
import org.junit.jupiter.api.Test;

/** A bug in the compiler fails one launch, and says that it is Cruller's. */
class CompilerBugTest {
    private static final String SOURCE = "kernel void k(global int *out) { *out = 7; }";

    @Test
    void failsTheLaunchAndTheContextGoesOn() {
        try (Context context = Context.create(Settings.defaults().code(Code.VECTOR))) {
            Kernel kernel = context.build(Source.of("bug.cl", SOURCE)).kernel("k");
            int[] out = {0};
            // No code is prepared for vectors without bits.
            System.setProperty(VectorSupport.BITS_PROPERTY, "0");
            try {
                OpenClException failure = assertThrows(OpenClException.class, () -> kernel.run(Range.of(1), out));
                assertEquals("CL_OUT_OF_RESOURCES", failure.codeName());
                ApiFixture.assertContains(
                        failure.getMessage(),
                        "bug.cl:1:13: kernel k: internal compiler error, which is a bug in Cruller");
            } finally {
                System.clearProperty(VectorSupport.BITS_PROPERTY);
            }
            context.build(SOURCE).kernel("k").run(Range.of(1), out);
            assertEquals(7, out[0]);
        }
    }
}
