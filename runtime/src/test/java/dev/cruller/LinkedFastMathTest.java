package dev.cruller;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fast math that only the link asks for. */
final class LinkedFastMathTest extends CheckedFixture {
    @ParameterizedTest
    @CsvSource({
        "'', -cl-fast-relaxed-math, true",
        "'', -cl-no-signed-zeros, false",
        "-create-library, -cl-finite-math-only, false",
        "-create-library -enable-link-options, -cl-finite-math-only, true",
    })
    void reachesObjectsAndTheLibrariesThatAllowIt(String library, String options, boolean isFound) {
        Program helper = context.compile(Source.of("int lacksValue(float x) { return isnan(x / x); }"));
        Program caller = context.compile(
                Source.of("int lacksValue(float); kernel void k(global int *out, float x) { *out = lacksValue(x); }"));
        Program part = library.isEmpty() ? helper : context.link(List.of(helper), library);
        Kernel relaxed = context.link(List.of(caller, part), options).kernel("k");
        context.link(List.of(caller, part)).kernel("k").run(Range.of(1), new int[1], 0f);
        assertClean();
        relaxed.run(Range.of(1), new int[1], 0f);
        if (isFound) {
            only(Check.VALUES);
        } else {
            assertClean();
        }
    }
}
