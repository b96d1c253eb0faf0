package dev.cruller.junit;

import static dev.cruller.junit.BufferAssertions.assertBufferEquals;
import static dev.cruller.junit.BufferAssertions.assertImageEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.Buffer;
import dev.cruller.Capture;
import dev.cruller.Context;
import dev.cruller.Image;
import dev.cruller.ImageFormat;
import dev.cruller.ImageShape;
import dev.cruller.Kernel;
import dev.cruller.Program;
import dev.cruller.Range;
import dev.cruller.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** A failed assertion saves the launch that wrote its first wrong element. */
@CrullerTest
class SavedWriterTest {
    private static final String KERNELS = """
            kernel void fill(global float *all, float value) { all[get_global_id(0)] = value; }
            kernel void front(global float *some) { some[0] += 1; }
            kernel void pairs(global float2 *both) { both[get_global_id(0)] = (float2)(1, 2); }
            kernel void paint(write_only image2d_t picture) {
                write_imagef(picture, (int2)(get_global_id(0), get_global_id(1)), get_global_id(1));
            }
            """;

    @Disabled(Outcomes.SAMPLE)
    @CrullerTest("../examples/convolve.cl")
    static class ConvolveTest {
        @Test
        void matchesJava(Kernel convolve) {
            float[] in = new float[10 * 10];
            for (int i = 0; i < in.length; i++) {
                in[i] = i;
            }
            float[] weights = {1, 2, 3, 4, 5, 6, 7, 8, 9};
            float[] out = new float[8 * 8];
            convolve.run(Range.of(8, 8).withLocal(4, 4), in, weights, out, 8);
            assertBufferEquals(convolveInJava(in, weights), out, 0);
        }

        private static float[] convolveInJava(float[] in, float[] weights) {
            float[] out = new float[8 * 8];
            for (int i = 0; i < out.length; i++) {
                for (int n = 0; n < weights.length; n++) {
                    out[i] += in[(i / 8 + n / 3) * 10 + i % 8 + n % 3] * weights[n];
                }
            }
            return out;
        }
    }

    @Test
    void theManualShowsTheTestAndItsFailure(Context unused) throws IOException {
        String page = Files.readString(Path.of("../docs/debugging.md"));
        String failure = Outcomes.of(ConvolveTest.class).failure("matchesJava").getMessage();
        String shown = failure.replace(Path.of("").toAbsolutePath().toString(), "/project")
                .replace("SavedWriterTest_", "");
        assertTrue(page.contains("```\n" + shown + "\n```"), shown);
        assertTrue(explanation(failure).startsWith("out[0] = 522 was written by work-item (0, 0, 0)"));

        String method = page.substring(page.indexOf("@Test"), page.indexOf("\n}\n```"));
        String here = Files.readString(Path.of("src/test/java/dev/cruller/junit/SavedWriterTest.java"));
        assertTrue(here.replaceAll("\\s", "").contains(method.replaceAll("\\s", "")));
    }

    private static String failureOf(Executable assertion) {
        return assertThrows(AssertionError.class, assertion).getMessage();
    }

    /** Does what the failure's command would. */
    private static String explanation(String failure) {
        Matcher command =
                Pattern.compile("cruller run '?([^']+?)'? --explain '(.+)'$").matcher(failure);
        assertTrue(command.find(), failure);
        return Capture.read(Path.of(command.group(1))).explain(command.group(2));
    }

    private static void assertExplains(String start, Executable assertion) {
        String text = explanation(failureOf(assertion));
        assertTrue(text.startsWith(start), text);
    }

    @Test
    void itIsTheLastLaunchThatWroteTheElement(Context context) {
        Program program = context.build(Source.of(KERNELS));
        Buffer<float[]> values = context.buffer(new float[4]);
        Buffer<float[]> unrelated = context.buffer(new float[4]);
        program.kernel("fill").run(Range.of(3), values, 4f);
        program.kernel("fill").run(Range.of(3), values, 5f);
        program.kernel("front").run(Range.of(1), values);
        program.kernel("fill").run(Range.of(4), unrelated, 5f);

        assertExplains("some[0] = 6 was written", () -> assertBufferEquals(new float[] {0, 5, 5, 0}, values));
        assertExplains("all[2] = 5 was written", () -> assertBufferEquals(new float[] {6, 5, 0, 0}, values));
        assertExplains("all[2] = 5 was written", () -> assertBufferEquals(new float[] {5, 0}, values.slice(1, 2)));
        assertExplains("all[1] = 5 was written", () -> assertBufferEquals(new float[] {6, 0, 5, 0}, values.read(), 0));
        String untouched = failureOf(() -> assertBufferEquals(new float[] {6, 5, 5, 5}, values));
        assertTrue(untouched.contains("No launch wrote some[3]."), untouched);
        assertFalse(failureOf(() -> assertBufferEquals(new float[] {1}, new float[] {2}, 0))
                .contains("launch"));

        values.fill(9f);
        String overwritten = failureOf(() -> assertBufferEquals(new float[4], values));
        assertTrue(overwritten.contains("gives another value"), overwritten);
    }

    @Test
    void theElementHasTheKernelsOwnName(Context context) {
        Program program = context.build(Source.of(KERNELS));
        float[] both = new float[4];
        program.kernel("pairs").run(Range.of(2), both);
        assertExplains("both[1].y = 2 was written", () -> assertBufferEquals(new float[] {1, 2, 1, 3}, both, 0));

        Image picture = context.image(ImageFormat.RGBA8, ImageShape.of(2, 2));
        program.kernel("paint").run(Range.of(2, 2), picture);
        assertExplains(
                "picture[1][0] = (255, 255, 255, 255) was written", () -> assertImageEquals(new int[4], picture));
    }

    @Test
    @CrullerTest(settings = "keep-launches=1k")
    void aLaunchThatWasTooLargeToKeepIsNamed(Context context) {
        String failure = failureAfterALaunchIn(context);
        assertTrue(
                failure.endsWith(
                        "front may have written it, but was not kept. To keep it, run with -Dcruller.keep-launches=64m"),
                failure);
    }

    @Test
    @CrullerTest(settings = "keep-launches=off")
    void nothingIsKeptIfThatIsTurnedOff(Context context) {
        assertFalse(failureAfterALaunchIn(context).contains("launch"));
    }

    private static String failureAfterALaunchIn(Context context) {
        Buffer<float[]> values = context.buffer(new float[1000]);
        context.build(Source.of(KERNELS)).kernel("front").run(Range.of(1), values);
        return failureOf(() -> assertBufferEquals(new float[1000], values));
    }
}
