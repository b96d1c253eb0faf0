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
import static dev.cruller.runtime.Cl.CL_MEM_DEVICE_ADDRESS_EXT;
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
import static dev.cruller.runtime.Cl.CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;

import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClPipe;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The calls that take any kind of memory object. */
public final class MemoryObjects {
    private MemoryObjects() {}

    public static Info info(ClMemory memory, int name) {
        memory.checkAlive();
        long hostAddress = memory.has(CL_MEM_USE_HOST_PTR) ? memory.hostBytes().address() : 0;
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
            case CL_MEM_DEVICE_ADDRESS_EXT -> DeviceAddresses.info(memory);
            default -> throw Rules.unknownQuery("a memory object", name);
        };
    }

    public static Command unmap(ClQueue queue, ClMemory memory, long address) {
        queue.checkAlive();
        memory.checkAlive();
        Rules.require(!(memory instanceof ClPipe), CL_INVALID_MEM_OBJECT, "a pipe cannot be mapped");
        Rules.sameContext(queue.context(), memory);
        Rules.require(memory.isMappedAt(address), CL_INVALID_VALUE, "the object is not mapped at that address");
        return new Command.Unmap(CL_COMMAND_UNMAP_MEM_OBJECT, memory, address);
    }

    public static Command migrate(ClQueue queue, List<ClMemory> objects, long flags) {
        queue.checkAlive();
        Rules.require(!objects.isEmpty(), CL_INVALID_VALUE, "there are no objects to migrate");
        for (ClMemory memory : objects) {
            memory.checkAlive();
            Rules.sameContext(queue.context(), memory);
        }
        Rules.migrationFlags(flags);
        return new Command.Migrate(
                CL_COMMAND_MIGRATE_MEM_OBJECTS,
                List.copyOf(objects),
                discarded(flags, objects.stream().map(ClMemory::bytes).toList()));
    }

    /** The end of a map command, once its range has been checked. */
    static Command.Map map(int type, ClMemory memory, long flags, Box region) {
        Rules.mapFlags(flags);
        if ((flags & CL_MAP_READ) != 0) {
            Rules.hostMayRead(memory);
        }
        if ((flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) != 0) {
            Rules.hostMayWrite(memory);
        }
        memory.prepareToMap();
        return new Command.Map(
                type,
                memory,
                flags,
                region,
                region.moved(memory.bytes(), memory.hostBytes()).bytes());
    }

    /** What a migration with some flags gives up. */
    static List<MemorySegment> discarded(long flags, List<MemorySegment> moved) {
        return (flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED) == 0 ? List.of() : moved;
    }
}
