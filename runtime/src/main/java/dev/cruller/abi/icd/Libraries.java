package dev.cruller.abi.icd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.findings.files.WholeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compiles the ICD library and the library that {@code exec} preloads. */
final class Libraries {
    static final String ICD = "libcruller.so";
    static final String PRELOAD = "libcruller-signals.so";

    private static final List<String> SOURCES = List.of(
            "call.c",
            "caller.c",
            "classes.c",
            "image.c",
            "imports.c",
            "jvm.c",
            "python.c",
            "settings.c",
            "signals.c",
            "stacks.c",
            "threads.c",
            "verdict.c");
    private static final List<String> OTHER_FILES = List.of("cruller.h", "signals.h", "preload.c");
    private static final String TRAMPOLINES = "trampolines.c";
    private static final String VERSIONS = "versions.map";

    private final Path home;
    private final Path sources;
    private final Path jdk = Path.of(System.getProperty("java.home"));
    private final String compiler;

    Libraries(Path home, String compiler) {
        this.home = home;
        this.sources = home.resolve("src");
        this.compiler = compiler;
    }

    /** Compiles the libraries for an archive, into this system's folder under the one that the argument names. */
    public static void main(String[] arguments) throws IOException {
        new Libraries(Path.of(arguments[0], system()).toAbsolutePath(), defaultCompiler()).compile();
    }

    /** The name of the folder in which an archive has the libraries for this processor. */
    static String system() {
        return "linux-" + System.getProperty("os.arch");
    }

    static String defaultCompiler() {
        String named = System.getenv().getOrDefault("CC", "");
        return named.isBlank() ? "cc" : named;
    }

    /** A link would not do: the ICD library looks for its settings beside its own file. */
    void copyFrom(Path folder) throws IOException {
        for (String name : List.of(ICD, PRELOAD)) {
            WholeFiles.updateInTurn(home.resolve(name), Files.readAllBytes(folder.resolve(name)));
        }
    }

    /** Compiles each library that is missing, stale or damaged. */
    void compile() throws IOException {
        Map<String, String> texts = new TreeMap<>();
        for (String name : Stream.concat(SOURCES.stream(), OTHER_FILES.stream()).toList()) {
            texts.put(name, resource(name));
        }
        texts.put(TRAMPOLINES, Trampolines.source());
        texts.put(VERSIONS, Trampolines.versionScript());

        // The loader may close the library, but its signal handlers and its JVM stay.
        List<String> arguments = new ArrayList<>(List.of("-Wl,-z,nodelete", "-Wl,--version-script=" + VERSIONS));
        // Binding a function at its first call takes more stack than a fiber may have.
        arguments.add("-Wl,-z,now");
        arguments.add(TRAMPOLINES);
        arguments.addAll(SOURCES);
        compile(ICD, texts, arguments);
        compile(PRELOAD, texts, List.of("preload.c"));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Libraries.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new IOException("this build of Cruller lacks the ICD library's source " + name);
            }
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private void compile(String name, Map<String, String> texts, List<String> arguments) throws IOException {
        Path library = home.resolve(name);
        Seal seal = new Seal(library, system() + arguments + texts);
        if (seal.renew()) {
            return;
        }
        Path headers = jdk.resolve("include");
        if (!Files.exists(headers.resolve("jni.h"))) {
            throw new IOException("compiling the ICD library needs a full JDK, but " + jdk + " has no include/jni.h");
        }
        Files.createDirectories(sources);
        for (Map.Entry<String, String> text : texts.entrySet()) {
            WholeFiles.updateInTurn(
                    sources.resolve(text.getKey()), text.getValue().getBytes(UTF_8));
        }
        Path draft = WholeFiles.draftOf(library);
        List<String> command = new ArrayList<>(List.of(compiler.strip().split("\\s+", -1)));
        command.addAll(List.of("-std=gnu11", "-O1", "-shared", "-fPIC", "-pthread", "-o", draft.toString()));
        command.addAll(List.of("-I" + headers, "-I" + headers.resolve("linux")));
        command.addAll(arguments);
        command.add("-ldl");
        run(command);
        seal.publish(draft);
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
