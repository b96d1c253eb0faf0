package dev.cruller.findings.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Goes between users' file names and paths, also in a JVM that started with no UTF-8 locale. Such a JVM loses each byte
 * of a name that is not ASCII when it makes a string, and so takes its own working folder {@code Büro} for {@code
 * B??ro}. A {@link Path} can still hold those bytes.
 */
public final class FileNames {
    /** What such a JVM puts for a byte. */
    private static final char LOST = '\uFFFD';

    private static final boolean ONLY_ASCII = "ANSI_X3.4-1968".equals(System.getProperty("sun.jnu.encoding"));
    private static final Path SUPPOSED_FOLDER = Path.of("").toAbsolutePath();
    private static final Path WORKING_FOLDER = workingFolder();

    private FileNames() {}

    private static Path workingFolder() {
        try {
            return ONLY_ASCII ? Files.readSymbolicLink(Path.of("/proc/self/cwd")) : SUPPOSED_FOLDER;
        } catch (IOException e) {
            return SUPPOSED_FOLDER;
        }
    }

    /** The path of a name. It throws an {@link InvalidPathException} if there can be none. */
    public static Path absolute(String name) {
        if (!ONLY_ASCII) {
            return Path.of(name).toAbsolutePath();
        }
        Path path = name.startsWith("/") ? Path.of("/") : WORKING_FOLDER;
        for (String part : name.split("/", -1)) {
            path = part.indexOf(LOST) >= 0 ? onlyMatch(path, part) : path.resolve(inUtf8(part));
        }
        return absolute(path);
    }

    public static Path absolute(Path path) {
        if (WORKING_FOLDER.equals(SUPPOSED_FOLDER)) {
            return path.toAbsolutePath();
        }
        return WORKING_FOLDER.resolve(path.startsWith(SUPPOSED_FOLDER) ? SUPPOSED_FOLDER.relativize(path) : path);
    }

    private static Path inUtf8(String part) {
        if (part.chars().allMatch(character -> character < 0x80)) {
            return Path.of(part);
        }
        Path file =
                Path.of(URI.create("file:///" + HexFormat.of().withPrefix("%").formatHex(part.getBytes(UTF_8))));
        return file.subpath(0, 1);
    }

    private static Path onlyMatch(Path folder, String part) {
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> matches = entries.filter(
                            entry -> String.valueOf(entry.getFileName()).equals(part))
                    .toList();
            if (matches.size() == 1) {
                return matches.getFirst();
            }
        } catch (IOException _) {
            // Then it is as good as absent.
        }
        throw new InvalidPathException(part, "this JVM has no UTF-8 locale");
    }

    /** The text of an absolute path, as its owner spells it. */
    public static String text(Path path) {
        String text = path.toString();
        return ONLY_ASCII && text.indexOf(LOST) >= 0 ? path.toUri().getPath().replaceFirst("/$", "") : text;
    }

    /** For the classes that take a {@link File}. It is of use only if the path {@linkplain #isWritable can be written}. */
    public static File file(Path path) {
        return (ONLY_ASCII && path.toString().indexOf(LOST) >= 0 ? WORKING_FOLDER.relativize(absolute(path)) : path)
                .toFile();
    }

    /** Whether files beside a path can be named, which takes strings. */
    public static boolean isWritable(Path path) {
        return !ONLY_ASCII || file(path).getPath().indexOf(LOST) < 0;
    }
}
