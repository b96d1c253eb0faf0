package dev.cruller.spirv.lower;

import dev.cruller.ir.Address;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import dev.cruller.spirv.read.Decoration;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import dev.cruller.spirv.type.SpirvType.ScalarRun;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers variables, loads, stores and copies. */
final class MemoryLowering {
    private static final int VOLATILE = 1;
    private static final int ALIGNED = 2;
    /** The bits of a memory operand that each bring a word of their own. */
    private static final int WITH_A_WORD = 0x3001a;

    /** A copy of no more than this goes scalar by scalar, so that the back end can keep it in registers. */
    private static final int SMALL_COPY_SCALARS = 64;

    private static final int LONGEST_CAST_CHAIN = 8;

    private final BodyBuilder out;

    MemoryLowering(BodyBuilder out) {
        this.out = out;
    }

    List<Value> lower() {
        switch (out.opcode()) {
            case VARIABLE -> {
                return List.of(variable());
            }
            case LOAD -> {
                return place(0, 1).read(out, out.resultType().runs());
            }
            case STORE -> {
                TypedValue<SpirvType> value = out.operand(1);
                place(0, 2).write(out, value.type().runs(), value.scalars());
            }
            case COPY_MEMORY ->
                copy(Constant.i64(out.target(out.pointer(0).type()).size()), 2);
            case COPY_MEMORY_SIZED -> copy(out.integer(2, Type.I64, false), 3);
            default -> startLife(out.pointer(0).only());
        }
        return List.of();
    }

    private Value variable() {
        SpirvInstruction declaration = out.current();
        if (out.isDecorated(Decoration.BUILT_IN)) {
            return new BuiltInVariables(out).make();
        }
        if (out.unit().moduleValue(declaration.id()) != null) {
            return new Address(out.unit().variables().ofModule(declaration));
        }
        PointerTo pointer = out.unit().variables().typeOf(declaration);
        out.require(pointer.space() == Space.PRIVATE, "a variable in a function must have the storage class Function");
        SpirvType type = out.target(pointer);
        Address variable = new Address(out.unit().variables().ofFunction(declaration, type, out.location()));
        if (declaration.count() > 1) {
            List<Value> initial = out.operand(1, type);
            MemoryPlace.of(variable, Space.PRIVATE, type).write(out, type.runs(), initial);
        } else {
            startLife(variable);
        }
        return variable;
    }

    void startLife(Value pointer) {
        if (pointer instanceof Address(Variable variable) && variable.space() == Space.PRIVATE) {
            out.emit(Op.UNSET, Type.VOID, Detail.NONE, pointer);
        }
    }

    /** A pointer operand, with the memory operands that may follow. */
    private MemoryPlace place(int operand, int maskOperand) {
        TypedValue<PointerTo> pointer = out.pointer(operand);
        SpirvInstruction access = out.current();
        out.innerBounds().beforeAccess(out, pointer.only());
        int mask = maskOperand < access.count() ? access.word(maskOperand) : 0;
        int alignment = (mask & ALIGNED) != 0
                ? access.word(maskOperand + 1)
                : out.target(pointer.type()).alignment();
        boolean isVolatile = (mask & VOLATILE) != 0
                || out.unit().module().decorations().has(access.word(operand), Decoration.VOLATILE);
        return new MemoryPlace(pointer.only(), pointer.type().space(), alignment, isVolatile);
    }

    private void copy(Value size, int maskOperand) {
        SpirvInstruction copy = out.current();
        int second = maskOperand < copy.count()
                ? maskOperand + 1 + Integer.bitCount(copy.word(maskOperand) & WITH_A_WORD)
                : maskOperand;
        MemoryPlace target = place(0, maskOperand);
        MemoryPlace source = place(1, second < copy.count() ? second : maskOperand);
        if (source.pointer() instanceof Address(Variable zeros) && zeros.alignment() < source.alignment()) {
            // A translator copies from an array of bytes to clear memory, and names only the target's alignment.
            source = new MemoryPlace(source.pointer(), source.space(), zeros.alignment(), source.isVolatile());
        }
        SpirvType type = null;
        if (size instanceof Constant known) {
            type = typeBehind(copy.word(0), known.bits());
            type = type != null ? type : typeBehind(copy.word(1), known.bits());
        }
        if (type == null) {
            out.emit(Op.COPY, Type.VOID, Detail.NONE, target.pointer(), source.pointer(), size);
        } else {
            copy(target, source, type);
        }
    }

    /** The type of a size that a pointer had before it was cast for a copy. */
    @Nullable
    SpirvType typeBehind(int pointer, long size) {
        SpirvInstruction step = out.unit().module().find(pointer);
        for (int i = 0; i < LONGEST_CAST_CHAIN && step != null && step.hasType(); i++) {
            if (out.unit().types().of(step) instanceof PointerTo type
                    && out.target(type).size() == size) {
                return out.target(type);
            }
            boolean isCast = step.opcode() == Opcode.BITCAST || step.opcode() == Opcode.PTR_CAST_TO_GENERIC;
            step = isCast ? out.unit().module().find(step.word(0)) : null;
        }
        return null;
    }

    /** Copies every byte, since what is padding in this type may be data in a union that it stands for. */
    void copy(MemoryPlace target, MemoryPlace source, SpirvType type) {
        List<ScalarRun> runs = type.scalarCount() <= SMALL_COPY_SCALARS ? withGaps(type) : List.of();
        // Padding that nothing set must not count as a value that is written out.
        boolean isOwn = target.space() == Space.PRIVATE || target.pointer() instanceof Address;
        if (runs.isEmpty() || (!isOwn && !runs.equals(type.runs()))) {
            out.emit(Op.COPY, Type.VOID, Detail.NONE, target.pointer(), source.pointer(), Constant.i64(type.size()));
        } else {
            target.write(out, runs, source.read(out, runs));
        }
    }

    private static List<ScalarRun> withGaps(SpirvType type) {
        List<ScalarRun> runs = new ArrayList<>();
        long end = 0;
        for (ScalarRun run : type.runs()) {
            fill(runs, end, run.offset());
            runs.add(run);
            end = run.end();
        }
        fill(runs, end, type.size());
        return runs;
    }

    private static void fill(List<ScalarRun> runs, long start, long end) {
        for (long at = start; at < end; at = runs.getLast().end()) {
            long size = Math.min(Long.lowestOneBit(at | Long.BYTES), Long.highestOneBit(end - at));
            ScalarKind kind = size == 8
                    ? ScalarKind.I64
                    : size == 4 ? ScalarKind.I32 : size == 2 ? ScalarKind.I16 : ScalarKind.I8;
            runs.add(new ScalarRun(at, kind, 1));
        }
    }
}
