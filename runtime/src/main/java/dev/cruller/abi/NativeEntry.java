package dev.cruller.abi;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClPlatform;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the ICD library calls, through JNI. An upcall stub would add 30 to 100 ms to start-up, and would kill the process
 * when a host's thread has too little stack or its JVM has ended.
 */
final class NativeEntry {
    private static final EntryPoint[] ENTRY_POINTS = EntryPoint.values();

    private static volatile @Nullable Dispatcher dispatcher;

    private record Table(long address) implements ToLongFunction<EntryPoint> {
        @Override
        @SuppressWarnings("EnumOrdinal") // The table is generated in the order of the enum.
        public long applyAsLong(EntryPoint entry) {
            return HostMemory.readLong(address + (long) Long.BYTES * entry.ordinal());
        }
    }

    private NativeEntry() {}

    /**
     * Called once, before any call.
     *
     * @param table the library's array of all entry points, which starts with the dispatch table
     * @return why there is no platform, or null
     */
    static @Nullable String start(long table) {
        try {
            dispatcher = new Dispatcher(ClPlatform.shared(), table, new Table(table));
            return null;
        } catch (ClException e) {
            return e.getMessage();
        }
    }

    static long call(int entry, long words, int count) {
        return Objects.requireNonNull(dispatcher).call(ENTRY_POINTS[entry], HostMemory.readLongs(words, count));
    }
}
