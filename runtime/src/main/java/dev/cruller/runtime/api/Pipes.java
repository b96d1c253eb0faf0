package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_PIPE_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_NO_ACCESS;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_ALLOCATION_FAILURE;
import static dev.cruller.runtime.Cl.CL_MEM_READ_WRITE;
import static dev.cruller.runtime.Cl.CL_PIPE_MAX_PACKETS;
import static dev.cruller.runtime.Cl.CL_PIPE_PACKET_SIZE;
import static dev.cruller.runtime.Cl.CL_PIPE_PROPERTIES;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClPipe;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.Info;
import dev.cruller.runtime.Limits;

/** The calls about pipes. */
public final class Pipes {
    private static final long FLAGS = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS;

    private Pipes() {}

    public static ClPipe create(ClContext context, long flags, int packetSize, int capacity, long[] properties) {
        context.checkAlive();
        Extensions.require(context, "__opencl_c_pipes");
        Checks.knownFlags(flags, FLAGS, "a pipe's flags");
        Checks.require(properties.length == 0, CL_INVALID_VALUE, "a pipe takes no properties");
        Checks.require(
                packetSize > 0 && packetSize <= Limits.PIPE_PACKET_SIZE,
                CL_INVALID_PIPE_SIZE,
                "a packet must have from 1 to " + Limits.PIPE_PACKET_SIZE + " bytes");
        Checks.require(capacity != 0, CL_INVALID_PIPE_SIZE, "a pipe must have room for a packet");
        Checks.require(
                capacity > 0 && context.platform().profile().allowsObject((long) packetSize * capacity),
                CL_MEM_OBJECT_ALLOCATION_FAILURE,
                "the pipe is larger than a memory object may be");
        return new ClPipe(context, flags == 0 ? FLAGS : flags, properties, packetSize, capacity);
    }

    public static Info info(ClMemory memory, int name) {
        ClPipe pipe = Checks.kind(memory, ClPipe.class, "a pipe");
        return switch (name) {
            case CL_PIPE_PACKET_SIZE -> new Info.Int32(pipe.packetSize());
            case CL_PIPE_MAX_PACKETS -> new Info.Int32(pipe.capacity());
            case CL_PIPE_PROPERTIES -> pipe.properties();
            default -> throw Checks.unknownQuery("a pipe", name);
        };
    }
}
