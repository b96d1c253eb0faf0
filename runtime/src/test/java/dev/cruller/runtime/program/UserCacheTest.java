package dev.cruller.runtime.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.runtime.settings.Setting;
import dev.cruller.runtime.settings.SettingValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, which run from jars as a release does. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class UserCacheTest {
    private static final String NO_CACHE = "no cache";

    @TempDir
    Path work;

    private JarProcesses jars;

    /** Builds a program, and prints which build it got. */
    static final class BuildingProcess {
        public static void main(String[] arguments) throws Exception {
            Built built = new BuildRunner(
                            Target.FULL,
                            UserCache.open(SettingValues.fromEnvironment().get(Setting.CACHE)))
                    .source(SourceFile.of("k.cl", "kernel void k() {}"), "", IncludeResolver.none(), true);
            System.out.print(built.cache() == null ? NO_CACHE : built.cache().stamp());
        }
    }

    @Test
    void isSharedByOneUsersProcessesOfOneBuild() throws Exception {
        jars = new JarProcesses(work);
        String first = run("");
        assertNotEquals(NO_CACHE, first);
        assertEquals(first, run(""));
        assertEquals(NO_CACHE, run("off"));

        Files.writeString(work.resolve("change.txt"), "another build");
        jars.addToRuntime("change.txt");
        String second = run("");
        assertNotEquals(NO_CACHE, second);
        assertNotEquals(first, second);

        Path folder = work.resolve("cruller/kernels");
        assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)));
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertEquals(NO_CACHE, run(""));
    }

    private String run(String setting) throws IOException, InterruptedException {
        ProcessBuilder builder = jars.of(BuildingProcess.class);
        builder.environment().put("CRULLER_CACHE", setting);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, process.waitFor(), new String(process.getErrorStream().readAllBytes(), UTF_8));
        return output;
    }
}
