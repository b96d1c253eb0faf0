package com.example;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.cruller.Kernel;
import dev.cruller.Range;
import dev.cruller.junit.CrullerTest;
import org.junit.jupiter.api.Test;

class ScaleTest {
    @Test
    @CrullerTest("/scale.cl")
    void scales(Kernel scale) {
        float[] values = {1, 2, 3, 4};
        scale.run(Range.of(values.length), values, 10f);
        assertArrayEquals(new float[] {10, 20, 30, 40}, values);
    }

    @Test
    void theOnlyAntlrIsThisProjectsOwn() throws ReflectiveOperationException {
        String own = System.getProperty("antlr.version");
        if (own == null) {
            assertNull(getClass().getResource("/org/antlr/v4/runtime/Parser.class"));
        } else {
            assertEquals(
                    own,
                    Class.forName("org.antlr.v4.runtime.RuntimeMetaData")
                            .getField("VERSION")
                            .get(null));
        }
    }
}
