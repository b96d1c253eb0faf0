package dev.cruller.abi.host;

import dev.cruller.abi.table.EntryPoint;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * JNI bindings such as JOCL and Aparapi call OpenCL while they hold a Java array in a critical region. Most collectors
 * wait for the region to end before they collect, so Cruller, which allocates in that same JVM, would wait for ever.
 */
public final class CriticalRegions {
    /** These pin the array and go on, or never collect. */
    private static final List<String> SAFE_COLLECTORS = List.of("G1", "Shenandoah", "Epsilon");

    /** These copy arrays. */
    private static final List<String> SAFE_BINDINGS = List.of("org.lwjgl.", "com.sun.jna.", "org.bytedeco.");

    private CriticalRegions() {}

    /**
     * Why the Java code that is making this call must not go on, or null. Only the calls that lead to a device are
     * examined: every binding makes one first, outside any region, and the rest cannot afford a look at the stack.
     */
    public static @Nullable String danger(EntryPoint entry) {
        boolean leadsToDevice = entry == EntryPoint.clIcdGetPlatformIDsKHR
                || entry == EntryPoint.clGetPlatformIDs
                || entry == EntryPoint.clGetDeviceIDs
                || entry == EntryPoint.clCreateContextFromType;
        String binding = leadsToDevice ? StackWalker.getInstance().walk(CriticalRegions::jniCaller) : "";
        if (binding.isEmpty() || SAFE_BINDINGS.stream().anyMatch(binding::startsWith) || hasSafeCollector()) {
            return null;
        }
        return binding + " may call OpenCL inside JNI critical regions, where this JVM's garbage collector would"
                + " deadlock; start Java with -XX:+UseG1GC";
    }

    /** Empty if the call came through {@code java.lang.foreign}, or from a thread that runs no Java code. */
    private static String jniCaller(Stream<StackWalker.StackFrame> frames) {
        return frames.dropWhile(frame -> frame.getClassName().startsWith("dev.cruller.abi."))
                .findFirst()
                .filter(StackWalker.StackFrame::isNativeMethod)
                .map(StackWalker.StackFrame::getClassName)
                .orElse("");
    }

    private static boolean hasSafeCollector() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .map(GarbageCollectorMXBean::getName)
                .anyMatch(name -> SAFE_COLLECTORS.stream().anyMatch(name::startsWith));
    }
}
