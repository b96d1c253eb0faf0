package dev.cruller.abi.icd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class IcdTest {
    @TempDir
    private Path home;

    @Test
    void saysWhatToInstallWithoutACompiler() {
        assumeTrue(System.getProperty("os.name").equals("Linux"));
        IOException refusal = assertThrows(IOException.class, () -> Icd.install(home, List.of(home), "no-such-cc"));
        assertTrue(String.valueOf(refusal.getMessage()).contains("needs a C compiler, but 'no-such-cc' cannot be run"));
        assertFalse(Files.exists(home.resolve("vendors/cruller.icd")));
    }

    @Test
    void compilesAgainOnlyWhenASourceDiffers() throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/cc")) || "true".equals(System.getenv("CI")), "cc is missing");
        Icd icd = Icd.install(home, List.of(home), "cc -Wall -Wextra -Werror");
        assertEquals(
                home.resolve("libcruller.so") + "\n",
                Files.readString(icd.vendors().resolve("cruller.icd")));
        Icd.install(home, List.of(home), "no-such-cc");
        Files.writeString(home.resolve("src/call.c"), "from an older release");
        assertThrows(IOException.class, () -> Icd.install(home, List.of(home), "no-such-cc"));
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
