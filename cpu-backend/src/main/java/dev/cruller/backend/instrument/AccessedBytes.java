package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that an instruction reads or writes through one of its split pointers.
 *
 * @param known the object, if it is always the same one
 * @param space that of the known object, or else the one that the source names
 */
record AccessedBytes(
        Value object, Value offset, Value size, @Nullable Variable known, Space space) {
    /** What a load or an atomic reads, or the source of a copy. */
    static @Nullable AccessedBytes read(Instruction instruction, ObjectTable objects) {
        return switch (instruction.op()) {
            case LOAD -> of(instruction, 0, objects);
            case COPY -> of(instruction, 1, objects);
            case ATOMIC -> kind(instruction) == Detail.Atomic.Kind.STORE ? null : of(instruction, 0, objects);
            default -> null;
        };
    }

    static @Nullable AccessedBytes written(Instruction instruction, ObjectTable objects) {
        return switch (instruction.op()) {
            case STORE, COPY, FILL -> of(instruction, 0, objects);
            case ATOMIC -> kind(instruction) == Detail.Atomic.Kind.LOAD ? null : of(instruction, 0, objects);
            default -> null;
        };
    }

    static Detail.Atomic.Kind kind(Instruction atomic) {
        return ((Detail.Atomic) atomic.detail()).kind();
    }

    private static AccessedBytes of(Instruction instruction, int operand, ObjectTable objects) {
        Instruction pointer = (Instruction) instruction.operand(operand);
        Variable known = objects.known(pointer.operand(0));
        Space named = Space.GENERIC;
        Value size;
        if (instruction.detail() instanceof Detail.Access access) {
            named = access.space();
            size = Constant.i64(access.size());
        } else if (instruction.detail() instanceof Detail.Atomic atomic) {
            named = atomic.space();
            size = Constant.i64(atomic.element().size());
        } else {
            size = instruction.operand(2);
        }
        return new AccessedBytes(
                pointer.operand(0), pointer.operand(1), size, known, known == null ? named : known.space());
    }

    boolean mayBe(Space wanted) {
        return space == wanted || space == Space.GENERIC;
    }

    boolean isLibrarys() {
        return known != null && known.linkage() == Linkage.BUILT_IN;
    }

    /** The offset of one element of a load or store. */
    Value offsetOf(Builder out, Detail.Access access, int element) {
        return element == 0
                ? offset
                : out.apply(
                        Op.ADD,
                        offset,
                        Constant.i64((long) element * access.element().size()));
    }
}
