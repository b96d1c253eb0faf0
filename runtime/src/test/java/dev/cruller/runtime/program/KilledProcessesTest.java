package dev.cruller.runtime.program;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.Context;
import dev.cruller.Range;
import dev.cruller.Source;
import dev.cruller.abi.Hosts;
import dev.cruller.abi.icd.Icd;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Processes share one cache and one set of reports, and half of them are killed, if possible with a file half written.
 * Timing decides where a kill lands, and never what must hold after it.
 */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class KilledProcessesTest {
    private static final String ROUNDS_PROPERTY = "cruller.test.kills";
    private static final int ROUNDS = Integer.getInteger(ROUNDS_PROPERTY, 1);
    private static final int AT_ONCE = ROUNDS > 1 ? 8 : 4;
    private static final int STEPS = 3;

    /** Small, so that processes also delete each other's entries. */
    private static final int CACHE_BYTES = 1 << 20;

    @TempDir
    Path work;

    private final Random random = new Random(1);
    private final List<Process> started = new ArrayList<>();
    private final Map<String, Integer> caught = new TreeMap<>();
    private JarProcesses jars;

    /** Checks what shared kernels give, and has a race in a kernel of its own, whose name it then prints. */
    static final class Host {
        public static void main(String[] arguments) throws IOException {
            if (UserCache.open(CACHE_BYTES) == null) {
                throw new IllegalStateException("there is no cache");
            }
            Random random = new Random(arguments[0].hashCode());
            try (Context context = Context.create()) {
                for (int step = 0; step < Integer.parseInt(arguments[1]); step++) {
                    int header = random.nextInt(8);
                    int option = random.nextInt(3);
                    Files.writeString(Path.of("value.h"), "#define HEADER " + header);
                    int[] value = {7};
                    String shared =
                            "#include \"value.h\"\nkernel void k(global int *x) { *x += 100 * HEADER + 10 * OPTION; }";
                    context.build(shared, "-DOPTION=" + option).kernel("k").run(Range.of(1), value);
                    if (value[0] != 100 * header + 10 * option + 7) {
                        throw new IllegalStateException(value[0] + " for " + header + " and " + option);
                    }
                    String name = "race_" + arguments[0] + "_" + step;
                    String own = "kernel void " + name + "(global int *x) { *x = get_global_id(0); }";
                    context.build(Source.of(name + ".cl", own)).kernel(name).run(Range.of(2), value);
                    System.out.println(name + ";");
                }
            }
        }
    }

    /** Installs the ICD, which compiles its libraries and makes its start-up archive. */
    static final class Installer {
        public static void main(String[] arguments) throws IOException {
            Icd.install(Path.of(arguments[0]));
        }
    }

    @BeforeEach
    void pack() {
        jars = new JarProcesses(work);
    }

    @AfterEach
    void endAll() {
        started.forEach(Process::destroyForcibly);
        System.out.println("killed while writing: " + caught);
    }

    @Test
    void theCacheAndTheReportsStayWhole() throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            runRound(work.resolve("round" + round));
            long bytes = files(work.resolve("cruller/kernels")).stream()
                    .mapToLong(File::length)
                    .sum();
            assertTrue(bytes > 0 && bytes < 2 * CACHE_BYTES, bytes + " bytes in the cache");
        }
    }

    private void runRound(Path round) throws Exception {
        List<Process> survivors = new ArrayList<>();
        List<Process> victims = new ArrayList<>();
        for (int i = 0; i < AT_ONCE / 2; i++) {
            survivors.add(host(round, "survivor" + i, STEPS));
            victims.add(host(round, "victim" + i, 10_000));
        }
        // One outlives the survivors, so that nobody mends what its death leaves.
        Process last = victims.removeLast();
        for (Process victim : victims) {
            killWhileWriting(victim, Duration.ofSeconds(ROUNDS > 1 ? 20 : 3));
        }
        for (Process survivor : survivors) {
            awaitSuccess(survivor, round);
        }
        killWhileWriting(last, Duration.ofSeconds(ROUNDS > 1 ? 5 : 1));
        Set<String> ofSurvivors = announced(round, "survivor");
        assertEquals(STEPS * survivors.size(), ofSurvivors.size());
        expectReported(round, ofSurvivors, "out.sarif", "known.txt");

        awaitSuccess(host(round, "closer", STEPS), round);
        expectReported(round, announced(round, ""), "out.sarif");
        expectReported(round, announced(round, "survivor|closer"), "known.txt", "coverage/lcov.info");
        assertTrue(Files.readString(round.resolve("reports/coverage/lcov.info")).endsWith("end_of_record\n"));
        boolean looksComplete =
                Files.readString(round.resolve("reports/out.sarif")).contains("\"executionSuccessful\": true");
        assertFalse(
                looksComplete && !announced(round, "victim").isEmpty(), "the report hides that processes were killed");
        assertEquals(List.of(), litter(round.resolve("reports")));
    }

    private Process host(Path round, String name, int steps) throws IOException {
        Path folder = Files.createDirectories(round.resolve(name));
        Path reports = round.resolve("reports");
        ProcessBuilder builder = jars.of(Host.class, round.getFileName() + "_" + name, Integer.toString(steps));
        builder.environment()
                .putAll(Map.of(
                        "CRULLER_CACHE", Integer.toString(CACHE_BYTES),
                        "CRULLER_CHECK", "races",
                        "CRULLER_EXIT_STATUS", "off",
                        "CRULLER_SARIF", reports.resolve("out.sarif").toString(),
                        "CRULLER_COVERAGE", reports.resolve("coverage").toString(),
                        "CRULLER_WRITE_SUPPRESSIONS",
                                reports.resolve("known.txt").toString()));
        return start(builder, folder);
    }

    private Process start(ProcessBuilder builder, Path folder) throws IOException {
        started.add(builder.directory(folder.toFile())
                .redirectOutput(folder.resolve("out.txt").toFile())
                .redirectError(folder.resolve("err.txt").toFile())
                .start());
        return started.getLast();
    }

    private static void awaitSuccess(Process process, Path round) throws Exception {
        assertTrue(process.waitFor(10, TimeUnit.MINUTES), "a process hangs");
        StringBuilder errors = new StringBuilder();
        for (File file : process.exitValue() == 0 ? List.<File>of() : files(round)) {
            errors.append(file.getName().equals("err.txt") ? Files.readString(file.toPath()) : "");
        }
        assertEquals(0, process.exitValue(), errors.toString());
    }

    /** Aims at one kind of file, and kills the process when it has such a one open or when patience ends. */
    private void killWhileWriting(Process victim, Duration patience) throws InterruptedException {
        List<String> kinds = List.of("kernels/.*draft", "reports/.*draft", "journal", "lock", "tally");
        String kind = kinds.get(random.nextInt(kinds.size()));
        Pattern open = Pattern.compile(".*" + kind);
        Instant end = Instant.now().plus(patience);
        boolean isWriting = false;
        while (!isWriting && Instant.now().isBefore(end)) {
            assertTrue(victim.isAlive(), "a process has failed by itself");
            Thread.sleep(Duration.ofNanos(100_000));
            isWriting = holds(victim, open);
        }
        victim.destroyForcibly().waitFor();
        caught.merge(isWriting ? kind : "nothing", 1, Integer::sum);
    }

    private static boolean holds(Process process, Pattern file) {
        for (File descriptor :
                Objects.requireNonNullElse(new File("/proc/" + process.pid() + "/fd").listFiles(), new File[0])) {
            try {
                if (file.matcher(Files.readSymbolicLink(descriptor.toPath()).toString())
                        .matches()) {
                    return true;
                }
            } catch (IOException _) {
                // It has been closed meanwhile.
            }
        }
        return false;
    }

    /** The kernels whose launches have returned, in the processes whose names start in some way. */
    private static Set<String> announced(Path round, String processes) throws IOException {
        Set<String> names = new TreeSet<>();
        for (File file : files(round)) {
            if (file.getPath().matches(".*/(" + processes + ")\\w*/out\\.txt")) {
                Pattern.compile("(race_\\w+);")
                        .matcher(Files.readString(file.toPath()))
                        .results()
                        .forEach(match -> names.add(match.group(1)));
            }
        }
        return names;
    }

    private static void expectReported(Path round, Set<String> kernels, String... reports) throws IOException {
        for (String report : reports) {
            String text = Files.readString(round.resolve("reports").resolve(report));
            Set<String> lost = new TreeSet<>(kernels);
            Pattern.compile("race_\\w+").matcher(text).results().forEach(match -> lost.remove(match.group()));
            assertEquals(Set.of(), lost, "lost from " + report);
            assertTrue(text.endsWith(report.endsWith(".sarif") ? "\n}\n" : "\n"), report + " is torn");
        }
    }

    private static List<File> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(Path::toFile).toList();
        }
    }

    private static List<File> litter(Path folder) throws IOException {
        return files(folder).stream()
                .filter(file -> file.getName().matches(".*\\.(draft|lock)"))
                .toList();
    }

    /** A compiler or a training run outlives the installer that started it, and goes on beside the next one. */
    @Test
    @EnabledIfSystemProperty(named = ROUNDS_PROPERTY, matches = "\\d+")
    void theIcdIsWholeAfterItsInstallerWasKilled() throws Exception {
        Hosts.needProgram("cc");
        Hosts.needProgram("clinfo");
        for (int round = 0; round < Math.ceilDiv(ROUNDS, 10); round++) {
            Path folder = Files.createDirectories(work.resolve("installation" + round));
            ProcessBuilder installer = jars.of(Installer.class, folder.toString());
            List<ProcessHandle> orphans = new ArrayList<>();
            for (String option : List.of("-shared", "-XX:AOTCacheOutput")) {
                orphans.add(killBeside(start(installer, folder), option));
            }
            for (Process survivor : List.of(start(installer, folder), start(installer, folder))) {
                awaitSuccess(survivor, folder);
            }
            orphans.forEach(orphan -> orphan.onExit().join());
            Path archive = folder.resolve("icd/cruller.aot");
            Object made = Files.getLastModifiedTime(archive);
            awaitSuccess(start(installer, folder), folder);
            assertEquals(made, Files.getLastModifiedTime(archive), "the archive had to be made again");
            assertTrue(Files.size(archive) > 0, "there is no archive");
            assertEquals(List.of(), litter(folder));
            Map<String, String> variables = Map.of(
                    "OCL_ICD_VENDORS",
                    folder.resolve("icd/vendors").toString(),
                    "CRULLER_JAVA_OPTIONS",
                    "-XX:AOTMode=on");
            Hosts.Result listed = Hosts.run(variables, "clinfo", "--list");
            assertTrue(listed.out().contains("Cruller"), listed.toString());
        }
    }

    /** Kills a process once it has a child with an option, and gives the child. */
    private ProcessHandle killBeside(Process parent, String option) throws InterruptedException {
        while (true) {
            assertFalse(parent.waitFor(1, TimeUnit.MILLISECONDS), "the installer started no program with " + option);
            for (ProcessHandle child : parent.children().toList()) {
                if (child.info().commandLine().orElse("").contains(option)) {
                    parent.destroyForcibly().waitFor();
                    caught.merge(option, 1, Integer::sum);
                    return child;
                }
            }
        }
    }
}
