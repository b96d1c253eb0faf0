package dev.cruller.runtime.memory;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** How much memory the device offers: half of what the machine or its container has. */
public final class MachineMemory {
    private static final long LEAST = 512L << 20;
    private static final long UNKNOWN_MACHINE = 8L << 30;

    private MachineMemory() {}

    public static long globalSize() {
        return Measured.GLOBAL_SIZE;
    }

    public static long largestAllocation() {
        return globalSize() / 2;
    }

    /** Whether an unsigned size is one that a single object may have. Small sizes do not ask the system. */
    public static boolean allows(long size) {
        return size > 0 && (size <= LEAST / 2 || size <= largestAllocation());
    }

    /** Blocks are up to an eighth larger than the objects in them, which alone count against the global size. */
    static boolean holds(long blockBytes) {
        return blockBytes <= LEAST || blockBytes <= globalSize() + globalSize() / 8;
    }

    private static final class Measured {
        static final long GLOBAL_SIZE = Math.max(LEAST, (machineSize() / 2) & -(4L << 20));

        private static long machineSize() {
            long kibibytes = firstNumber("/proc/meminfo", UNKNOWN_MACHINE >> 10);
            long container = Math.min(
                    firstNumber("/sys/fs/cgroup/memory.max", Long.MAX_VALUE),
                    firstNumber("/sys/fs/cgroup/memory/memory.limit_in_bytes", Long.MAX_VALUE));
            return Math.min(kibibytes << 10, container);
        }

        private static long firstNumber(String file, long otherwise) {
            try (BufferedReader reader = Files.newBufferedReader(Path.of(file))) {
                String line = reader.readLine();
                return line == null ? otherwise : Long.parseLong(line.replaceAll("\\D", ""));
            } catch (IOException | NumberFormatException e) {
                return otherwise;
            }
        }
    }
}
