package dev.cruller.runtime.capture;

import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_WRITE_ONLY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.Checking;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import dev.cruller.runtime.capture.Manifest.Block;
import dev.cruller.runtime.capture.Manifest.Value;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.DeviceBuild;
import dev.cruller.runtime.objects.QueueHandle;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A copy of all the memory that a launch can reach, from before it runs: its arguments, SVM, buffers with device addresses, and the program's variables. */
final class Snapshot {
    private static final long KERNEL_ACCESS = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;

    final List<Block> blocks = new ArrayList<>();
    final List<CaptureFile.Contents> contents = new ArrayList<>();
    final List<Value> arguments = new ArrayList<>();
    final Value.@Nullable OnDeviceQueue defaultQueue;

    private final SegmentAllocator arena;
    private final @Nullable Checking checking;

    Snapshot(Command.KernelLaunch launch, DeviceBuild build, @Nullable Checking checking, SegmentAllocator arena) {
        this.arena = arena;
        this.checking = checking;
        defaultQueue = Value.OnDeviceQueue.of(launch.defaultQueue());
        List<BoundArgument> bindings = launch.arguments();
        List<MemorySegment> pieces = addressable(launch.kernel().context());
        for (int i = 0; i < bindings.size(); i++) {
            Argument argument = bindings.get(i).argument();
            boolean isQueue = launch.variant().signature().parameters().get(i).kind() == KernelParameter.Kind.QUEUE;
            arguments.add(
                    isQueue
                            ? Objects.requireNonNull(Value.OnDeviceQueue.of(QueueHandle.of(argument)))
                            : value(argument, bindings.get(i).memory()));
            if (argument instanceof Argument.Memory pointer && pointer.object().address() != 0) {
                pieces.add(pointer.object());
            } else if (argument instanceof Argument.Image image) {
                pieces.add(image.texels());
            }
        }
        copyMerged(launch, pieces);
        for (Variable variable : Objects.requireNonNull(build.unit()).variables()) {
            MemorySegment bytes = Objects.requireNonNull(build.code()).memoryOf(variable);
            boolean constant = variable.space() == Space.CONSTANT;
            blocks.add(new Block(
                    constant ? Block.Kind.CONSTANT : Block.Kind.VARIABLE,
                    bytes.address(),
                    bytes.byteSize(),
                    variable.name(),
                    Checking.Rights.READ_WRITE));
            contents.add(new CaptureFile.Contents(
                    constant ? bytes : arena.allocate(bytes.byteSize()).copyFrom(bytes), null));
        }
    }

    /** At least as many bytes as a snapshot of a launch takes. */
    static long sizeOf(Command.KernelLaunch launch) {
        long bytes = 0;
        for (MemorySegment shared : addressable(launch.kernel().context())) {
            bytes += shared.byteSize();
        }
        for (BoundArgument argument : launch.arguments()) {
            bytes += argument.argument().memory().byteSize();
        }
        for (Variable variable : Objects.requireNonNull(launch.kernel()
                        .program()
                        .build(launch.variant().device())
                        .unit())
                .variables()) {
            bytes += variable.space() == Space.CONSTANT ? 0 : variable.size();
        }
        return bytes;
    }

    /** The memory whose addresses the host may have stored. */
    private static List<MemorySegment> addressable(ClContext context) {
        List<MemorySegment> pieces = new ArrayList<>(context.svm().allocations());
        pieces.addAll(context.addressed().allocations());
        return pieces;
    }

    private static Value value(Argument argument, @Nullable ClMemory memory) {
        long flags = memory == null ? 0 : memory.flags() & KERNEL_ACCESS;
        return switch (argument) {
            case Argument.Bytes(MemorySegment bytes, var _) ->
                new Value.Plain(HexFormat.of().formatHex(bytes.toArray(JAVA_BYTE)));
            case Argument.Local(long size) -> new Value.Local(size);
            case Argument.Sampler(int bits) -> new Value.Sampler(bits);
            case Argument.Memory(MemorySegment object, long offset) ->
                object.address() == 0
                        ? new Value.Null()
                        : new Value.Pointer(object.address(), object.byteSize(), offset, flags);
            case Argument.Image _ -> {
                ClImage image = (ClImage) Objects.requireNonNull(memory);
                yield new Value.Image(image.bytes().address(), flags, image.format(), image.shape());
            }
        };
    }

    /** Pieces that overlap become one block, so that arguments which were aliases stay so. */
    private void copyMerged(Command.KernelLaunch launch, List<MemorySegment> pieces) {
        ClContext context = launch.kernel().context();
        pieces.sort(Comparator.comparingLong(MemorySegment::address).thenComparingLong(piece -> -piece.byteSize()));
        for (int first = 0, next; first < pieces.size(); first = next) {
            long start = pieces.get(first).address();
            long size = 0;
            for (next = first;
                    next == first || (next < pieces.size() && pieces.get(next).address() < start + size);
                    next++) {
                size = Math.max(
                        size,
                        pieces.get(next).address() - start + pieces.get(next).byteSize());
            }
            MemorySegment copy = arena.allocate(size);
            for (MemorySegment piece : pieces.subList(first, next)) {
                copy.asSlice(piece.address() - start).copyFrom(piece);
            }
            blocks.add(new Block(
                    context.svm().find(start) == null ? Block.Kind.BUFFER : Block.Kind.SVM,
                    start,
                    size,
                    "",
                    launch.rightsIn(pieces.get(first))));
            contents.add(new CaptureFile.Contents(copy, setRuns(pieces.get(first), size)));
        }
    }

    /** Where the runs of set bytes start and end in a block that starts with a piece; null if all are set. */
    private @Nullable List<Long> setRuns(MemorySegment piece, long size) {
        long start = piece.address();
        if (checking == null
                || !(checking.setBytes().find(piece) instanceof ByteFlags flags)
                || flags.all(start, size)) {
            return null;
        }
        List<Long> bounds = new ArrayList<>();
        long end = start + size;
        for (long at = flags.firstRaised(start, size); at >= 0; at = flags.firstRaised(at, end - at)) {
            bounds.add(at - start);
            at = flags.firstLowered(at, end - at);
            bounds.add(at - start);
        }
        return bounds;
    }
}
