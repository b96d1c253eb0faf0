package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_INVALID_ACCELERATOR_INTEL;
import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_BUFFER_KHR;
import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_QUEUE;
import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE;
import static dev.cruller.runtime.Cl.CL_INVALID_EVENT;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_MUTABLE_COMMAND_KHR;
import static dev.cruller.runtime.Cl.CL_INVALID_PLATFORM;
import static dev.cruller.runtime.Cl.CL_INVALID_PROGRAM;
import static dev.cruller.runtime.Cl.CL_INVALID_SAMPLER;

import dev.cruller.runtime.intel.ClAccelerator;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.ClSampler;
import dev.cruller.runtime.objects.CommandQueueObject;
import dev.cruller.runtime.scheduling.ClCommandBuffer;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClMutableCommand;
import dev.cruller.runtime.scheduling.ClQueue;

/** A C handle type: the class of its objects, and the error for a handle that is not one of them. */
record HandleType<T extends ClObject>(Class<T> type, String name, int invalidCode) {
    static final HandleType<ClPlatform> PLATFORM = new HandleType<>(ClPlatform.class, "platform", CL_INVALID_PLATFORM);
    static final HandleType<ClDevice> DEVICE = new HandleType<>(ClDevice.class, "device", CL_INVALID_DEVICE);
    static final HandleType<ClContext> CONTEXT = new HandleType<>(ClContext.class, "context", CL_INVALID_CONTEXT);
    static final HandleType<ClQueue> QUEUE = new HandleType<>(ClQueue.class, "command queue", CL_INVALID_COMMAND_QUEUE);
    static final HandleType<CommandQueueObject> ANY_QUEUE =
            new HandleType<>(CommandQueueObject.class, "command queue", CL_INVALID_COMMAND_QUEUE);
    static final HandleType<ClMemory> MEMORY = new HandleType<>(ClMemory.class, "memory object", CL_INVALID_MEM_OBJECT);
    static final HandleType<ClSampler> SAMPLER = new HandleType<>(ClSampler.class, "sampler", CL_INVALID_SAMPLER);
    static final HandleType<ClProgram> PROGRAM = new HandleType<>(ClProgram.class, "program", CL_INVALID_PROGRAM);
    static final HandleType<ClKernel> KERNEL = new HandleType<>(ClKernel.class, "kernel", CL_INVALID_KERNEL);
    static final HandleType<ClEvent> EVENT = new HandleType<>(ClEvent.class, "event", CL_INVALID_EVENT);
    static final HandleType<ClCommandBuffer> COMMAND_BUFFER =
            new HandleType<>(ClCommandBuffer.class, "command buffer", CL_INVALID_COMMAND_BUFFER_KHR);
    static final HandleType<ClMutableCommand> MUTABLE_COMMAND =
            new HandleType<>(ClMutableCommand.class, "mutable command", CL_INVALID_MUTABLE_COMMAND_KHR);
    static final HandleType<ClAccelerator> ACCELERATOR =
            new HandleType<>(ClAccelerator.class, "accelerator", CL_INVALID_ACCELERATOR_INTEL);

    /** The same type, in a place where the specification gives another error. */
    HandleType<T> failingWith(int code) {
        return new HandleType<>(type, name, code);
    }
}
