package dev.cruller.abi.icd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Compiles the ICD library and the library that {@code exec} preloads. */
final class Libraries {
    static final String ICD = "libcruller.so";
    static final String PRELOAD = "libcruller-signals.so";

    private static final List<String> SOURCES = List.of("call.c", "classes.c", "jvm.c", "settings.c", "signals.c");
    private static final List<String> OTHER_FILES = List.of("cruller.h", "signals.h", "preload.c");
    private static final String TRAMPOLINES = "trampolines.c";
    private static final String VERSIONS = "versions.map";

    private final Path home;
    private final Path sources;
    private final Path jdk;
    private final String compiler;

    Libraries(Path home, Path jdk, String compiler) {
        this.home = home;
        this.sources = home.resolve("src");
        this.jdk = jdk;
        this.compiler = compiler;
    }

    /** Compiles each library unless it is newer than every source. */
    void update() throws IOException {
        Files.createDirectories(sources);
        List<Path> inputs = new ArrayList<>();
        for (String name : Stream.concat(SOURCES.stream(), OTHER_FILES.stream()).toList()) {
            inputs.add(FreshFiles.write(sources.resolve(name), resource(name)));
        }
        inputs.add(FreshFiles.write(sources.resolve(TRAMPOLINES), Trampolines.source()));
        inputs.add(FreshFiles.write(sources.resolve(VERSIONS), Trampolines.versionScript()));

        // The loader may close the library, but its signal handlers and its JVM stay.
        List<String> arguments = new ArrayList<>(List.of("-Wl,-z,nodelete", "-Wl,--version-script=" + VERSIONS));
        arguments.addAll(List.of("-I" + jdk.resolve("include"), "-I" + jdk.resolve("include/linux"), TRAMPOLINES));
        arguments.addAll(SOURCES);
        compile(ICD, inputs, arguments);
        compile(PRELOAD, inputs, List.of("preload.c"));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Libraries.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new IOException("this build of Cruller lacks the ICD library's source " + name);
            }
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private void compile(String name, List<Path> inputs, List<String> arguments) throws IOException {
        Path library = home.resolve(name);
        if (FreshFiles.isNewer(library, inputs)) {
            return;
        }
        if (!Files.exists(jdk.resolve("include/linux/jni_md.h"))) {
            throw new IOException("the ICD library needs Linux and a full JDK, but " + jdk + " has no include/linux");
        }
        Path draft = FreshFiles.draftOf(library);
        List<String> command = new ArrayList<>(List.of(compiler.strip().split("\\s+", -1)));
        command.addAll(List.of("-std=gnu11", "-O1", "-shared", "-fPIC", "-pthread", "-o", draft.toString()));
        command.addAll(arguments);
        command.add("-ldl");
        run(command);
        FreshFiles.publish(draft, library);
    }

    private void run(List<String> command) throws IOException {
        Process process;
        try {
            process = new ProcessBuilder(command)
                    .directory(sources.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new IOException(
                    "the ICD library needs a C compiler, but '" + compiler + "' cannot be run."
                            + " Install one (Debian: apt install gcc libc6-dev), or name it in CC.",
                    e);
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(
                    "'" + compiler + "' could not compile the ICD library in " + sources + ":\n" + output.strip());
        }
    }
}
