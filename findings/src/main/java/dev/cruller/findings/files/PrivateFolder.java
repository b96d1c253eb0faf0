package dev.cruller.findings.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;

/** Folders for code that hosts will load, which nobody else may therefore change. */
public final class PrivateFolder {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    private PrivateFolder() {}

    /** Makes the folder, or checks that nobody else can have put anything in the one that is there. */
    public static Path claim(Path folder) throws IOException {
        Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
        if (!isMine(folder)) {
            throw new IOException(
                    folder + " belongs to another user; remove it, or set XDG_CACHE_HOME to a folder of yours");
        }
        Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(folder);
        if (permissions.contains(GROUP_WRITE) || permissions.contains(OTHERS_WRITE)) {
            throw new IOException("other users can write to " + folder + "; remove it, and Cruller will make it anew");
        }
        return permissions.equals(OWNER_ONLY) ? folder : Files.setPosixFilePermissions(folder, OWNER_ONLY);
    }

    public static boolean isMine(Path path) throws IOException {
        return Files.getAttribute(path, "unix:uid", NOFOLLOW_LINKS).equals(userId());
    }

    /** The user's cache. A user with no home to write in, as in many containers, gets one among the temporary files. */
    public static Path userCache(Map<String, String> environment) throws IOException {
        Path named = Path.of(environment.getOrDefault("XDG_CACHE_HOME", ""));
        if (named.isAbsolute()) {
            return claim(named.resolve("cruller"));
        }
        Path home = Path.of(environment.getOrDefault("HOME", ""));
        if (home.isAbsolute() && Files.isWritable(home) && isMine(home.toRealPath())) {
            return claim(home.resolve(".cache/cruller"));
        }
        return claim(Path.of(environment.getOrDefault("TMPDIR", "/tmp"), "cruller-" + userId()));
    }

    private static Object userId() throws IOException {
        return Files.getAttribute(Path.of("/proc/self"), "unix:uid");
    }
}
