package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code exec} on processes that run side by side, work in another folder, and hide their output and their status. */
@Tag("slow")
class GatheringTest extends CommandFixture {
    private static final String KERNEL = """
            kernel void k(global int *a) {
                a[get_global_id(0)] = 1;
            }
            """;

    /** Runs the kernel on a buffer of two elements once for each size, in a process of its own. */
    private static final String SCRIPT = """
            cd "$(dirname "$2")"
            for size in $3; do
                "$0" -XX:TieredStopAtLevel=1 -cp "$1" dev.cruller.cli.Main run k.cl -g $size a=zeros:2 >/dev/null 2>&1 &
            done
            wait
            exit $4
            """;

    @BeforeEach
    void needACompiler() {
        boolean hasCompiler = Files.isExecutable(Path.of("/usr/bin/cc"));
        assumeTrue(hasCompiler || Boolean.parseBoolean(System.getenv("CI")), "the ICD needs a C compiler");
    }

    private Result exec(String sizes, int status, Object... options) throws IOException {
        Path kernel = Files.writeString(
                Files.createDirectories(folder.resolve("my kernels")).resolve("k.cl"), KERNEL);
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        List<Object> program =
                List.of("--", "sh", "-c", SCRIPT, java, System.getProperty("java.class.path"), kernel, sizes, status);
        return Result.of(Stream.of(List.of("exec", "--check", "all", "--root", folder), List.of(options), program)
                .flatMap(List::stream)
                .toArray());
    }

    @Test
    void findingsFailTheRunUntilTheyAreSuppressed() throws IOException {
        Path sarif = folder.resolve("out/findings.sarif");
        Path known = folder.resolve("known");
        Result first = exec("3 3", 0, "--sarif", sarif, "--write-suppressions", known);
        first.assertFails(1, "my kernels/k.cl:2:");
        first.assertFails(1, "[bounds, 2 times]");
        first.assertFails(1, "1 error and 0 warnings in 2 processes");

        JsonObject result = JsonParser.parseString(Files.readString(sarif))
                .getAsJsonObject()
                .getAsJsonArray("runs")
                .get(0)
                .getAsJsonObject()
                .getAsJsonArray("results")
                .get(0)
                .getAsJsonObject();
        JsonObject place =
                result.getAsJsonArray("locations").get(0).getAsJsonObject().getAsJsonObject("physicalLocation");
        assertEquals("bounds", result.get("ruleId").getAsString());
        assertEquals(
                "my%20kernels/k.cl",
                place.getAsJsonObject("artifactLocation").get("uri").getAsString());
        assertEquals(2, place.getAsJsonObject("region").get("startLine").getAsInt());

        assertEquals(
                "bounds  k  my kernels/k.cl  object=\"a\"  line=\"a[get_global_id(0)] = 1;\"",
                Files.readAllLines(known).getLast());
        assertEquals("", exec("3", 0, "--suppress", known).output());
    }

    @Test
    void theProgramsOwnFailureIsKept() throws IOException {
        exec("3", 7).assertFails(7, "[bounds]");
    }

    @Test
    void pathsHoldInAnotherFolderAndOffIsNoPath() throws IOException {
        Path profile = Files.writeString(folder.resolve("p"), "cruller-profile 1");
        Path relative = Path.of("").toAbsolutePath().relativize(profile);
        String script = "cd \"$0\"; [ -f \"$CRULLER_DEVICE_PROFILE\" ] && [ $CRULLER_SUPPRESS = off ]"
                + " && [ \"$CRULLER_CAPTURE $CRULLER_TRACE\" = \"$1/c $1/t\" ] && exit 7";
        Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
        Result result = Result.of(
                "exec",
                "--device-profile",
                relative,
                "--capture=c",
                "--trace=t",
                "--suppress=off",
                "sh",
                "-c",
                script,
                elsewhere,
                Path.of("").toAbsolutePath());
        assertEquals(7, result.status());
    }

    @Test
    void aRunThatNeverUsesCrullerFails() throws IOException {
        exec("", 0).assertFails(1, "no process used Cruller");
    }

    @Test
    void badSettingsAreRefusedBeforeTheProgramStarts() throws IOException {
        exec("", 7, "--sarif", folder).assertFails(1, "it is a folder");
        exec("", 7, "--suppress", folder.resolve("absent")).assertFails(1, "absent: no such file");
        Result.of("exec", "--check", "race", "true").assertFails(1, "races");
    }
}
