package dev.cruller.backend.cache;

import java.io.File;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The place of one value in the cache, whether or not the value was there. Safe for several threads. */
public final class CacheEntry<T> {
    private final CacheFolder folder;
    private final byte[] key;
    private final ExternalReferences external;
    private final @Nullable T found;
    private volatile @Nullable File slot;
    private volatile @Nullable Supplier<T> latest;

    CacheEntry(CacheFolder folder, byte[] key, ExternalReferences external, @Nullable T found, @Nullable File slot) {
        this.folder = folder;
        this.key = key;
        this.external = external;
        this.found = found;
        this.slot = slot;
    }

    /** What the cache held. */
    public @Nullable T found() {
        return found;
    }

    /** Soon replaces the value. Another thread asks for it, and nothing that it reaches may change any more. */
    public void save(Supplier<T> value) {
        latest = value;
        PendingWrites.add(this);
    }

    /** Does all that needs no file, and gives the rest. */
    Runnable pack() {
        byte[] bytes = CacheFolder.pack(
                key, GraphWriter.graph(Objects.requireNonNull(latest).get(), external));
        return () -> write(bytes);
    }

    private void write(byte[] bytes) {
        File file = slot instanceof File known ? known : folder.spareSlot(key);
        slot = file;
        try {
            folder.write(file, bytes);
        } catch (IOException | RuntimeException e) {
            DiskCache.noteFailure(e);
        }
    }
}
