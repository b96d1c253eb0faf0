package dev.cruller.spirv.lower;

import dev.cruller.ir.Address;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.read.SpirvModule;
import dev.cruller.spirv.type.CompositeType;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import dev.cruller.spirv.type.TypeTable;
import java.util.List;

/** Lowers what computes, casts and compares pointers. */
final class PointerLowering {
    private static final int WORKGROUP_MEMORY = 0x100;
    private static final int CROSS_WORKGROUP_MEMORY = 0x200;

    private final BodyBuilder out;

    PointerLowering(BodyBuilder out) {
        this.out = out;
    }

    List<Value> lower() {
        TypedValue<PointerTo> pointer = out.pointer(0);
        Value start = pointer.only();
        return List.of(
                switch (out.opcode()) {
                    case ACCESS_CHAIN, IN_BOUNDS_ACCESS_CHAIN -> walk(start, out.target(pointer.type()), 1);
                    case PTR_ACCESS_CHAIN, IN_BOUNDS_PTR_ACCESS_CHAIN -> {
                        SpirvType element = out.target(pointer.type());
                        yield walk(step(start, out.integer(1, Type.I64, true), element), element, 2);
                    }
                    case GENERIC_CAST_TO_PTR_EXPLICIT ->
                        narrow(
                                start,
                                TypeTable.space(out.current(), out.current().word(1)));
                    case GENERIC_PTR_MEM_SEMANTICS ->
                        ifIn(start, Space.LOCAL, Constant.i32(WORKGROUP_MEMORY), Constant.i32(CROSS_WORKGROUP_MEMORY));
                    case SIZE_OF ->
                        out.narrow(Constant.i64(out.target(pointer.type()).size()), integerResult());
                    case PTR_EQUAL -> out.apply(Op.EQ, start, out.pointer(1).only());
                    case PTR_NOT_EQUAL -> out.apply(Op.NE, start, out.pointer(1).only());
                    case PTR_DIFF -> difference(pointer);
                    default -> start;
                });
    }

    private ScalarKind integerResult() {
        return out.resultNumber(ScalarKind::isInteger).kind();
    }

    private Value walk(Value start, SpirvType whole, int firstIndex) {
        Value pointer = start;
        SpirvType type = whole;
        for (int i = firstIndex; i < out.current().count(); i++) {
            Value outer = pointer;
            if (type instanceof CompositeType struct && !struct.isArray()) {
                long member = out.constantInteger(i);
                out.require(member >= 0 && member < struct.count(), "type " + struct + " has no member " + member);
                pointer = out.offset(pointer, struct.offset(member));
                type = struct.member(member);
                out.innerBounds().inherit(outer, pointer);
            } else {
                Value index = out.integer(i, Type.I64, true);
                pointer = step(pointer, index, element(type));
                out.innerBounds().inherit(outer, pointer);
                if (out.isUnoptimised() && type instanceof CompositeType array && needsBounds(outer, array, index)) {
                    Detail.Bounds bounds =
                            new Detail.Bounds("", array.count(), array.member(0).size(), endsStruct(i, firstIndex));
                    out.innerBounds().add(pointer, bounds, outer, index);
                }
                type = element(type);
            }
        }
        return pointer;
    }

    private SpirvType element(SpirvType type) {
        return switch (type) {
            case CompositeType array -> array.member(0);
            case Numeric vector when vector.width() > 1 -> vector.component();
            default -> throw out.error("type " + type + " has no members to index");
        };
    }

    /** The bounds of a whole variable are checked anyway, and an array of one is the old way to leave a length open. */
    private static boolean needsBounds(Value start, CompositeType array, Value index) {
        boolean isWhole = start instanceof Address(Variable variable) && variable.size() == array.size();
        boolean isInside = index instanceof Constant known && known.bits() >= 0 && known.bits() < array.count();
        return array.count() > 1 && !isWhole && !isInside;
    }

    /** Whether the array that is being indexed is the last member of a struct, which may head a buffer. */
    private boolean endsStruct(int operand, int firstIndex) {
        SpirvModule module = out.unit().module();
        if (operand == firstIndex
                && module.find(out.current().word(0)) instanceof SpirvInstruction member
                && member.opcode() == Opcode.IN_BOUNDS_PTR_ACCESS_CHAIN
                && member.count() == 3
                && out.value(member.word(0)).type() instanceof PointerTo owner
                && out.target(owner) instanceof CompositeType struct
                && !struct.isArray()) {
            return out.value(member.word(2)).only().equals(Constant.i32((int) struct.count() - 1));
        }
        return false;
    }

    private Value step(Value pointer, Value index, SpirvType element) {
        Value bytes = element.size() == 1 ? index : out.apply(Op.MUL, index, Constant.i64(element.size()));
        return bytes instanceof Constant known
                ? out.offset(pointer, known.bits())
                : out.apply(Op.OFFSET, pointer, bytes);
    }

    /** Another work-item's private address lies in no object of this one, so private is whatever is nothing else. */
    private Value narrow(Value pointer, Space space) {
        Value otherwise = space == Space.PRIVATE ? ifIn(pointer, Space.GENERIC, pointer, Constant.NULL) : Constant.NULL;
        return ifIn(pointer, space, pointer, otherwise);
    }

    @SuppressWarnings("EnumOrdinal") // SPACE_OF is defined by the ordinal.
    private Value ifIn(Value pointer, Space space, Value then, Value otherwise) {
        Value isIn = out.apply(Op.EQ, out.convert(Op.SPACE_OF, Type.I32, pointer), Constant.i32(space.ordinal()));
        return out.apply(Op.SELECT, isIn, then, otherwise);
    }

    private Value difference(TypedValue<PointerTo> pointer) {
        Value bytes = out.apply(
                Op.SUB,
                out.convert(Op.POINTER_TO_INT, Type.I64, pointer.only()),
                out.convert(Op.POINTER_TO_INT, Type.I64, out.pointer(1).only()));
        return out.narrow(
                out.apply(
                        Op.DIV_S, bytes, Constant.i64(out.target(pointer.type()).size())),
                integerResult());
    }
}
