package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** {@code run} on a capture. */
class ReplayTest extends CommandFixture {
    private static final String STRAY = "kernel void k(global int *a, int n) { a[0] += STEP; a[n] = 1; }";

    private Path capture(String kernel, String... arguments) {
        String[] all = Arrays.copyOf(arguments, arguments.length + 1);
        all[arguments.length] = "--capture=" + folder;
        assertEquals(1, run(kernel, all).status());
        return folder.resolve("k-1.capture");
    }

    private Path strayCapture() {
        return capture(STRAY, "-DSTEP=10", "--global=1", "a=5,6", "n=2");
    }

    @Test
    void itFailsAgainWithoutItsSource() throws IOException {
        Path file = strayCapture();
        Files.delete(folder.resolve("k.cl"));
        Result.of("run", file).assertFails(1, "writes a[2], outside argument 0 'a', which has 2 elements (8 bytes)");
    }

    @Test
    void aMendedSourceGetsTheCapturedInputAndOptions() {
        Path file = strayCapture();
        Path mended = source(STRAY.replace("a[n]", "a[n - BACK]"));
        assertEquals(
                "a = [15, 1]",
                Result.of("run", file, "--source", mended, "-DBACK=1").output());
    }

    @Test
    void aFlagOverridesACapturedSetting() {
        Result result = Result.of("run", strayCapture(), "--bounds=report");
        assertEquals(new Result(0, "a = [15, 6]\n", ""), result);
    }

    @Test
    void aKernelThatWasStoppedIsStoppedAgain() {
        Path file =
                capture("kernel void k(global int *a) { while (a[0]) {} }", "--global=1", "a=1", "--time-limit=50ms");
        Result.of("run", file).assertFails(1, "was stopped by the time limit of 50 ms");
    }

    @Test
    void misuseIsNamed() {
        Path file = strayCapture();
        Result.of("run", file, "--global=2").assertFails(2, "brings its own kernel, sizes and arguments");
        Result.of("run", file, "-DSTEP=1").assertFails(2, "need --source");
        Result.of("run", folder.resolve("none.capture")).assertFails(1, "none.capture: no such file");
        run(STRAY, "--global=1", "--source=other.cl").assertFails(2, "--source is only for");
    }
}
