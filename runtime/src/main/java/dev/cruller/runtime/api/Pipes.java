package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_PIPE_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_NO_ACCESS;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_ALLOCATION_FAILURE;
import static dev.cruller.runtime.Cl.CL_MEM_READ_WRITE;
import static dev.cruller.runtime.Cl.CL_PIPE_MAX_PACKETS;
import static dev.cruller.runtime.Cl.CL_PIPE_PACKET_SIZE;
import static dev.cruller.runtime.Cl.CL_PIPE_PROPERTIES;

import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClPipe;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.profile.Limit;

/** The calls about pipes. */
public final class Pipes {
    private static final long FLAGS = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS;

    private Pipes() {}

    public static ClPipe create(ClContext context, long flags, int packetSize, int capacity, long[] properties) {
        context.checkAlive();
        context.require("__opencl_c_pipes");
        Rules.knownFlags(flags, FLAGS, "a pipe's flags");
        Rules.require(properties.length == 0, CL_INVALID_VALUE, "a pipe takes no properties");
        long largest = context.platform().profile().get(Limit.PIPE_MAX_PACKET_SIZE);
        Rules.require(
                packetSize > 0 && packetSize <= largest,
                CL_INVALID_PIPE_SIZE,
                "a packet must have from 1 to " + largest + " bytes");
        Rules.require(capacity != 0, CL_INVALID_PIPE_SIZE, "a pipe must have room for a packet");
        Rules.require(
                capacity > 0 && context.platform().profile().allowsObject((long) packetSize * capacity),
                CL_MEM_OBJECT_ALLOCATION_FAILURE,
                "the pipe is larger than a memory object may be");
        return new ClPipe(context, flags == 0 ? FLAGS : flags, properties, packetSize, capacity);
    }

    public static Info info(ClMemory memory, int name) {
        ClPipe pipe = Rules.kind(memory, ClPipe.class, "a pipe");
        return switch (name) {
            case CL_PIPE_PACKET_SIZE -> new Info.Int32(pipe.packetSize());
            case CL_PIPE_MAX_PACKETS -> new Info.Int32(pipe.capacity());
            case CL_PIPE_PROPERTIES -> pipe.properties();
            default -> throw Rules.unknownQuery("a pipe", name);
        };
    }
}
