package dev.cruller.runtime.replay;

import static dev.cruller.runtime.Cl.CL_INVALID_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL_ARGS;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_READ_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_FINE_GRAIN_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_WRITE_ONLY;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ImageLayout;
import dev.cruller.runtime.api.Buffers;
import dev.cruller.runtime.api.DeviceQueues;
import dev.cruller.runtime.api.ImageDescription;
import dev.cruller.runtime.api.Images;
import dev.cruller.runtime.api.KernelArguments;
import dev.cruller.runtime.api.Launches;
import dev.cruller.runtime.api.Svm;
import dev.cruller.runtime.capture.CaptureFile;
import dev.cruller.runtime.capture.Manifest;
import dev.cruller.runtime.capture.Manifest.Block;
import dev.cruller.runtime.capture.Manifest.Value;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.LaunchRequest;
import dev.cruller.runtime.command.Reach;
import dev.cruller.runtime.memory.MemoryPool;
import dev.cruller.runtime.objects.Backing;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDeviceQueue;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ClSampler;
import dev.cruller.runtime.objects.DeviceBuild;
import dev.cruller.runtime.objects.ExecInfo;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives a kernel the memory and the arguments of a capture. It goes through the calls that a host would make, so they
 * refuse a capture that makes no sense, or that does not suit a changed kernel.
 */
public final class Replay implements AutoCloseable {
    private static final long[] NO_PROPERTIES = {};

    private final CaptureFile file;
    private final ClKernel kernel;
    private final ClContext context;
    private final Deque<Runnable> releases = new ArrayDeque<>();
    private final TreeMap<Long, Restored> byOldAddress = new TreeMap<>();
    private final Map<Value.OnDeviceQueue, ClDeviceQueue> deviceQueues = new HashMap<>();
    private final Map<String, MemorySegment> memory = new LinkedHashMap<>();

    /** A block in its new place, which is a part of a buffer unless it is a variable. */
    private record Restored(
            Block block, MemorySegment bytes, @Nullable ClBuffer buffer) {}

    public Replay(CaptureFile file, ClKernel kernel) {
        this.file = file;
        this.kernel = kernel;
        this.context = kernel.context();
    }

