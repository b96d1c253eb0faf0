package dev.cruller.runtime.program;

import dev.cruller.backend.CpuProgram;
import dev.cruller.backend.cache.DiskCache;
import dev.cruller.findings.Check;
import dev.cruller.findings.files.PrivateFolder;
import dev.cruller.frontend.Frontend;
import dev.cruller.ir.Unit;
import dev.cruller.spirv.SpirvProgram;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32C;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The cache on disk that all of a user's processes share. It is looked for when the first program is built. */
public final class UserCache {
    /** The ICD library sets this to the time in milliseconds. Asking the JVM would add to every host's start-up. */
    private static final String JVM_START = "cruller.jvm.start";

    private record Setup(Path folder, String build) {}

    private static final class Found {
        static final @Nullable Setup SETUP = find();
    }

    private UserCache() {}

    /** Null if it has no room, or if this process can have none. */
    public static @Nullable DiskCache open(long mostBytes) {
        return mostBytes > 0 && DiskCache.isPossible() && Found.SETUP instanceof Setup setup
                ? new DiskCache(setup.folder(), mostBytes, setup.build())
                : null;
    }

    private static @Nullable Setup find() {
        try {
            String build = describeBuild();
            return new Setup(
                    PrivateFolder.claim(PrivateFolder.userCache(System.getenv()).resolve("kernels")), build);
        } catch (IOException | URISyntaxException | RuntimeException e) {
            System.getLogger("dev.cruller").log(System.Logger.Level.DEBUG, "there is no cache on disk", e);
            return null;
        }
    }

    /** By the contents of the jars, so that a copy of the same build finds the cache, and no other build does. */
    private static String describeBuild() throws IOException, URISyntaxException {
        Set<Path> jars = new LinkedHashSet<>();
        for (Class<?> type : List.of(
                Check.class, Unit.class, Frontend.class, SpirvProgram.class, CpuProgram.class, BuildRunner.class)) {
            jars.add(Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI()));
        }
        long started = Long.getLong(JVM_START) instanceof Long given
                ? given
                : ManagementFactory.getRuntimeMXBean().getStartTime();
        StringBuilder build = new StringBuilder();
        build.append(System.getProperty("java.vm.version")).append(' ').append(System.getProperty("os.arch"));
        for (Path jar : jars) {
            build.append(' ').append(checksum(jar));
            // This JVM may then run the classes of the jar that was there before.
            if (((FileTime) Files.getAttribute(jar, "unix:ctime")).toMillis() >= started) {
                throw new IOException(jar + " has changed since the JVM started");
            }
        }
        return build.toString();
    }

    /** A jar's directory has the size and the checksum of each of its files, so the rest need not be read. */
    private static String checksum(Path jar) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(jar.toFile(), "r")) {
            file.seek(file.length() - ZipFile.ENDHDR);
            boolean hasComment = Integer.reverseBytes(file.readInt()) != ZipFile.ENDSIG;
            file.seek(file.length() - ZipFile.ENDHDR + ZipFile.ENDOFF);
            file.seek(hasComment ? 0 : Integer.reverseBytes(file.readInt()));
            byte[] directory = new byte[Math.toIntExact(file.length() - file.getFilePointer())];
            file.readFully(directory);
            CRC32C checksum = new CRC32C();
            checksum.update(directory);
            return file.length() + "/" + checksum.getValue();
        }
    }
}
