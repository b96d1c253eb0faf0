package dev.cruller.findings.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.findings.files.WholeFiles;
import dev.cruller.findings.source.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** What the kinds of report share in handling their files. */
final class ReportFiles {
    private ReportFiles() {}

    static void makeFolderOf(Path file) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    /** Saves a text that is no file of the user's, since readers of a report open each file that it names. */
    static Path saveSource(Path folder, String name, byte[] bytes) throws IOException {
        Path copy = folder.resolve(name);
        // An empty folder may be that of a process which was killed before it could mark it.
        if (list(Files.createDirectories(folder), "").isEmpty()) {
            Files.createFile(folder.resolve(Repository.SAVED_SOURCES_MARK));
        }
        WholeFiles.updateInTurn(copy, bytes);
        return copy;
    }

    /** Removes a folder of saved sources, unless it was the user's before they were saved in it. */
    static void removeSources(Path folder) throws IOException {
        Path mark = folder.resolve(Repository.SAVED_SOURCES_MARK);
        if (Files.exists(mark)) {
            // The mark goes last, so that the next process can finish what a killed one began.
            for (Path file : list(folder, "")) {
                if (!file.equals(mark)) {
                    Files.delete(file);
                }
            }
            Files.delete(mark);
            Files.delete(folder);
        }
    }

    /** In the order of their names. */
    static List<Path> list(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    /** Sixteen hexadecimal digits that stand for a text. */
    static String digest(String text) {
        // Not a cryptographic one, whose provider would keep descriptors open in the host.
        Checksum high = new CRC32();
        Checksum low = new CRC32C();
        high.update(text.getBytes(UTF_8));
        low.update(text.getBytes(UTF_8));
        return HexFormat.of().toHexDigits(high.getValue() << 32 | low.getValue());
    }
}
