package dev.cruller.findings.source;

import dev.cruller.findings.files.FileNames;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The user's source tree, which the paths in reports are relative to. It is first read when a place is needed. */
public final class Repository {
    /** A file of this name marks a folder of sources that a report saved, which must not be taken for the user's. */
    public static final String SAVED_SOURCES_MARK = ".cruller-sources";

    private static final int MOST_ENTRIES = 100_000;
    private static final long MOST_FILE_BYTES = 2 << 20;
    private static final long MOST_BYTES_READ = 64 << 20;
    private static final Set<String> OUTPUT_FOLDERS = Set.of("target", "build", "node_modules", "site-packages");
    private static final Set<String> OUTPUT_MARKS =
            Set.of("CMakeCache.txt", "pyvenv.cfg", "conda-meta", "lcov.info", SAVED_SOURCES_MARK);
    private static final Set<String> KERNEL_TYPES = Set.of("cl", "clh", "clc", "clcpp", "ocl", "opencl", "kernel");
    private static final Set<String> HEADER_TYPES = Set.of("h", "inc", "inl");
    private static final Set<String> HOST_TYPES =
            Set.of("java kt scala groovy py c h cc cpp cxx hpp inc inl rs go jl cs".split(" ", -1));
    private static final Map<Path, Repository> KNOWN = new ConcurrentHashMap<>();

    private final Path root;
    private final Map<Path, SourceText> texts = new ConcurrentHashMap<>();
    private final Map<SourceText, LocatedSource> located = new ConcurrentHashMap<>();
    private final Map<String, SourceText> byEnding = new ConcurrentHashMap<>();
    private @Nullable List<Path> files;
    private @Nullable List<SourceText> kernelHolders;

    private Repository(Path root) {
        this.root = root;
    }

    /** The tree under a folder or, for null, the Git checkout around the working folder, or else that folder. */
    public static Repository at(@Nullable Path root) {
        return KNOWN.computeIfAbsent(root == null ? Path.of("") : FileNames.absolute(root), Repository::find);
    }

    private static Repository find(Path given) {
        Path start = real(given);
        for (Path folder = start; folder != null && !given.isAbsolute(); folder = folder.getParent()) {
            if (Files.exists(folder.resolve(".git"))) {
                return new Repository(folder);
            }
        }
        return new Repository(start);
    }

    public Path root() {
        return root;
    }

    /** Finds out which files the lines of a compiled source came from. */
    public LocatedSource locate(String name, byte[] bytes) {
        return located.computeIfAbsent(new SourceText(name, false, SourceText.linesOf(bytes)), this::locate);
    }

    private LocatedSource locate(SourceText source) {
        SourceText named = named(source.name());
        SourceText itself = named != null && named.lines().equals(source.lines()) ? named : source;
        Set<SourceText> candidates = new LinkedHashSet<>();
        if (!itself.isFile() || isOutput(itself.name())) {
            // A copy in a build folder, a class-path resource or a string: only its content leads to the original.
            candidates.addAll(kernelHolders());
            withName(source.name()).forEach(file -> candidates.add(read(file)));
        }
        return new LocatedSource(itself, candidates, nameOf(Path.of("")));
    }

    /** The file that debug information names; without lines if there is none. */
    public SourceText file(String name) {
        SourceText named = named(name);
        return named == null ? new SourceText(name, false, List.of()) : named;
    }

    /**
     * The file that a {@code #line} directive names. If there is none, it is the lines that were compiled under its name.
     */
    public SourceText fileWith(String name, List<String> lines) {
        return named(name) instanceof SourceText file && file.isFile() ? file : new SourceText(name, false, lines);
    }

    /** The one file whose path ends like this, as a Java class's does; without lines if there is no such one. */
    public SourceText fileEndingIn(String path) {
        return byEnding.computeIfAbsent(path, _ -> {
            List<Path> found = withName(path);
            return found.size() == 1 ? read(found.getFirst()) : new SourceText(path, false, List.of());
        });
    }

    /** The {@code .cl} files, outside the folders that builds make. */
    public List<SourceText> kernelFiles() {
        return files().stream()
                .filter(file -> typeOf(file).equals("cl"))
                .map(this::read)
                .toList();
    }

