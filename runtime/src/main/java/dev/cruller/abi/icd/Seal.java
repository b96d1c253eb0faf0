package dev.cruller.abi.icd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.findings.files.WholeFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * Records, beside a file that is slow to make, what it was made from and what it holds. The ICD library has no time for
 * checksums, so it trusts the AOT cache only if nothing has changed since the seal's own time.
 */
final class Seal {
    private final Path file;
    private final Path seal;
    private final long inputs;

    /** @param inputs a text that differs whenever the file would */
    Seal(Path file, String inputs) {
        CRC32C checksum = new CRC32C();
        checksum.update(inputs.getBytes(UTF_8));
        this.file = file;
        this.seal = file.resolveSibling(file.getFileName() + ".seal");
        this.inputs = checksum.getValue();
    }

    /** Whether the file is neither stale nor damaged. If so, the seal takes the present time. Old drafts of the file go. */
    boolean renew() throws IOException {
        WholeFiles.removeDrafts(file);
        boolean intact = Files.exists(file)
                && Files.exists(seal)
                && Files.readString(seal, ISO_8859_1).equals(text());
        if (intact) {
            Files.setLastModifiedTime(seal, FileTime.from(Instant.now()));
        }
        return intact;
    }

    /** Puts a finished draft in the file's place, and seals it. */
    void publish(Path draft) throws IOException {
        Files.deleteIfExists(seal);
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.READ)) {
            channel.force(true);
        }
        WholeFiles.publish(draft, file);
        WholeFiles.writeInTurn(seal, text().getBytes(UTF_8));
    }

    private String text() throws IOException {
        return "cruller-seal 1\ninputs=" + inputs + "\ncontent=" + checksum(file) + "\n";
    }

    static long checksum(Path file) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            in.transferTo(OutputStream.nullOutputStream());
            return in.getChecksum().getValue();
        }
    }
}
