package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cruller.abi.icd.Icd;
import dev.cruller.findings.report.Gathering;
import dev.cruller.findings.report.Outputs;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles and runs outside programs against an ICD that is installed once for all tests. */
public final class Hosts {
    static final Path FOLDER = Path.of("target", "hosts").toAbsolutePath();

    private static final Set<String> COMPILED = new HashSet<>();
    private static @Nullable Icd icd;

    public record Result(int status, String out, String err) {
        public static final Result SILENT = printing("");

        static Result printing(String out) {
            return new Result(0, out, "");
        }
    }

    private Hosts() {}

    /** Skips the test if something is missing, except in CI, where that is a failure. */
    static void need(boolean present, String what) {
        assertTrue(present || !"true".equals(System.getenv("CI")), what + " is missing");
        assumeTrue(present, what + " is missing");
    }

    public static void needProgram(String name) {
        need(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, name))),
                name);
    }

    static void needLoader() throws IOException {
        needProgram("cc");
        need(run(Map.of(), "/sbin/ldconfig", "-p").out().contains("libOpenCL.so.1"), "an OpenCL loader");
    }

    public static void needHeaders() {
        needProgram("cc");
        need(Files.exists(Path.of("/usr/include/CL/cl_icd.h")), "Debian's opencl-c-headers");
    }

    static synchronized Icd icd() throws IOException {
        needProgram("cc");
        if (icd == null) {
            icd = Icd.install(Files.createDirectories(FOLDER.resolve("a build")));
        }
        return icd;
    }

    public static Path resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Hosts.class.getResourceAsStream(name), name)) {
            return Files.write(Files.createDirectories(FOLDER).resolve(name), in.readAllBytes());
        }
    }

    /** Compiles the resource {@code name.c}. */
    static synchronized String compile(String name, String... flags) throws IOException {
        needHeaders();
        need(run(Map.of(), "cc", "-print-file-name=libOpenCL.so").out().startsWith("/"), "Debian's ocl-icd-opencl-dev");
        String program = FOLDER.resolve(name + String.join("", flags)).toString();
        if (!COMPILED.contains(program)) {
            resource("host.h");
            String source = resource(name + ".c").toString();
            Stream<String> command =
                    Stream.concat(Stream.of("cc", "-w", "-pthread", "-o", program, source), Stream.of(flags));
            assertEquals(Result.SILENT, run(Map.of(), command.toArray(String[]::new)));
            COMPILED.add(program);
        }
        return program;
    }

    /** Runs a program that finds Cruller through the loader, with some further variables. */
    static Result runOnIcd(Map<String, String> variables, String... command) throws IOException {
        Map<String, String> environment = new HashMap<>(variables);
        environment.putIfAbsent("OCL_ICD_VENDORS", icd().vendors().toString());
        return run(environment, command);
    }

    /** Runs a program as {@code cruller exec} does, and gives what that would print in place of the program's stderr. */
    static Result runGathered(Map<String, String> variables, String... command) throws IOException {
        Map<String, String> environment = new HashMap<>(variables);
        StringBuilder printed = new StringBuilder();
        Gathering gathering = new Gathering(Outputs.NONE, Set.of(), environment, printed::append);
        Result result = runOnIcd(environment, command);
        return new Result(gathering.finish() ? result.status() : 1, result.out(), printed.toString());
    }

    public static Result run(Map<String, String> variables, String... command) throws IOException {
        Path out = Files.createTempFile(Files.createDirectories(FOLDER), "out", ".txt");
        Path err = Files.createTempFile(FOLDER, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(FOLDER.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment()
                .keySet()
                .removeIf(name -> name.startsWith("CRULLER_") || name.equals("JAVA_TOOL_OPTIONS"));
        builder.environment().putAll(variables);
        Process process = builder.start();
        try {
            int status = process.onExit().orTimeout(5, TimeUnit.MINUTES).join().exitValue();
            return new Result(status, Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }
}