    /** The path as reports give it: relative to the root if it lies there. */
    public String nameOf(Path file) {
        Path path = real(file);
        String name =
                FileNames.text(path.startsWith(root) ? Path.of(File.separator).resolve(root.relativize(path)) : path);
        return (path.startsWith(root) ? name.substring(1) : name).replace(File.separatorChar, '/');
    }

    private boolean isOutput(String name) {
        Path path =
                FileNames.absolute(new File(name).isAbsolute() ? name : FileNames.text(root) + File.separator + name);
        for (Path folder = path.getParent();
                folder != null && folder.startsWith(root) && !folder.equals(root);
                folder = folder.getParent()) {
            if (isOutput(FileNames.file(folder))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isOutput(File folder) {
        return folder.getName().startsWith(".")
                || OUTPUT_FOLDERS.contains(folder.getName())
                || OUTPUT_MARKS.stream().anyMatch(mark -> new File(folder, mark).exists());
    }

    private @Nullable SourceText named(String name) {
        try {
            Path file = FileNames.absolute(name);
            return Files.isRegularFile(file) ? read(real(file)) : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private List<Path> withName(String path) {
        String ending = File.separator + path.replace('/', File.separatorChar);
        return files().stream().filter(file -> file.toString().endsWith(ending)).toList();
    }

    private SourceText read(Path file) {
        return texts.computeIfAbsent(file, this::load);
    }

    private SourceText load(Path file) {
        try {
            List<String> lines =
                    Files.size(file) <= MOST_FILE_BYTES ? SourceText.linesOf(Files.readAllBytes(file)) : List.of();
            // A program binary that a host has cached holds its source, but is no place to look at.
            boolean isText = !lines.isEmpty() && lines.stream().noneMatch(line -> line.indexOf('\0') >= 0);
            return new SourceText(nameOf(file), isText, isText ? lines : List.of());
        } catch (IOException e) {
            return new SourceText(nameOf(file), false, List.of());
        }
    }

    /** The files of kernels, headers, and the host sources that may hold a kernel as a string. */
    private synchronized List<SourceText> kernelHolders() {
        if (kernelHolders == null) {
            kernelHolders = new ArrayList<>();
            long bytesRead = 0;
            for (Set<String> types : List.of(KERNEL_TYPES, HOST_TYPES)) {
                for (Path file : files()) {
                    if (types.contains(typeOf(file)) && bytesRead < MOST_BYTES_READ) {
                        bytesRead += FileNames.file(file).length();
                        SourceText text = load(file);
                        if (types.equals(KERNEL_TYPES)
                                || HEADER_TYPES.contains(typeOf(file))
                                || text.lines().stream().anyMatch(Repository::mayBeOpenCl)) {
                            kernelHolders.add(text);
                        }
                    }
                }
            }
        }
        return kernelHolders;
    }

    private static String typeOf(Path file) {
        String name = file.toString();
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static boolean mayBeOpenCl(String line) {
        return line.contains("kernel ") || line.contains("__kernel") || line.contains("global ");
    }

    /** Shallow folders first, so that a huge tree loses only its depths. */
    private synchronized List<Path> files() {
        if (files == null) {
            files = new ArrayList<>();
            Deque<File> folders =
                    new ArrayDeque<>(root.getParent() == null ? List.of() : List.of(FileNames.file(root)));
            for (int seen = 0; !folders.isEmpty() && seen < MOST_ENTRIES; ) {
                File[] entries = folders.pop().listFiles();
                for (File entry : entries == null
                        ? List.<File>of()
                        : Arrays.stream(entries).sorted().toList()) {
                    seen++;
                    if (entry.isFile() && !Files.isSymbolicLink(pathOf(entry))) {
                        files.add(pathOf(entry));
                    } else if (entry.isDirectory() && !Files.isSymbolicLink(pathOf(entry)) && !isOutput(entry)) {
                        folders.add(entry);
                    }
                }
            }
        }
        return files;
    }

    private static Path pathOf(File entry) {
        return FileNames.absolute(entry.toPath()).normalize();
    }

    private static Path real(Path given) {
        Path path = FileNames.absolute(given);
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path.normalize();
        }
    }
}
