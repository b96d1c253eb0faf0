package dev.cruller.backend.emit.memory;

import dev.cruller.backend.emit.value.FrameAccess;
import dev.cruller.backend.emit.value.ScalarArithmetic;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.exec.Segments;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Element;
import dev.cruller.ir.Type;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A run of elements that has been checked against its object.
 *
 * @param memory a segment, an address, or an array of {@link dev.cruller.backend.exec.Cells}
 * @param position of the first element: a long that counts bytes, or an int that counts cells
 */
record CheckedElements(Element element, Expr memory, Expr position) {
    private static final ClassDesc SEGMENTS = Exprs.describe(Segments.class);

    boolean isInCells() {
        return memory.type().isArray();
    }

    private boolean isRaw() {
        return memory.type().isPrimitive();
    }

    CheckedElements movedBy(Expr bytes) {
        return new CheckedElements(element, memory, Exprs.plus(position, bytes));
    }

    /** The type of the bits of an element. */
    Type integer() {
        return element.type().isWide() ? Type.I64 : Type.I32;
    }

    Expr at(int index) {
        return Exprs.plus(position, isInCells() ? Exprs.literal(index) : Exprs.literal((long) index * element.size()));
    }

    Expr get(int index) {
        if (isInCells()) {
            Expr cell = Exprs.element(memory, at(index));
            return element.type().isFloat() ? ScalarArithmetic.bitcast(element.type(), cell) : extend(narrow(cell));
        }
        return extend(
                isRaw()
                        ? RawAccess.read("get" + carrierName(), carrier(), Exprs.plus(memory, at(index)))
                        : invoke("get", carrier(), false, memory, layout(), at(index)));
    }

    /** As {@link #get}, for scalar code on segments. */
    Expr getByCall(int index) {
        return extend(Exprs.callStatic(SEGMENTS, "get" + carrierName(), carrier(), memory, position, skipped(index)));
    }

    Stmt setByCall(int index, Expr value) {
        return new Stmt.Do(Exprs.performStatic(
                SEGMENTS, "set", ConstantDescs.CD_void, memory, position, skipped(index), narrow(value)));
    }

    private Expr skipped(int index) {
        return Exprs.literal(index * element.size());
    }

    Stmt set(int index, Expr value) {
        if (isRaw()) {
            return new Stmt.Do(RawAccess.change(
                    "put" + carrierName(), ConstantDescs.CD_void, Exprs.plus(memory, at(index)), narrow(value)));
        }
        return isInCells()
                ? Exprs.setElement(
                        memory,
                        at(index),
                        element.type().isFloat() ? ScalarArithmetic.bitcast(integer(), value) : value)
                : new Stmt.Do(invoke("set", ConstantDescs.CD_void, true, memory, layout(), at(index), narrow(value)));
    }

    /** One vector of elements from an index on, in lanes of the element's type or of {@link #integer}. */
    Expr load(Vectors vectors, Type type, int index) {
        return isInCells()
                ? fromCells(vectors, type, vectors.fromArray(integer(), memory, at(index)))
                : vectors.load(as(type), memory, at(index));
    }

    Expr fromCells(Vectors vectors, Type type, Expr cells) {
        int spare = Integer.SIZE - Byte.SIZE * element.size();
        return switch (element) {
            case I8, I16 ->
                vectors.binary(
                        LaneOp.ASHR, vectors.binary(LaneOp.LSHL, cells, Exprs.literal(spare)), Exprs.literal(spare));
            case U8, U16 -> vectors.binary(LaneOp.AND, cells, vectors.constant(Constant.i32(-1 >>> spare)));
            default -> vectors.reinterpret(type, cells);
        };
    }

    Stmt store(Vectors vectors, int index, Expr vector) {
        return isInCells()
                ? vectors.intoArray(vectors.reinterpret(integer(), vector), memory, at(index))
                : vectors.store(as(Objects.requireNonNull(vectors.laneType(vector.type()))), memory, at(index), vector);
    }

    private Element as(Type type) {
        return type == element.type() ? element : type.isWide() ? Element.I64 : Element.I32;
    }

    private Expr narrow(Expr value) {
        return element.size() >= Integer.BYTES
                ? value
                : Exprs.convert(element.size() == 1 ? Opcode.I2B : Opcode.I2S, carrier(), value);
    }

    private Expr extend(Expr raw) {
        Expr value = Exprs.as(ScalarArithmetic.classOf(element.type()), raw);
        return switch (element) {
            case U8 -> Exprs.apply(Opcode.IAND, value, Exprs.literal(0xff));
            case U16 -> Exprs.apply(Opcode.IAND, value, Exprs.literal(0xffff));
            default -> value;
        };
    }

    private static Expr invoke(String method, ClassDesc result, boolean hasEffect, Expr... operands) {
        return new Expr.Invoke(
                Opcode.INVOKEINTERFACE, FrameAccess.SEGMENT, method, result, List.of(operands), hasEffect);
    }

    private ClassDesc carrier() {
        return element.size() == 1
                ? ConstantDescs.CD_byte
                : element.size() == 2 ? ConstantDescs.CD_short : ScalarArithmetic.classOf(element.type());
    }

    /** Such as {@code Int}. */
    private String carrierName() {
        String name = carrier().displayName();
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    private Expr layout() {
        ClassDesc owner = Exprs.describe(ValueLayout.class);
        String field = "JAVA_" + carrierName().toUpperCase(Locale.ROOT) + (element.size() == 1 ? "" : "_UNALIGNED");
        return Exprs.staticField(owner, field, owner.nested("Of" + carrierName()));
    }
}
