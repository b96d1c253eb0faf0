package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.Context;
import dev.cruller.Range;
import dev.cruller.Source;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** With no locale, in a folder named Büro. Scripts do the work, since this JVM may have no locale either. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class BareContainerTest {
    private static final String SET_UP = """
            unset LANG ${!LC_@} JAVA_TOOL_OPTIONS
            mkdir -p Büro/.git Büro/app/kernels && cd Büro/app
            echo '#define SIZE 1' > kernels/größe.h
            echo '#define FIRST 0' > first.h
            printf '#include "größe.h"\\n#include "first.h"\\n' > kernels/k.cl
            echo 'kernel void k(global int *a) { a[FIRST] = SIZE + get_global_id(0); }' >> kernels/k.cl
            """;

    private static final String SHOW_REPORTS = """
            grep -o '"uri": "app/kernels/k.cl"' out.sarif | head -n 1
            grep SF: ../coverage/lcov.info
            ls ../.. | grep ro
            """;

    private static final String REPORTS = "\"uri\": \"app/kernels/k.cl\"\nSF:app/kernels/k.cl\nBüro\n";

    @TempDir
    Path folder;

    /** A user's own program. */
    static final class Host {
        private Host() {}

        public static void main(String[] arguments) {
            try (Context context = Context.create()) {
                context.build(Source.file(Path.of("kernels/k.cl"))).kernel("k").run(Range.of(2), new int[1]);
            }
        }
    }

    /** Lays the launcher out as an archive does, with a jar that points to this class path. */
    @BeforeEach
    void unpack() throws IOException {
        Files.copy(Path.of("../cruller"), folder.resolve("cruller"));
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        attributes.putValue("Enable-Native-Access", "ALL-UNNAMED");
        attributes.put(
                Attributes.Name.CLASS_PATH,
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .collect(Collectors.joining(" ")));
        Path jar = Files.createDirectory(folder.resolve("lib")).resolve("cruller.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }

    private Result run(String script) throws IOException, InterruptedException {
        Path out = folder.resolve("out.txt");
        Path err = folder.resolve("err.txt");
        ProcessBuilder builder = new ProcessBuilder(List.of(
                        "bash",
                        Files.writeString(folder.resolve("test.sh"), SET_UP + script)
                                .toString()))
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return new Result(builder.start().waitFor(), Files.readString(out), Files.readString(err));
    }

    @Test
    void theLauncherRunsAKernelThereEvenWithLittleAddressSpace() throws IOException, InterruptedException {
        Result result = run("""
                ulimit -v 4000000
                bash ../../cruller run "$PWD/kernels/k.cl" -g 2 a=0 --sarif out.sarif --coverage ../coverage > /dev/null
                """ + SHOW_REPORTS);
        assertEquals(REPORTS, result.out(), result.err());
    }

    @Test
    void theProgramOfExecGetsItsOwnLocaleAndArguments() throws IOException, InterruptedException {
        Result result = run("""
                show='echo "$0 ${LC_ALL-unset} ${MALLOC_ARENA_MAX-unset}"'
                LC_ALL=POSIX bash ../../cruller exec -- bash -c "$show" Büro
                ulimit -v 4000000
                bash ../../cruller exec -- bash -c "$show" Büro
                """);
        assertEquals("Büro POSIX unset\nBüro unset unset\n", result.out(), result.err());
    }

    @Test
    void aUsersOwnJvmFindsItsIncludesAndWritesItsReportsThere() throws IOException, InterruptedException {
        String java = "\"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 -cp '%s' '%s'\n"
                .formatted(folder.resolve("lib/cruller.jar"), Host.class.getName());
        Result result = run("CRULLER_SARIF=out.sarif CRULLER_COVERAGE=$(dirname \"$PWD\")/coverage " + java
                + SHOW_REPORTS + "CRULLER_SARIF=Prüfung.sarif " + java);
        assertEquals(REPORTS, result.out(), result.err());
        assertTrue(result.err().contains("needs a UTF-8 locale"), result.err());
    }
}
