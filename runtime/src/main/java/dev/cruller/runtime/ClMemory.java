package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_ALLOCATION_FAILURE;

import dev.cruller.backend.launch.Argument;
import dev.cruller.runtime.memory.Allocation;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A buffer, an image or a pipe. Host and kernels use the same native bytes, so mapping copies nothing. */
public abstract sealed class ClMemory extends ContextObject permits ClBuffer, ClImage, ClPipe {
    private final long flags;
    private final Info properties;
    private final @Nullable ClMemory parent;
    private final long offset;
    private final List<Long> mappings = new ArrayList<>();
    private volatile MemorySegment bytes;
    private @Nullable Allocation allocation;

    ClMemory(ClContext context, long flags, long[] properties, Storage storage) {
        // Allocating comes first: if it fails, nothing has been counted or held.
        Allocation own = storage instanceof Storage.Fresh fresh
                ? allocate(context.platform(), fresh.size(), fresh.zeroed())
                : null;
        super(context);
        this.flags = flags;
        this.properties = Info.sizes(properties);
        this.allocation = own;
        if (storage instanceof Storage.Part part) {
            this.parent = part.parent();
            this.offset = part.offset();
            this.bytes = part.parent().bytes.asSlice(part.offset(), part.size());
            part.parent().hold();
            if (this instanceof ClImage) {
                // The check for unset values does not follow texels.
                context.watcher().exposed(part.parent());
            }
            return;
        }
        this.parent = null;
        this.offset = 0;
        if (own != null) {
            this.bytes = own.bytes();
            context.addresses().addOwn(bytes);
        } else {
            this.bytes = ((Storage.Lent) storage).bytes().asSlice(0);
            context.addresses().addLoan(bytes);
        }
    }

    static Allocation allocate(ClPlatform platform, long size, boolean zeroed) {
        platform.injector().refuseIfDue(Injection.Step.ALLOCATION, CL_MEM_OBJECT_ALLOCATION_FAILURE);
        Allocation allocation = platform.memory().allocate(size, zeroed);
        if (allocation == null) {
            throw new ClException(CL_MEM_OBJECT_ALLOCATION_FAILURE, "there is no room for " + size + " more bytes");
        }
        return allocation;
    }

    @Override
    public final int invalidCode() {
        return CL_INVALID_MEM_OBJECT;
    }

    /** The {@code cl_mem_object_type}. */
    public abstract int type();

    /** What a kernel gets for this object. */
    abstract Argument argument();

    @Override
    final void free() {
        if (parent != null) {
            parent.drop();
        } else {
            freeBytes();
        }
    }

    private synchronized void freeBytes() {
        context().watcher().freeing(bytes);
        if (allocation == null) {
            context().addresses().removeLoan(bytes);
        } else {
            context().addresses().removeOwn(bytes);
            context().platform().memory().free(allocation);
            allocation = null;
        }
    }

    public final MemorySegment bytes() {
        return bytes;
    }

    public final long size() {
        return bytes.byteSize();
    }

    public final long flags() {
        return flags;
    }

    /** Whether any of some flags is set. */
    public final boolean has(long anyFlag) {
        return (flags & anyFlag) != 0;
    }

    public final Info properties() {
        return properties;
    }

    public final @Nullable ClMemory parent() {
        return parent;
    }

    /** The object that owns the bytes. */
    public final ClMemory root() {
        return parent == null ? this : parent.root();
    }

    /** Where the bytes start in the parent's. */
    public final long offset() {
        return offset;
    }

    public final synchronized int mapCount() {
        return mappings.size();
    }

    public final synchronized void addMapping(long address) {
        mappings.add(address);
    }

    public final synchronized boolean isMappedAt(long address) {
        return mappings.contains(address);
    }

    /** Forgets one mapping, and says whether there was one at that address. */
    public final synchronized boolean removeMapping(long address) {
        return mappings.remove(Long.valueOf(address));
    }

    /**
     * Moves the bytes into memory that the host lends. It does nothing and returns false if something may know their
     * address: a mapping, a child, a command or the host.
     */
    public final synchronized boolean moveTo(MemorySegment loan) {
        if (allocation == null || !mappings.isEmpty() || isHeld()) {
            return false;
        }
        MemorySegment moved = loan.asSlice(0, size()).copyFrom(bytes);
        freeBytes();
        bytes = moved;
        context().addresses().addLoan(moved);
        return true;
    }
}
