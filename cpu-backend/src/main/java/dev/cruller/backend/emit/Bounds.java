package dev.cruller.backend.emit;

import dev.cruller.backend.exec.Memory;
import dev.cruller.backend.exec.Site;
import dev.cruller.backend.flow.Interval;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Element;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Variable;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Checks accesses against their objects, and finds where in their segments they go. */
final class Bounds {
    /**
     * A checked access.
     *
     * @param step the distance between consecutive elements
     */
    record Place(Expr segment, Expr position, long step) {
        Expr element(int index) {
            return Exprs.plus(position, Exprs.literal(index * step));
        }
    }

    private final Emission emission;
    private final FrameAccess frame;
    private final Item item;

    Bounds(Emission emission, Item item) {
        this.emission = emission;
        this.frame = emission.frame;
        this.item = item;
    }

    static Instruction pointer(Instruction access) {
        return (Instruction) access.operand(0);
    }

    @Nullable
    Variable known(Instruction access) {
        return emission.kernel.objects().known(pointer(access).operand(0));
    }

    /** The size of the elements, if the access is to a private object whose lanes are interleaved; otherwise zero. */
    int column(Instruction access) {
        return pointer(access).operand(0) instanceof Constant number
                ? emission.kernel.columns().getInt((int) number.bits())
                : 0;
    }

    /** The segment to try first. An unknown object gives an empty one if it turns out to be private. */
    Expr segment(Code code, Instruction access, Expr object) {
        return pointer(access).operand(0) instanceof Constant number
                ? frame.segment((int) number.bits())
                : code.variable(Exprs.call("direct", FrameAccess.SEGMENT, frame.memory(), object));
    }

    /** Whether some bytes from an offset on lie inside the object. */
    Expr holds(Instruction access, Expr segment, Expr offset, long length) {
        Variable variable = known(access);
        Expr limit;
        if (variable != null && emission.kernel.objects().parameterOf(variable) < 0) {
            limit = Exprs.literal(Math.max(variable.size() - length + 1, 0));
        } else {
            Expr size = invoke("byteSize", ConstantDescs.CD_long, false, segment);
            limit = Scalars.compute(
                    Op.MAX_S,
                    Type.I64,
                    Type.I64,
                    List.of(Exprs.plus(size, Exprs.literal(1 - length)), Exprs.literal(0L)));
            if (pointer(access).operand(0) instanceof Constant number) {
                limit = frame.invariant("limit" + number.bits() + "/" + length, limit);
            }
        }
        return Scalars.compare(Op.LT_U, Type.I64, offset, limit);
    }

    /** Whether the offsets that the access can have, in any lane, prove it safe. */
    boolean isProven(Instruction access, long length) {
        Variable variable = known(access);
        return variable != null
                && Interval.of(pointer(access).operand(1), emission.limits).within(0, variable.size() - length);
    }

    /** Checks one work-item's load or store. */
    Place check(Code code, Instruction access, Expr object, Expr offset, Expr lane) {
        Detail.Access detail = (Detail.Access) access.detail();
        Expr segment = segment(code, access, object);
        long step = (long) detail.element().size() * (column(access) == 0 ? 1 : emission.lanes);
        if (isProven(access, detail.size())) {
            return new Place(segment, code.keep(position(access, offset, lane)), step);
        }
        Local chosen = code.variable(segment);
        Local position = code.variable(position(access, offset, lane));
        Code outside = new Code();
        Expr site = frame.site(Site.of(access));
        outside.set(chosen, Exprs.perform("resolve", FrameAccess.SEGMENT, frame.memory(), site, object, offset, lane));
        outside.set(position, Exprs.field(frame.memory(), "position", ConstantDescs.CD_long));
        code.usually(holds(access, segment, offset, detail.size()), new Code(), outside);
        return new Place(chosen, position, step);
    }

    /** Mirrors how the frame lays out private objects. */
    Expr position(Instruction access, Expr offset, Expr lane) {
        Variable variable = known(access);
        if (variable == null || variable.space() != Space.PRIVATE) {
            return offset;
        }
        long stride = Memory.stride(variable);
        int column = column(access);
        Expr first = Exprs.times(Exprs.toLong(item.slot()), stride);
        Expr inLane = Exprs.times(Exprs.toLong(lane), column == 0 ? stride : column);
        return Exprs.plus(Exprs.plus(first, inLane), Exprs.times(offset, column == 0 ? 1 : emission.lanes));
    }

    static Expr get(Element element, Expr segment, Expr position) {
        Expr raw = invoke("get", carrier(element), false, segment, layout(element), position);
        Expr value = Exprs.as(Scalars.classOf(element.type()), raw);
        return switch (element) {
            case U8 -> Exprs.apply(Opcode.IAND, value, Exprs.literal(0xff));
            case U16 -> Exprs.apply(Opcode.IAND, value, Exprs.literal(0xffff));
            default -> value;
        };
    }

    static Stmt set(Element element, Expr segment, Expr position, Expr value) {
        Expr narrowed = element.size() >= Integer.BYTES
                ? value
                : Exprs.convert(element.size() == 1 ? Opcode.I2B : Opcode.I2S, carrier(element), value);
        return new Stmt.Do(invoke("set", ConstantDescs.CD_void, true, segment, layout(element), position, narrowed));
    }

    private static Expr invoke(String method, ClassDesc result, boolean hasEffect, Expr... operands) {
        return new Expr.Invoke(
                Opcode.INVOKEINTERFACE, FrameAccess.SEGMENT, method, result, List.of(operands), hasEffect);
    }

    private static ClassDesc carrier(Element element) {
        return element.size() == 1
                ? ConstantDescs.CD_byte
                : element.size() == 2 ? ConstantDescs.CD_short : Scalars.classOf(element.type());
    }

    private static Expr layout(Element element) {
        String name = carrier(element).displayName();
        String upper = name.toUpperCase(Locale.ROOT);
        ClassDesc owner = Exprs.describe(ValueLayout.class);
        return Exprs.staticField(
                owner,
                "JAVA_" + upper + (element.size() == 1 ? "" : "_UNALIGNED"),
                owner.nested("Of" + upper.charAt(0) + name.substring(1)));
    }
}
