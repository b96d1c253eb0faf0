package dev.cruller.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Any input gives a result or a clear error. docs/development.md describes the properties. */
@Tag("slow")
class FuzzTest {
    private static final String SECONDS = "cruller.test.fuzzSeconds";

    @ParameterizedTest
    @EnumSource
    @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void seededEditsAreReadOrRefused(Format format) {
        Random random = new Random(1);
        for (int round = 0; round < Integer.getInteger("cruller.test.rounds", 100); round++) {
            format.read(edits(random, round));
        }
    }

    /** Jazzer rewrites classes as they load, so it gets a process of its own. */
    @ParameterizedTest
    @EnumSource
    @EnabledIfSystemProperty(named = SECONDS, matches = "\\d+")
    void jazzerFindsNothing(Format format) throws IOException, InterruptedException {
        Path folder = Path.of("target", "fuzz", format.name());
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        Random random = new Random(1);
        for (int i = 0; i < format.samples().size(); i++) {
            Files.write(corpus.resolve("sample-" + i), format.samples().get(i));
            Files.write(corpus.resolve("edits-" + i), edits(random, i));
        }
        Path log = folder.resolve("log.txt");
        Process jazzer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx1g",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "--add-modules=jdk.incubator.vector",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + Format.class.getName(),
                        "--target_args=" + format,
                        "--instrumentation_includes=dev.cruller.ir.**:dev.cruller.frontend.**:dev.cruller.backend.**:dev.cruller.runtime.**",
                        // Hooks on comparisons and libFuzzer's entropic schedule each cost far more than a build.
                        "--trace=cov",
                        "--custom_hook_includes=none",
                        "-entropic=0",
                        "--reproducer_path=" + folder,
                        "-artifact_prefix=" + folder + "/",
                        "-max_total_time=" + System.getProperty(SECONDS),
                        "-timeout=120",
                        corpus.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertEquals(0, jazzer.waitFor(), () -> "see " + log.toAbsolutePath());
    }

    private static byte[] edits(Random random, int sample) {
        byte[] input = new byte[2 + Edits.EDIT_BYTES * random.nextInt(1, 3)];
        random.nextBytes(input);
        input[0] = Edits.MARK;
        input[1] = (byte) sample;
        return input;
    }
}
