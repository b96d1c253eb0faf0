package dev.cruller.findings.files;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file whole or not at all: a draft beside it takes its place only once it is complete. */
public final class WholeFiles {
    private static final int MOST_LINKS = 40;

    /** What a file is to hold. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private WholeFiles() {}

    public static void write(Path file, byte[] bytes) throws IOException {
        write(file, out -> out.write(bytes));
    }

    public static void write(Path file, Content content) throws IOException {
        if (isStream(file)) {
            fill(file, content, StandardOpenOption.APPEND);
            return;
        }
        Path target = behindLinks(file);
        boolean replaces = Files.exists(target);
        if (replaces && !Files.isWritable(target)) {
            throw new AccessDeniedException(file.toString());
        }
        Path draft = draftOf(target);
        try {
            fill(draft, content, StandardOpenOption.CREATE_NEW);
            if (replaces
                    && Files.getFileAttributeView(draft, PosixFileAttributeView.class)
                            instanceof PosixFileAttributeView view) {
                view.setPermissions(Files.getPosixFilePermissions(target));
            }
            publish(draft, target);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** For a writer who holds a lock that all writers of the file take: it also clears up after those who were killed. */
    public static void writeInTurn(Path file, byte[] bytes) throws IOException {
        if (!isStream(file)) {
            removeDrafts(behindLinks(file));
        }
        write(file, bytes);
    }

    /** The same, but leaves the file and its time alone if it has these bytes already. */
    public static void updateInTurn(Path file, byte[] bytes) throws IOException {
        if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
            writeInTurn(file, bytes);
        }
    }

    /** A new name for what is to become a file. A writer that lives on after its turn thus harms no other. */
    public static Path draftOf(Path file) {
        return file.resolveSibling(
                draftPrefix(file) + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".draft");
    }

    /** The file's own name may be too long to be part of another. */
    private static String draftPrefix(Path file) {
        return ".cruller-"
                + Integer.toHexString(String.valueOf(file.getFileName()).hashCode()) + "-";
    }

    /** Whoever is using or loading the file sees either the old one or the new. */
    public static void publish(Path draft, Path file) throws IOException {
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Removes what it can of a file's drafts, which may be folders. Nobody may still need one. */
    public static void removeDrafts(Path file) {
        String prefix = draftPrefix(file);
        for (File sibling : contents(FileNames.file(file.toAbsolutePath().resolveSibling("")))) {
            if (sibling.getName().startsWith(prefix)) {
                remove(sibling);
            }
        }
    }

    private static void remove(File draft) {
        if (!draft.delete() && !Files.isSymbolicLink(draft.toPath())) {
            Arrays.stream(contents(draft)).forEach(WholeFiles::remove);
            draft.delete();
        }
    }

    private static File[] contents(File folder) {
        return Objects.requireNonNullElse(folder.listFiles(), new File[0]);
    }

    /** Whether a name stands for a device, a pipe or an open descriptor, which cannot be replaced. */
    public static boolean isStream(Path file) {
        return (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file))
                || file.toString().matches("/dev/(stdout|stderr|fd/\\d+)");
    }

    /** The file that a symbolic link leads to, which need not exist yet. Replacing the link would cut it off. */
    public static Path behindLinks(Path file) throws IOException {
        Path target = file.toAbsolutePath();
        for (int links = 0; links < MOST_LINKS && Files.isSymbolicLink(target); links++) {
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private static void fill(Path file, Content content, StandardOpenOption how) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file, how))) {
            content.writeTo(out);
        }
    }
}
