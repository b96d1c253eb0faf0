package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_MIGRATE_MEM_OBJECTS;
import static dev.cruller.runtime.Cl.CL_COMMAND_UNMAP_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE_INVALIDATE_REGION;
import static dev.cruller.runtime.Cl.CL_MEM_ASSOCIATED_MEMOBJECT;
import static dev.cruller.runtime.Cl.CL_MEM_CONTEXT;
import static dev.cruller.runtime.Cl.CL_MEM_FLAGS;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_MAP_COUNT;
import static dev.cruller.runtime.Cl.CL_MEM_OFFSET;
import static dev.cruller.runtime.Cl.CL_MEM_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_MEM_REFERENCE_COUNT;
import static dev.cruller.runtime.Cl.CL_MEM_SIZE;
import static dev.cruller.runtime.Cl.CL_MEM_TYPE;
import static dev.cruller.runtime.Cl.CL_MEM_USES_SVM_POINTER;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;

import dev.cruller.runtime.ClBuffer;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClPipe;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.Info;
import dev.cruller.runtime.Transfer;
import dev.cruller.runtime.Work;
import dev.cruller.runtime.memory.Box;
import java.util.List;

/** The calls that take any kind of memory object. */
public final class MemoryObjects {
    private MemoryObjects() {}

    public static Info info(ClMemory memory, int name) {
        memory.checkAlive();
        long hostAddress = memory.has(CL_MEM_USE_HOST_PTR) ? memory.bytes().address() : 0;
        return switch (name) {
            case CL_MEM_TYPE -> new Info.Int32(memory.type());
            case CL_MEM_FLAGS -> new Info.Int64(memory.flags());
            case CL_MEM_SIZE -> new Info.Int64(memory.size());
            case CL_MEM_HOST_PTR -> new Info.Int64(hostAddress);
            case CL_MEM_MAP_COUNT -> new Info.Int32(memory.mapCount());
            case CL_MEM_REFERENCE_COUNT -> new Info.Int32(memory.referenceCount());
            case CL_MEM_CONTEXT -> new Info.Handle(memory.context());
            case CL_MEM_ASSOCIATED_MEMOBJECT -> new Info.Handle(memory.parent());
            case CL_MEM_OFFSET -> new Info.Int64(memory instanceof ClBuffer ? memory.offset() : 0);
            case CL_MEM_USES_SVM_POINTER -> Info.of(memory.context().svm().find(hostAddress) != null);
            case CL_MEM_PROPERTIES -> memory.properties();
            default -> throw Checks.unknownQuery("a memory object", name);
        };
    }

    public static ClEvent unmap(ClQueue queue, ClMemory memory, long address, List<ClEvent> waits) {
        queue.checkAlive();
        memory.checkAlive();
        Checks.require(!(memory instanceof ClPipe), CL_INVALID_MEM_OBJECT, "a pipe cannot be mapped");
        Checks.sameContext(queue.context(), memory);
        Checks.require(memory.isMappedAt(address), CL_INVALID_VALUE, "the object is not mapped at that address");
        ClEvent event = Checks.enqueue(
                queue, CL_COMMAND_UNMAP_MEM_OBJECT, false, List.of(memory), waits, new Transfer.Unmap(memory, address));
        memory.removeMapping(address);
        return event;
    }

    /** All devices share the host's memory, so this only takes its place among the commands. */
    public static ClEvent migrate(ClQueue queue, List<ClMemory> objects, long flags, List<ClEvent> waits) {
        queue.checkAlive();
        Checks.require(!objects.isEmpty(), CL_INVALID_VALUE, "there are no objects to migrate");
        for (ClMemory memory : objects) {
            memory.checkAlive();
            Checks.sameContext(queue.context(), memory);
        }
        Checks.migrationFlags(flags);
        return Checks.enqueue(queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, false, List.copyOf(objects), waits, Work.NOTHING);
    }

    /** The end of a map command, once its range has been checked. */
    static ClEvent map(
            ClQueue queue, int type, ClMemory memory, boolean blocking, long flags, Box region, List<ClEvent> waits) {
        Checks.mapFlags(flags);
        if ((flags & CL_MAP_READ) != 0) {
            Checks.hostMayRead(memory);
        }
        if ((flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) != 0) {
            Checks.hostMayWrite(memory);
        }
        ClEvent event = Checks.enqueue(
                queue, type, blocking, List.of(memory), waits, new Transfer.Map(memory, region, flags != CL_MAP_READ));
        memory.addMapping(region.bytes().address());
        return event;
    }
}
