package dev.cruller.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.cruller.Context;
import dev.cruller.Inspection;
import dev.cruller.Kernel;
import dev.cruller.Range;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What several annotations say together, and what they promise for a class as a whole. */
class AnnotationsTest {
    private static long largestGroup() {
        try (Context context = Context.create()) {
            return context.devices().getFirst().maxWorkGroupSize();
        }
    }

    @Nested
    @CrullerTest(value = "value.cl", options = "-DVALUE=3", check = "leaks", settings = "device-profile=mobile-gpu")
    class Inheriting {
        private static int valueOf(Kernel kernel) {
            int[] value = new int[1];
            kernel.run(Range.of(2), value);
            return value[0];
        }

        @Test
        @CrullerTest(settings = "threads=1")
        void aMethodKeepsWhatItLeavesOut(Kernel kernel) {
            assertTrue(valueOf(kernel) >= 3, "no check of races is on");
            assertEquals(256, largestGroup());
        }

        @Test
        @CrullerTest(options = "", check = "all", settings = "device-profile=desktop-gpu")
        void andReplacesWhatItNamesEvenWithTheDefault(Kernel kernel, Inspection inspection) {
            assertTrue(valueOf(kernel) < 0);
            assertEquals(1, inspection.takeFindings().size());
            assertEquals(1024, largestGroup());
        }
    }

    @Disabled(Outcomes.SAMPLE)
    @CrullerTest
    static class Idle {
        @Test
        void passes() {}
    }

    @Disabled(Outcomes.SAMPLE)
    static class IdleMethod {
        @Test
        @CrullerTest
        void passes() {}

        @Test
        void worksUnchecked() {
            largestGroup();
        }
    }

    @Disabled(Outcomes.SAMPLE)
    static class PartlyIdle {
        @ParameterizedTest
        @ValueSource(booleans = {false, true})
        @CrullerTest
        void sometimesWorks(boolean works) {
            if (works) {
                largestGroup();
            }
        }
    }

    @Disabled(Outcomes.SAMPLE)
    @CrullerTest
    static class Skipped {
        @Test
        void skips() {
            abort("not today");
        }
    }

    @Test
    void aClassThatChecksNothingFails() {
        Outcomes.of(Idle.class).failure("Idle", "nothing was checked", "remove the annotation");
        Outcomes.of(IdleMethod.class).assertFailed(2, "IdleMethod");
    }

    @Test
    void oneUseIsEnoughAndSkippedTestsNeedNone() {
        Outcomes.of(PartlyIdle.class).assertFailed(2);
        Outcomes.of(Skipped.class).assertFailed(1, "skips");
    }
}
