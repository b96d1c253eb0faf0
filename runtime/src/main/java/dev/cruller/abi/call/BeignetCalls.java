package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;

import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.intel.Accelerators;
import dev.cruller.runtime.intel.DirectMemory;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClMemory;
import java.lang.foreign.MemorySegment;

/** The vendor functions of Beignet, Intel's first Linux driver, where they mean something on a CPU. */
final class BeignetCalls {
    // cl_import_buffer_info_intel, and cl_import_image_info_intel, which begins like it.
    private static final int IMPORT_FD = 0;
    private static final int IMPORT_SIZE = 4;
    private static final int IMPORT_TYPE = 8;
    private static final int IMPORT_FORMAT = 12;
    private static final int IMPORT_OFFSET = 20;
    private static final int IMPORT_WIDTH = 24;
    private static final int IMPORT_HEIGHT = 28;
    private static final int IMPORT_ROW_PITCH = 32;

    private BeignetCalls() {}

    static void run(Call call) {
        switch (call.entry()) {
            case clCreateAcceleratorINTEL ->
                call.returns(Accelerators.create(call.context(), call.integer(), call.word(), call.host()));
            case clGetAcceleratorInfoINTEL ->
                call.answer(Accelerators.info(call.object(HandleType.ACCELERATOR), call.integer()));
            case clRetainAcceleratorINTEL -> call.object(HandleType.ACCELERATOR).retain();
            case clReleaseAcceleratorINTEL ->
                call.object(HandleType.ACCELERATOR).release();
            case clReportUnfreedIntel ->
                call.returns(call.dispatcher().platform().liveObjects());
            case clMapBufferIntel, clMapBufferGTTIntel ->
                call.returns(DirectMemory.map(call.memory()).address());
            case clUnmapBufferIntel, clUnmapBufferGTTIntel -> DirectMemory.unmap(call.memory());
            case clPinBufferIntel, clUnpinBufferIntel -> DirectMemory.pin(call.memory());
            case clCreateBufferFromFdINTEL, clCreateImageFromFdINTEL -> importFile(call);
            case clGetMemObjectFdIntel -> {
                ClContext context = call.context();
                ClMemory memory = call.memory();
                long target = call.pointer();
                HostMemory.writeInt(target, call.dispatcher().sharedFiles().export(context, memory));
            }
            case clGetGenVersionIntel -> {
                call.device();
                throw new ClException(CL_INVALID_OPERATION, "a CPU has no Intel GPU generation");
            }
            case clCreateProgramWithLLVMIntel -> {
                call.context();
                throw new ClException(CL_INVALID_OPERATION, "Cruller does not read LLVM programs");
            }
            case clCreateBufferFromLibvaIntel, clCreateImageFromLibvaIntel -> {
                call.context();
                throw new ClException(CL_INVALID_OPERATION, "Cruller does not share objects with libva");
            }
            default -> throw call.misrouted();
        }
    }

    private static void importFile(Call call) {
        ClContext context = call.context();
        long info = call.pointer();
        MemorySegment mapping =
                SharedFiles.map(HostMemory.readInt(info + IMPORT_FD), HostMemory.readInt(info + IMPORT_SIZE));
        ClMemory memory;
        try {
            memory = call.entry() == EntryPoint.clCreateBufferFromFdINTEL
                    ? DirectMemory.importBuffer(context, mapping)
                    : DirectMemory.importImage(
                            context,
                            mapping,
                            unsigned(info + IMPORT_OFFSET),
                            HostMemory.readInt(info + IMPORT_TYPE),
                            Structs.imageFormat(info + IMPORT_FORMAT),
                            unsigned(info + IMPORT_WIDTH),
                            unsigned(info + IMPORT_HEIGHT),
                            unsigned(info + IMPORT_ROW_PITCH));
        } catch (ClException e) {
            SharedFiles.unmap(mapping);
            throw e;
        }
        memory.onDestroy(() -> SharedFiles.unmap(mapping));
        call.returns(memory);
    }

    private static long unsigned(long address) {
        return Integer.toUnsignedLong(HostMemory.readInt(address));
    }
}
