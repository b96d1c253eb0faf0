package dev.cruller.abi.icd;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Tag("slow")
final class IcdTest {
    private static final String NO_COMPILER = "no-such-cc";

    @TempDir
    private Path jars;

    private Path home() {
        return jars.resolve("icd");
    }

    private Icd install(String compiler) throws IOException {
        return Icd.install(home(), List.of(jars), jars.resolve("native"), compiler);
    }

    private void assertRefused(String reason) {
        String message = String.valueOf(
                assertThrows(IOException.class, () -> install(NO_COMPILER)).getMessage());
        assertTrue(message.contains(reason), message);
    }

    private void shipLibraries() throws IOException {
        Path folder = Files.createDirectories(jars.resolve("native").resolve(Libraries.system()));
        Files.writeString(folder.resolve(Libraries.ICD), "the library");
        Files.writeString(folder.resolve(Libraries.PRELOAD), "the other");
    }

    @Test
    void saysWhatToInstallWithoutACompiler() {
        assertRefused("needs a C compiler, but 'no-such-cc' cannot be run");
        assertFalse(Files.exists(home().resolve("vendors/cruller.icd")));
    }

    @Test
    void compilesAgainOnlyWhenALibraryIsDamaged() throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/cc")) || "true".equals(System.getenv("CI")), "cc is missing");
        Icd icd = install("cc -Wall -Wextra -Werror");
        assertEquals(
                home().resolve("libcruller.so") + "\n",
                Files.readString(icd.vendors().resolve("cruller.icd")));
        install(NO_COMPILER);

        Path library = home().resolve(Libraries.PRELOAD);
        byte[] sound = Files.readAllBytes(library);
        byte[] damaged = sound.clone();
        damaged[damaged.length / 2] ^= 1;
        Files.write(library, damaged);
        assertRefused("needs a C compiler");
        install("cc");
        assertArrayEquals(sound, Files.readAllBytes(library));
    }

    @Test
    void anArchiveNeedsNoCompilerAndMendsItsCopies() throws IOException {
        shipLibraries();
        install(NO_COMPILER);
        List<String> names = List.of(Libraries.ICD, JvmSettings.FILE, "vendors/cruller.icd");
        for (String name : names) {
            String sound = Files.readString(home().resolve(name));
            Files.write(home().resolve(name), new byte[] {-1, 0});
            install(NO_COMPILER);
            assertEquals(sound, Files.readString(home().resolve(name)));
        }
        assertEquals("the library", Files.readString(home().resolve("lib/libOpenCL.so.1")));
    }

    @Test
    void theFolderIsPrivateAndOneThatOthersCouldWriteIsRefused() throws IOException {
        shipLibraries();
        install(NO_COMPILER);
        assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(home())));
        Files.setPosixFilePermissions(home(), PosixFilePermissions.fromString("rwxrwxrwx"));
        assertRefused("other users can write to " + home());
    }

    @Test
    void anotherUsersFolderIsRefused() throws IOException {
        assumeTrue(System.getProperty("user.name").equals("root"), "only root can give a folder away");
        Files.setAttribute(Files.createDirectory(home()), "unix:uid", 12345);
        assertRefused("belongs to another user");
    }

    @Test
    void eachArchiveGetsAFolderInTheUsersCache(@TempDir Path user) throws IOException {
        assertEquals(home(), Icd.home(jars, Map.of()));
        shipLibraries();
        String folder = user.toString();
        Path named = Icd.home(jars, Map.of("XDG_CACHE_HOME", folder, "HOME", "/nowhere"));
        assertEquals(user.resolve("cruller"), named.getParent());
        assertEquals(
                user.resolve(".cache/cruller"),
                Icd.home(jars, Map.of("HOME", folder)).getParent());
        assertTrue(Icd.home(jars, Map.of("HOME", "/nowhere", "TMPDIR", folder)).startsWith(user));
        assertNotEquals(named, Icd.home(jars.resolve("another"), Map.of("XDG_CACHE_HOME", folder)));
    }

    /** The checksums are CRC-32C's published check value, 0xE3069283. */
    @Test
    void aSealKeepsItsFormatAndBreaksWithItsInputsOrItsFile() throws IOException {
        Path file = jars.resolve("made");
        new Seal(file, "123456789").publish(Files.writeString(jars.resolve("draft"), "123456789"));
        assertEquals(
                "cruller-seal 1\ninputs=3808858755\ncontent=3808858755\n", Files.readString(jars.resolve("made.seal")));
        assertTrue(new Seal(file, "123456789").renew());
        assertFalse(new Seal(file, "other inputs").renew());
        Files.writeString(file, "123456780");
        assertFalse(new Seal(file, "123456789").renew());
    }

    @Test
    void settingsKeepTheirFormat() throws IOException {
        JvmSettings settings =
                new JvmSettings(Path.of("/jdk"), List.of(Path.of("/a b.jar"), Path.of("/c.jar")), Path.of("/x.aot"));
        assertEquals(
                List.of("cruller-jvm 1", "jdk=/jdk", "class-path=/a b.jar:/c.jar", "aot-cache=/x.aot"),
                settings.text().lines().limit(4).toList());
    }
}
