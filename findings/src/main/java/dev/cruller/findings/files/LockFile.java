package dev.cruller.findings.files;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/** Lets processes take turns at a file. The lock's own file exists only meanwhile, and a crash frees it. */
public final class LockFile {
    /** What is done in one turn. */
    public interface Turn {
        void run() throws IOException;
    }

    private LockFile() {}

    /** Synchronized, because a file lock keeps out only other processes. */
    public static synchronized void guard(Path guarded, Turn turn) throws IOException {
        Path file = guarded.resolveSibling("." + guarded.getFileName() + ".lock");
        // An interrupt would close the channel.
        boolean wasInterrupted = Thread.interrupted();
        try {
            while (!tryTurn(file, turn)) {
                Thread.onSpinWait();
            }
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static boolean tryTurn(Path file, Turn turn) throws IOException {
        try (FileChannel channel = FileChannel.open(file, CREATE, WRITE);
                var _ = channel.lock()) {
            // A turn ends by making the file longer and deleting it, which tells those who had opened it to start
            // again.
            if (channel.size() > 0) {
                if (isStillAt(file, channel)) {
                    Files.delete(file);
                }
                return false;
            }
            try {
                turn.run();
            } finally {
                try {
                    channel.write(ByteBuffer.allocate(1));
                } finally {
                    Files.deleteIfExists(file);
                }
            }
            return true;
        }
    }

    /**
     * Whether a process was killed before it could delete the file. A new length tells the file from any other, without
     * opening it again, which would end the lock.
     */
    private static boolean isStillAt(Path file, FileChannel channel) throws IOException {
        channel.write(
                ByteBuffer.allocate(1),
                channel.size() + ThreadLocalRandom.current().nextInt(1, 1 << 16));
        return FileNames.file(file).length() == channel.size();
    }
}
