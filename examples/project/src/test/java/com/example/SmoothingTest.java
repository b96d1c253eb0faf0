package com.example;

import static dev.cruller.junit.BufferAssertions.assertBufferEquals;
import static dev.cruller.junit.Tolerance.absolute;
import static dev.cruller.junit.Tolerance.relative;

import dev.cruller.Kernel;
import dev.cruller.Range;
import dev.cruller.junit.CrullerTest;
import org.junit.jupiter.api.Test;

@CrullerTest("smooth.cl")
class SmoothingTest {
    @Test
    void theKernelAgreesWithJava(Kernel smooth) {
        float[] in = {0.1f, -0.3f, 0.2f, 8, 5};
        float[] out = new float[in.length];
        smooth.run(Range.of(in.length), in, out);
        assertBufferEquals(Smoothing.smooth(in), out, relative(1e-6).or(absolute(1e-7)));
    }
}
