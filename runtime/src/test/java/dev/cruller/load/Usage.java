package dev.cruller.load;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/** What a JVM under load must not keep taking more of, each with the growth that counts as noise. */
enum Usage {
    HEAP_KIB(2048),
    NATIVE_KIB(4096),
    METASPACE_KIB(2048),
    /** The JIT is still compiling the runtime itself during a short run. */
    CODE_CACHE_KIB(16384),
    CLASSES(100),
    THREADS(16);

    final long noise;

    Usage(long noise) {
        this.noise = noise;
    }

    long measure() throws JMException {
        return switch (this) {
            case HEAP_KIB -> kibibytes(pool -> pool.getType() == MemoryType.HEAP);
            case NATIVE_KIB -> allocatedByArenas();
            case METASPACE_KIB -> kibibytes(pool -> pool.getName().equals("Metaspace"));
            case CODE_CACHE_KIB -> kibibytes(pool -> pool.getName().startsWith("Code"));
            case CLASSES -> ManagementFactory.getClassLoadingMXBean().getLoadedClassCount();
            case THREADS -> ManagementFactory.getThreadMXBean().getThreadCount();
        };
    }

    private static long kibibytes(Predicate<MemoryPoolMXBean> chosen) {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(chosen)
                        .mapToLong(pool -> pool.getUsage().getUsed())
                        .sum()
                >> 10;
    }

    /** Native memory tracking files what arenas allocate under "Other". */
    private static long allocatedByArenas() throws JMException {
        String summary = (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "vmNativeMemory",
                        new Object[] {new String[] {"summary"}},
                        new String[] {String[].class.getName()});
        Matcher other =
                Pattern.compile("Other \\(reserved=\\d+KB, committed=(\\d+)KB").matcher(summary);
        if (!other.find()) {
            throw new IllegalStateException("no native memory in: " + summary);
        }
        return Long.parseLong(other.group(1));
    }
}
