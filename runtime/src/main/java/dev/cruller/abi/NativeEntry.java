package dev.cruller.abi;

import dev.cruller.abi.call.Dispatcher;
import dev.cruller.abi.host.HostFrames;
import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.host.HugePages;
import dev.cruller.abi.host.MappedPages;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.checking.ProcessEnd;
import dev.cruller.runtime.memory.HostPages;
import dev.cruller.runtime.memory.MemoryPool;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.site.CallSite;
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
    private static volatile boolean joined;
    private static volatile @Nullable HostFrames frames;

    private record Table(long address) implements ToLongFunction<EntryPoint> {
        @Override
        public long applyAsLong(EntryPoint entry) {
            return HostMemory.readLong(address + (long) Long.BYTES * entry.slot());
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
            Dispatcher shared = Dispatcher.shared(new Table(table));
            shared.useDispatchTable(table);
            dispatcher = shared;
            MemoryPool.takeLargeBlocksFrom(new HugePages());
            HostPages.askWith(new MappedPages());
            return null;
        } catch (ClException e) {
            return e.getMessage();
        }
    }

    /**
     * Called in place of {@link #start} in a host's own JVM, where this class may come from another release than the
     * library. So its name and type must never change.
     */
    static @Nullable String join(long table, int fingerprint) {
        if (fingerprint != EntryPoint.fingerprint()) {
            return "the ICD library and the Cruller on this program's class path are of different releases; use one";
        }
        joined = true;
        return start(table);
    }

    /**
     * Says whether checks or reports are on. The library then uses {@link #callFrom}.
     *
     * @param describer the library's function that describes a return address
     */
    static boolean watch(long describer) {
        if (ClPlatform.shared().settings().checks().isIdle()) {
            return false;
        }
        frames = new HostFrames(describer);
        return true;
    }

    /** @param caller the library's record of where the host made the call */
    static long callFrom(int entry, long words, int count, long caller) {
        return ScopedValue.where(
                        CallSite.FOREIGN, Objects.requireNonNull(frames).siteOf(caller))
                .call(() -> call(entry, words, count));
    }

    /** Returns the status that the process should end with, or 0 to leave the host's. */
    static int end() {
        return ProcessEnd.run();
    }

    /** When this throws, the library answers as it does with no JVM. */
    static long call(int entry, long words, int count) {
        Dispatcher calls = Objects.requireNonNull(dispatcher);
        long[] arguments = HostMemory.readLongs(words, count);
        return joined ? calls.callFromJava(ENTRY_POINTS[entry], arguments) : calls.call(ENTRY_POINTS[entry], arguments);
    }
}
