package dev.cruller.backend.cache;

import dev.cruller.backend.hotspot.Internals;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** Values that outlive the process. A failure of the disk costs only time. Safe for several threads and processes. */
public final class DiskCache {
    private final CacheFolder folder;
    private final String build;

    /**
     * Opens a cache, in a JVM that {@linkplain #isPossible allows one}.
     *
     * @param folder one that exists, that holds nothing else, and that only this user can write to: entries hold code
     * @param build a text that differs between any two builds of Cruller or of the JDK
     */
    public DiskCache(Path folder, long mostBytes, String build) {
        this.folder = new CacheFolder(folder, mostBytes);
        this.build = build;
    }

    public static boolean isPossible() {
        return Internals.areOpen();
    }

    /**
     * Looks for a value.
     *
     * @param key all that the value depends on, but for what {@code suits} tests. It is compared field by field, and its
     *     sets and maps must have the same order in every process.
     */
    public <T> CacheEntry<T> find(List<?> key, Class<T> type, ExternalReferences external, Predicate<T> suits) {
        PendingWrites.flush();
        byte[] name = GraphWriter.value(List.of(build, type, key));
        for (File slot : folder.slotsOf(name)) {
            try {
                if (folder.read(slot, name) instanceof byte[] bytes) {
                    T value = type.cast(GraphReader.read(bytes, CacheFolder.valueStart(name), external));
                    if (suits.test(value)) {
                        folder.noteUse(slot);
                        return new CacheEntry<>(folder, name, external, value, slot);
                    }
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                noteFailure(e);
            }
        }
        return new CacheEntry<>(folder, name, external, null, null);
    }

    static void noteFailure(Throwable failure) {
        System.getLogger("dev.cruller").log(System.Logger.Level.DEBUG, "the cache on disk has lost an entry", failure);
    }
}
