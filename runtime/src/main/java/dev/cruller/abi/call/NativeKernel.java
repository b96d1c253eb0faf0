package dev.cruller.abi.call;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.cruller.abi.host.Callback;
import dev.cruller.abi.host.HostMemory;
import dev.cruller.runtime.objects.ClMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A host function with its own copy of its arguments, in which buffers' addresses replace their handles. */
final class NativeKernel implements Runnable {
    private static final int ARGUMENT_ALIGNMENT = 128;

    private final long function;
    private final byte[] arguments;
    private final List<ClMemory> buffers = new ArrayList<>();
    private final List<Long> offsets = new ArrayList<>();

    /** Takes the arguments of clEnqueueNativeKernel from {@code user_func} to {@code args_mem_loc}. */
    NativeKernel(Call call) {
        function = call.pointer();
        long block = call.word();
        long size = call.word();
        int count = call.count();
        long handleList = call.word();
        Call.require((block == 0) == (size == 0), "cb_args must be 0 exactly when args is NULL");
        Call.require(block != 0 || count == 0, "num_mem_objects is not 0, but args is NULL");
        Call.require((count == 0) == (handleList == 0), "num_mem_objects must be 0 exactly when mem_list is NULL");
        List<@Nullable ClMemory> objects = new ArrayList<>();
        for (long handle : HostMemory.readLongs(handleList, count)) {
            objects.add(handle == 0 ? null : call.resolve(HandleType.MEMORY, handle));
        }
        long placeList = call.word();
        Call.require((count == 0) == (placeList == 0), "num_mem_objects must be 0 exactly when args_mem_loc is NULL");
        arguments = HostMemory.readBytes(block, size);
        long[] places = HostMemory.readLongs(placeList, count);
        for (int i = 0; i < count; i++) {
            long offset = places[i] - block;
            Call.require(offset >= 0 && offset <= size - Long.BYTES, "an entry of args_mem_loc points outside args");
            Arrays.fill(arguments, (int) offset, (int) offset + Long.BYTES, (byte) 0);
            ClMemory buffer = objects.get(i);
            if (buffer != null) {
                buffers.add(buffer);
                offsets.add(offset);
            }
        }
    }

    List<ClMemory> buffers() {
        return buffers;
    }

    @Override
    public void run() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment block = arena.allocate(arguments.length, ARGUMENT_ALIGNMENT);
            block.copyFrom(MemorySegment.ofArray(arguments));
            for (int i = 0; i < buffers.size(); i++) {
                block.set(
                        JAVA_LONG_UNALIGNED,
                        offsets.get(i),
                        buffers.get(i).bytes().address());
            }
            new Callback(function, arguments.length == 0 ? 0 : block.address()).call();
        }
    }
}
