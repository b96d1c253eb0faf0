package dev.cruller.backend.hotspot;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** What Cruller's own code needs of the internals. A generated class implements it, since no source may name them. A method that takes no scope is {@code Unsafe}'s of the same name. */
public abstract class RawMemory {
    public static final RawMemory INSTANCE = load();

    /** Where the elements of an array of four-byte numbers start. */
    public static final long NARROW_BASE = INSTANCE.arrayBaseOffset(int[].class);

    /** The same for eight-byte numbers. */
    public static final long WIDE_BASE = INSTANCE.arrayBaseOffset(long[].class);

    protected RawMemory() {}

    private static RawMemory load() {
        try {
            return (RawMemory) Internals.loader()
                    .loadClass(SupportClasses.RAW_MEMORY)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot reach raw memory", e);
        }
    }

    /** Keeps an arena from being closed until {@link #release0}. It fails if the arena is closed already. */
    public abstract void acquire0(MemorySegment.Scope scope);

    public abstract void release0(MemorySegment.Scope scope);

    protected abstract long arrayBaseOffset(Class<?> array);

    protected abstract void copyMemory(
            @Nullable Object source, long sourceOffset, @Nullable Object target, long targetOffset, long bytes);

    public abstract Object allocateInstance(Class<?> type) throws InstantiationException;

    public abstract long objectFieldOffset(Field field);

    public abstract Object staticFieldBase(Field field);

    public abstract long staticFieldOffset(Field field);

    public abstract @Nullable Object getReference(Object object, long offset);

    public abstract void putReference(Object object, long offset, @Nullable Object value);

    public abstract byte getByte(Object object, long offset);

    public abstract void putByte(Object object, long offset, byte value);

    public abstract short getShort(Object object, long offset);

    public abstract void putShort(Object object, long offset, short value);

    public abstract int getInt(Object object, long offset);

    public abstract void putInt(Object object, long offset, int value);

    public abstract long getLong(Object object, long offset);

    public abstract void putLong(Object object, long offset, long value);
}
