package dev.cruller.runtime.memory;

import com.sun.management.OperatingSystemMXBean;
import dev.cruller.ir.build.AddressLimit;
import java.lang.management.ManagementFactory;

/** How much memory the device offers: half of what the machine or its container has, and less under {@code ulimit -v}. */
public final class MachineMemory {
    private static final long LEAST = 512L << 20;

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

    /** Loaded on demand, since asking takes as long as a small program's whole run. */
    private static final class Measured {
        static final long GLOBAL_SIZE =
                Math.max(LEAST, Math.min(machineSize() / 2, AddressLimit.BYTES / 4) & -(4L << 20));

        private static long machineSize() {
            return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                    .getTotalMemorySize();
        }
    }
}
