package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_ALLOCATION_FAILURE;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;

import dev.cruller.backend.launch.Argument;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.memory.Allocation;
import dev.cruller.runtime.memory.DeviceMemory;
import dev.cruller.runtime.memory.MemoryPool;
import dev.cruller.runtime.settings.Injection;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A buffer, an image or a pipe. Host and kernels use the same native bytes, unless the checks keep them apart. */
public abstract sealed class ClMemory extends ContextObject permits ClBuffer, ClImage, ClPipe {
    private final long flags;
    private final Info properties;
    private final @Nullable ClMemory parent;
    private final long offset;
    private final List<Long> mappings = new ArrayList<>();
    private volatile MemorySegment bytes;
    private @Nullable Allocation allocation;

    /** Where the host sees the bytes; null if that is where they are. */
    private volatile @Nullable MemorySegment hostView;

    private @Nullable Allocation viewAllocation;
    private volatile boolean isAddressed;

    ClMemory(ClContext context, long flags, long[] properties, Backing storage) {
        // Allocating comes first: if it fails, nothing has been counted or held.
        Allocation own =
                switch (storage) {
                    case Backing.Fresh fresh -> allocate(context.platform(), fresh.size(), fresh.zeroed());
                    case Backing.Mirrored(MemorySegment host) ->
                        take(context.platform(), lead(host) + host.byteSize(), false);
                    case Backing.Lent _, Backing.Part _ -> null;
                };
        super(context);
        this.flags = flags;
        this.properties = Info.sizes(properties);
        this.allocation = own;
        if (storage instanceof Backing.Part part) {
            this.parent = part.parent();
            this.offset = part.offset();
            this.bytes = part.parent().bytes.asSlice(part.offset(), part.size());
            part.parent().hold();

            return;
        }
        this.parent = null;
        this.offset = 0;
        if (own != null) {
            this.bytes = own.bytes();
            if (storage instanceof Backing.Mirrored(MemorySegment host)) {
                this.bytes = own.bytes().asSlice(lead(host));
                this.hostView = host;
            }
            context.addresses().addOwn(bytes);
        } else {
            this.bytes = ((Backing.Lent) storage).bytes().asSlice(0);
            context.addresses().addLoan(bytes);
        }
    }

    static Allocation allocate(ClPlatform platform, long size, boolean zeroed) {
        platform.injector().refuseIfDue(Injection.Step.ALLOCATION, CL_MEM_OBJECT_ALLOCATION_FAILURE);
        return take(platform, size, zeroed);
    }

    /** Memory that stands for the host's, and that {@link DeviceMemory#freeOnHost} takes back. */
    public static Allocation allocateOnHost(long size) {
        return require(DeviceMemory.allocateOnHost(size), size);
    }

    private static Allocation take(ClPlatform platform, long size, boolean zeroed) {
        return require(platform.memory().allocate(size, zeroed), size);
    }

    /** The device's copy is as misaligned as the host's memory, which other devices would use as it is. */
    private static long lead(MemorySegment host) {
        return host.address() % MemoryPool.ALIGNMENT;
    }

    private static Allocation require(@Nullable Allocation allocation, long size) {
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
    protected final void free() {
        if (parent != null) {
            parent.drop();
        } else {
            freeBytes();
        }
        if (viewAllocation != null) {
            DeviceMemory.freeOnHost(viewAllocation);
        }
    }

    private synchronized void freeBytes() {
        if (isAddressed) {
            context().addressed().remove(this);
        }
        context().observer().freeing(bytes);
        if (allocation == null) {
            context().addresses().removeLoan(bytes);
        } else {
            context().addresses().removeOwn(bytes);
            if (isAddressed) {
                context().platform().memory().freeAndShun(allocation);
            } else {
                context().platform().memory().free(allocation);
            }
            allocation = null;
        }
    }

    /** Lets the host know the address of a buffer, and of its parts, from now on. */
    public final synchronized void fixAddress() {
        if (!isAddressed && this instanceof ClBuffer buffer) {
            isAddressed = true;
            context().addressed().add(buffer);
        }
    }

    public final boolean isAddressed() {
        return root().isAddressed;
    }

    public final MemorySegment bytes() {
        return bytes;
    }

    /** Where the host sees the bytes: in the memory that it lent, or through a map. */
    public final MemorySegment hostBytes() {
        return parent != null
                ? parent.hostBytes().asSlice(offset, size())
                : Objects.requireNonNullElse(hostView, bytes);
    }

    public final boolean hasHostView() {
        return root().hostView != null;
    }

    /** Gives the object a place of its own in the host's memory, if its context keeps that apart from the device's. */
    public final void prepareToMap() {
        if (parent != null) {
            parent.prepareToMap();
            return;
        }
        synchronized (this) {
            if (hostView == null && allocation != null && context().observer().separatesMemory()) {
                viewAllocation = allocateOnHost(size());
                hostView = viewAllocation.bytes();
            }
        }
        context().observer().preparingToMap(this);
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
        if (allocation == null || has(CL_MEM_USE_HOST_PTR) || isAddressed || !mappings.isEmpty() || isHeld()) {
            return false;
        }
        MemorySegment moved = loan.asSlice(0, size()).copyFrom(bytes);
        freeBytes();
        bytes = moved;
        context().addresses().addLoan(moved);
        return true;
    }
}
