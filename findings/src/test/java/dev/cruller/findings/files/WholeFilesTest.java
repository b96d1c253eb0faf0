package dev.cruller.findings.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WholeFilesTest {
    @TempDir
    Path folder;

    @Test
    void aFailedWriteLeavesTheEarlierFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "earlier");
        assertThrows(
                IOException.class,
                () -> WholeFiles.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }));
        assertEquals("earlier", Files.readString(file));
        assertEquals(List.of("a"), List.of(folder.toFile().list()));
    }

    @Test
    void aWriterInTurnRemovesTheDraftsOfItsOwnFileOnly() throws IOException {
        Path file = folder.resolve("a");
        Files.createFile(WholeFiles.draftOf(file));
        Files.createFile(Files.createDirectory(WholeFiles.draftOf(file)).resolve("part"));
        Path others = Files.createFile(WholeFiles.draftOf(folder.resolve("b")));
        WholeFiles.writeInTurn(file, new byte[1]);
        assertEquals(
                Set.of("a", others.getFileName().toString()),
                Set.of(folder.toFile().list()));
    }

    @Test
    void aLockThatAKilledProcessHadAlmostRemovedLetsOneTurnIn() throws IOException {
        Files.write(folder.resolve(".a.lock"), new byte[1]);
        LockFile.guard(folder.resolve("a"), () -> Files.createFile(folder.resolve("a")));
        assertEquals(List.of("a"), List.of(folder.toFile().list()));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkAndThePermissionsStay() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "earlier");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("a"));
        WholeFiles.write(link, "later".getBytes(UTF_8));
        assertTrue(Files.isSymbolicLink(link));
        assertEquals("later", Files.readString(file));
        assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    }
}
