package dev.cruller.spirv.lower;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.spirv.read.SpirvFunction;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.type.CompositeType;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import dev.cruller.spirv.type.SpirvType.Sizeless;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes the kernels of enqueued blocks. The function of a block takes the address of a struct with what it captures. Its kernel takes the
 * members and builds the struct again, so that each captured pointer keeps its object, as it does in OpenCL C.
 */
final class BlockKernels {
    private static final long MOST_CAPTURED_BYTES = 1 << 20;

    /** A block's kernel, and the struct whose members it takes. */
    record Launchable(KernelSignature kernel, CompositeType captures) {
        int localCount() {
            return kernel.parameters().size() - (int) captures.count();
        }

        /** The kernel's first arguments, from the struct. */
        List<Value> captured(BodyBuilder out, TypedValue<PointerTo> struct) {
            List<Value> values = new ArrayList<>();
            for (int i = 0; i < captures.count(); i++) {
                MemoryPlace from = member(out, struct.only(), struct.type().space(), captures, i);
                SpirvType type = captures.member(i);
                if (type instanceof CompositeType) {
                    values.add(out.temporary(type));
                    copy(out, values.getLast(), from.pointer(), type);
                } else {
                    from.read(out, type.runs()).forEach(scalar -> values.add(out.withoutTruth(scalar)));
                }
            }
            return values;
        }
    }

    private final ModuleLowering unit;
    private final boolean uniformGroups;
    private final Map<List<Object>, Launchable> made = new LinkedHashMap<>();

    BlockKernels(ModuleLowering unit, boolean uniformGroups) {
        this.unit = unit;
        this.uniformGroups = uniformGroups;
    }

    /** LLVM's translator lists the function of each block as an entry point, although no host could launch it. */
    static boolean isBlocks(SpirvInstruction entry) {
        return entry.string(2).matches(".*_block_invoke(_\\d+)?_kernel");
    }

    List<KernelSignature> kernels() {
        return made.values().stream().map(Launchable::kernel).toList();
    }

    /** The block that the operands from one on name: its function, the address of its captures, and their size. */
    Launchable of(BodyBuilder out, int first) {
        SpirvFunction function =
                unit.module().function(out.current(), out.current().word(first));
        long size = out.constantInteger(first + 2);
        out.require(
                size >= 0 && size <= MOST_CAPTURED_BYTES,
                "a block may capture " + MOST_CAPTURED_BYTES + " bytes at most");
        CompositeType captures = new MemoryLowering(out)
                                        .typeBehind(out.current().word(first + 1), size)
                                instanceof CompositeType struct
                        && !struct.isArray()
                ? struct
                : CompositeType.struct(
                        "captures",
                        size == 0 ? List.of() : List.of(CompositeType.array(new Numeric(ScalarKind.I8, 1), size)),
                        true);
        int alignment =
                (int) Long.lowestOneBit(out.constantInteger(first + 3) | new Numeric(ScalarKind.I64, 16).size());
        return made.computeIfAbsent(
                List.of(function.id(), captures),
                _ -> new Launchable(kernel(out, function, captures, alignment), captures));
    }

    private KernelSignature kernel(BodyBuilder user, SpirvFunction source, CompositeType captures, int alignment) {
        List<SpirvInstruction> own = source.parameters();
        user.require(
                unit.types().of(source.declaration()) == Sizeless.VOID
                        && !own.isEmpty()
                        && unit.types().of(own.getFirst()) instanceof PointerTo,
                "its function must return void, and take a pointer first");
        KernelDescriptions descriptions = new KernelDescriptions(unit, user);
        List<KernelParameter> parameters = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        for (int i = 0; i < captures.count(); i++) {
            parameters.add(descriptions.captured("member" + i, user.current(), captures.member(i)));
            types.addAll(CallLowering.passed(captures.member(i)));
        }
        for (int i = 1; i < own.size(); i++) {
            user.require(
                    unit.types().of(own.get(i)) instanceof PointerTo pointer && pointer.space() == Space.LOCAL,
                    "the further parameters of its function must point to local memory");
            parameters.add(descriptions.parameter(own.get(i), own.get(i), i));
            types.add(Type.POINTER);
        }
        Function invoked = unit.function(source);
        Function kernel = new Function(invoked.name(), types, List.of(), Linkage.INTERNAL, invoked.location());
        BodyBuilder out = new BodyBuilder(unit, kernel, user.current(), false);
        List<Value> received = new ArrayList<>(kernel.entry().parameters());
        Value struct = out.temporary(captures, Math.max(alignment, captures.alignment()));
        for (int i = 0; i < captures.count(); i++) {
            SpirvType type = captures.member(i);
            MemoryPlace to = member(out, struct, Space.PRIVATE, captures, i);
            List<Value> passed = received.subList(0, CallLowering.passed(type).size());
            if (type instanceof CompositeType) {
                copy(out, to.pointer(), passed.getFirst(), type);
            } else {
                to.write(out, type.runs(), passed);
            }
            passed.clear();
        }
        received.addFirst(struct);
        out.call(invoked, received);
        out.leave(List.of());
        return KernelSignature.ofBlock(kernel, List.copyOf(parameters), uniformGroups);
    }

    /** The struct is packed, so its type promises no alignment. */
    private static MemoryPlace member(BodyBuilder out, Value struct, Space space, CompositeType type, int index) {
        return new MemoryPlace(out.offset(struct, type.offset(index)), space, 1, false);
    }

    private static void copy(BodyBuilder out, Value to, Value from, SpirvType type) {
        out.emit(Op.COPY, Type.VOID, Detail.NONE, to, from, Constant.i64(type.size()));
    }
}