    /** Restores the memory and the arguments, and gives the launch. */
    public Command.KernelLaunch launch(ClQueue queue) {
        Manifest manifest = file.manifest();
        List<KernelParameter> parameters = kernel.signature().parameters();
        if (parameters.size() != manifest.arguments().size()) {
            throw new ClException(
                    CL_INVALID_KERNEL_ARGS,
                    "kernel " + manifest.kernel() + " has " + parameters.size() + " parameters, and the capture has "
                            + manifest.arguments().size() + " arguments");
        }
        restoreBlocks();
        if (manifest.defaultQueue() instanceof Value.OnDeviceQueue saved) {
            deviceQueues.put(saved, own(DeviceQueues.create(context, queue.device(), saved.size(), true)));
        }
        List<BoundArgument> arguments = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            arguments.add(bind(i, parameters.get(i), manifest.arguments().get(i)));
        }
        NdRange range = manifest.range();
        Command launch = Launches.ndRange(
                queue,
                new LaunchRequest(
                        kernel,
                        arguments,
                        ExecInfo.NONE,
                        range.dimensions(),
                        sizes(range.offset()),
                        sizes(range.global()),
                        sizes(range.local())));
        return ((Command.KernelLaunch) launch).reaching(reach());
    }

    /** Declares the blocks that the kernel was allowed to find by their addresses. */
    private Reach reach() {
        NavigableMap<Long, ClBuffer> declared = new TreeMap<>();
        for (Restored restored : byOldAddress.values()) {
            Block block = restored.block();
            if (restored.buffer() != null && block.rights() != Checking.Rights.NONE) {
                long flags = block.rights() == Checking.Rights.READ_ONLY
                        ? CL_MEM_READ_ONLY
                        : block.rights() == Checking.Rights.WRITE_ONLY ? CL_MEM_WRITE_ONLY : 0;
                declared.put(restored.bytes().address(), part(block.address(), block.size(), flags));
            }
        }
        return new Reach(ExecInfo.NONE, declared);
    }

    /** The bytes of each buffer and image argument by its parameter's name, until this is closed. */
    public Map<String, MemorySegment> memory() {
        return Collections.unmodifiableMap(memory);
    }

    private void restoreBlocks() {
        DeviceBuild build = Objects.requireNonNull(kernel.program().executable());
        Map<String, Deque<Variable>> variables = new HashMap<>();
        for (Variable variable : Objects.requireNonNull(build.unit()).variables()) {
            variables.computeIfAbsent(variable.name(), _ -> new ArrayDeque<>()).add(variable);
        }
        List<@Nullable MemorySegment> places = new ArrayList<>();
        for (Block block : file.manifest().blocks()) {
            Restored restored =
                    switch (block.kind()) {
                        case BUFFER, SVM -> allocate(block);
                        case VARIABLE, CONSTANT ->
                            match(
                                    block,
                                    variables
                                            .getOrDefault(block.name(), new ArrayDeque<>())
                                            .poll(),
                                    build);
                    };
            places.add(restored == null ? null : restored.bytes());
            if (restored != null) {
                byOldAddress.put(block.address(), restored);
            }
        }
        file.load(places, context.observer()::filled);
        for (Restored restored : byOldAddress.values()) {
            if (restored.block().kind() != Block.Kind.CONSTANT) {
                relocate(restored.bytes(), restored.block().address());
            }
        }
    }

    /** The new place is as misaligned as the old one. */
    private Restored allocate(Block block) {
        long lead = block.address() % MemoryPool.ALIGNMENT;
        long size = lead + block.size();
        ClBuffer buffer;
        if (block.kind() == Block.Kind.SVM) {
            // Fine-grain whatever the profile says, since it is filled and read with no map.
            Buffers.checkSize(context, size, CL_INVALID_BUFFER_SIZE);
            MemorySegment shared = context.svm().allocate(size, CL_MEM_SVM_FINE_GRAIN_BUFFER);
            context.observer().allocatedShared(shared, CL_MEM_SVM_FINE_GRAIN_BUFFER);
            releases.push(() -> Svm.free(context, shared.address()));
            buffer = Buffers.create(context, NO_PROPERTIES, CL_MEM_USE_HOST_PTR, size, shared);
        } else {
            buffer = Buffers.create(context, NO_PROPERTIES, CL_MEM_READ_WRITE, size, MemorySegment.NULL);
        }
        return new Restored(block, own(buffer).bytes().asSlice(lead), buffer);
    }

    /** A variable that a changed program has lost or resized is left out. */
    private static @Nullable Restored match(Block block, @Nullable Variable variable, DeviceBuild build) {
        boolean same = variable != null
                && variable.size() == block.size()
                && (variable.space() == Space.CONSTANT) == (block.kind() == Block.Kind.CONSTANT);
        return variable != null && same
                ? new Restored(block, Objects.requireNonNull(build.code()).memoryOf(variable), null)
                : null;
    }

    /** Memory has no types, so every aligned word that holds an address in a block counts as a pointer. */
    private MemorySegment relocate(MemorySegment bytes, long oldAddress) {
        long lowest = byOldAddress.isEmpty() ? Long.MAX_VALUE : byOldAddress.firstKey();
        for (long at = -oldAddress & (Long.BYTES - 1); at + Long.BYTES <= bytes.byteSize(); at += Long.BYTES) {
            long word = bytes.get(JAVA_LONG_UNALIGNED, at);
            if (word >= lowest && find(word, 0) instanceof Restored target) {
                bytes.set(
                        JAVA_LONG_UNALIGNED,
                        at,
                        target.bytes().address() + word - target.block().address());
            }
        }
        return bytes;
    }

    private @Nullable Restored find(long oldAddress, long size) {
        Map.Entry<Long, Restored> below = byOldAddress.floorEntry(oldAddress);
        return below != null && below.getValue().block().holds(oldAddress, size) ? below.getValue() : null;
    }

    private BoundArgument bind(int index, KernelParameter parameter, Value value) {
        return switch (value) {
            case Value.Plain(String hex) ->
                KernelArguments.value(
                        kernel,
                        index,
                        relocate(MemorySegment.ofArray(HexFormat.of().parseHex(hex)), 0));
            case Value.Local(long size) -> KernelArguments.local(kernel, index, size);
            case Value.Sampler(int bits) -> KernelArguments.object(kernel, index, own(ClSampler.ofBits(context, bits)));
            case Value.OnDeviceQueue saved ->
                KernelArguments.object(
                        kernel,
                        index,
                        deviceQueues.computeIfAbsent(
                                saved,
                                _ -> own(DeviceQueues.create(
                                        context, context.devices().getFirst(), saved.size(), false))));
            case Value.Null() -> KernelArguments.object(kernel, index, null);
            // To a kernel a pipe is its bytes.
            case Value.Pointer pipe
            when parameter.kind() == KernelParameter.Kind.PIPE ->
                BoundArgument.of(part(pipe.address(), pipe.size(), pipe.flags()));
            case Value.Pointer pointer -> bind(index, parameter, pointer);
            case Value.Image image -> bind(index, parameter, image(image));
        };
    }

    private BoundArgument bind(int index, KernelParameter parameter, ClMemory object) {
        memory.put(parameter.name(), object.bytes());
        return KernelArguments.object(kernel, index, object);
    }

    private BoundArgument bind(int index, KernelParameter parameter, Value.Pointer pointer) {
        ClBuffer bounds = part(pointer.address(), pointer.size(), pointer.flags());
        if (pointer.offset() < 0 || pointer.offset() > pointer.size()) {
            throw outside();
        }
        // This refuses a parameter that is no pointer.
        KernelArguments.object(kernel, index, bounds);
        memory.put(parameter.name(), bounds.bytes().asSlice(pointer.offset()));
        return BoundArgument.into(bounds, pointer.offset());
    }

    private ClImage image(Value.Image image) {
        ImageLayout shape = image.shape();
        ClBuffer texels = part(image.address(), shape.size(), image.flags());
        boolean ofBuffer = shape.type() == CL_MEM_OBJECT_IMAGE1D_BUFFER;
        ImageDescription description = new ImageDescription(
                shape.type(),
                shape.width(),
                shape.height(),
                shape.depth(),
                shape.layers(),
                shape.rowPitch(),
                shape.slicePitch(),
                0,
                0,
                ofBuffer ? texels : null);
        return own(Images.create(
                context,
                NO_PROPERTIES,
                image.flags() | (ofBuffer ? 0 : CL_MEM_USE_HOST_PTR),
                image.format(),
                description,
                ofBuffer ? MemorySegment.NULL : texels.bytes()));
    }

    /** Unlike a host's sub-buffer it may start anywhere. */
    private ClBuffer part(long oldAddress, long size, long flags) {
        if (!(find(oldAddress, size) instanceof Restored(Block block, MemorySegment bytes, ClBuffer whole))
                || whole == null) {
            throw outside();
        }
        long offset = whole.size() - bytes.byteSize() + oldAddress - block.address();
        return own(new ClBuffer(
                context,
                flags | (whole.flags() & CL_MEM_USE_HOST_PTR),
                NO_PROPERTIES,
                new Backing.Part(whole, offset, size)));
    }

    private ClException outside() {
        return new ClException(
                CL_INVALID_VALUE, "cannot replay " + file.path() + ": an argument lies outside its memory");
    }

    private <T extends ClObject> T own(T object) {
        releases.push(object::release);
        return object;
    }

    private static long[] sizes(Extent extent) {
        return new long[] {extent.x(), extent.y(), extent.z()};
    }

    @Override
    public void close() {
        while (!releases.isEmpty()) {
            releases.pop().run();
        }
    }
}
