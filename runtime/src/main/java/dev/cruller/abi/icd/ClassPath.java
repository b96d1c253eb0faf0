package dev.cruller.abi.icd;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the jars and folders that this JVM runs from. */
final class ClassPath {
    /** A library that the runtime comes to need must be added here. */
    private static final Pattern RUNTIME_CLASS = Pattern.compile(
            "(dev/cruller/(?!cli/|conformance/|junit/)|it/unimi/|com/google/gson/|org/antlr/).*\\.class");

    private ClassPath() {}

    /** The entries that hold the runtime and what it needs. A host's JVM opens each one as it starts. */
    static List<Path> ofRuntime() throws IOException {
        List<Path> needed = new ArrayList<>();
        for (Path entry : current()) {
            if (Files.isDirectory(entry) || hasRuntimeClasses(entry)) {
                needed.add(entry);
            }
        }
        return needed;
    }

    private static boolean hasRuntimeClasses(Path entry) throws IOException {
        try (JarFile jar = new JarFile(entry.toFile())) {
            return jar.stream()
                    .anyMatch(file -> RUNTIME_CLASS.matcher(file.getName()).matches());
        }
    }

    /** The module path, the class path, and what their jars' manifests add; each once, and only if it exists. */
    private static List<Path> current() throws IOException {
        Set<Path> entries = new LinkedHashSet<>();
        for (Path entry : split(System.getProperty("jdk.module.path", ""))) {
            if (Files.isDirectory(entry) && !Files.exists(entry.resolve("module-info.class"))) {
                try (Stream<Path> modules = Files.list(entry)) {
                    entries.addAll(modules.sorted().toList());
                }
            } else {
                add(entry, entries);
            }
        }
        for (Path entry : split(System.getProperty("java.class.path", ""))) {
            add(entry, entries);
        }
        return List.copyOf(entries);
    }

    private static List<Path> split(String paths) {
        return Arrays.stream(paths.split(File.pathSeparator, -1))
                .filter(path -> !path.isEmpty())
                .map(path -> Path.of(path).toAbsolutePath().normalize())
                .toList();
    }

    private static void add(Path entry, Set<Path> entries) throws IOException {
        if (!Files.exists(entry) || !entries.add(entry) || Files.isDirectory(entry)) {
            return;
        }
        try (JarFile jar = new JarFile(entry.toFile())) {
            Manifest manifest = jar.getManifest();
            String listed =
                    manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            for (String reference : listed == null ? new String[0] : listed.split(" ", -1)) {
                if (!reference.isEmpty()) {
                    add(Path.of(entry.toUri().resolve(reference)), entries);
                }
            }
        }
    }
}
