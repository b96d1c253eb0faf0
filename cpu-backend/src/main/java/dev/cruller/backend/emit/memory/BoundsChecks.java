package dev.cruller.backend.emit.memory;

import dev.cruller.backend.emit.value.EmitContext;
import dev.cruller.backend.emit.value.EmittedValues;
import dev.cruller.backend.emit.value.FrameAccess;
import dev.cruller.backend.emit.value.ItemPosition;
import dev.cruller.backend.emit.value.ScalarArithmetic;
import dev.cruller.backend.exec.Memory;
import dev.cruller.backend.exec.Site;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.backend.vectorize.MergedAccess;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Variable;
import java.lang.classfile.Opcode;
import java.lang.constant.ConstantDescs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks accesses against their objects, and finds where in memory they go. */
public final class BoundsChecks {
    private final EmitContext context;
    private final FrameAccess frame;
    private final EmittedValues values;
    private final ItemPosition item;

    public BoundsChecks(EmitContext context, EmittedValues values, ItemPosition item) {
        this.context = context;
        this.frame = context.frame();
        this.values = values;
        this.item = item;
    }

    static Instruction pointer(Instruction access) {
        return (Instruction) access.operand(0);
    }

    /** The number of the accessed object; zero, as for a null pointer, if it is known only when the code runs. */
    static int number(Instruction access) {
        return pointer(access).operand(0) instanceof Constant number ? (int) number.bits() : 0;
    }

    @Nullable
    Variable known(Instruction access) {
        return context.kernel().objects().known(pointer(access).operand(0));
    }

    /** The space of the accessed object; generic if that is known only when the code runs. */
    Space space(Instruction access) {
        return known(access) instanceof Variable variable ? variable.space() : Space.GENERIC;
    }

    /** Whether the object itself is kept in cells, and not only a copy of it. */
    boolean livesInCells(Instruction access) {
        return frame.hasCells(number(access)) && !context.kernel().uses().isTable(number(access));
    }

    /** Whether the object is private, and the lanes' copies of each of its elements lie side by side. */
    boolean isInterleaved(Instruction access) {
        return context.kernel().uses().column(number(access)) != 0
                || (livesInCells(access)
                        && context.kernel().objects().get(number(access)).space() == Space.PRIVATE);
    }

    /** How many elements lie from one component of an access to the next. */
    int step(Instruction access) {
        return isInterleaved(access) ? context.lanes() : 1;
    }

    /** As {@link FrameAccess#memoryOf}, also for an object that is known only when the code runs. */
    Expr memoryOf(Code code, Instruction access, Expr object) {
        if (known(access) != null) {
            return frame.memoryOf(number(access));
        }
        return code.variable(
                frame.direct
                        ? frame.ofObject("addresses", object)
                        : Exprs.call("segment", FrameAccess.SEGMENT, frame.memory(), object));
    }

    /** Whether some bytes from an offset on lie inside the object. One that is found only now must be shared. */
    Expr holds(Instruction access, Expr object, Expr offset, long length) {
        return holds(access, object, offset, length, "sharedSizes");
    }

    private Expr holds(Instruction access, Expr object, Expr offset, long length, String sizes) {
        Variable variable = known(access);
        if (variable != null
                && (variable.size() > 0 || context.kernel().objects().parameterOf(variable) < 0)) {
            long limit = Math.max(variable.size() - length + 1, 0);
            return offset instanceof Expr.Literal fixed
                    ? Exprs.literal(Long.compareUnsigned((Long) fixed.value(), limit) < 0 ? 1 : 0)
                    : ScalarArithmetic.compare(Op.LT_U, Type.I64, offset, Exprs.literal(limit));
        }
        Expr room = Exprs.plus(frame.ofObject(sizes, object), Exprs.literal(1 - length));
        Expr limit = length == 1
                ? room
                : ScalarArithmetic.compute(Op.MAX_S, Type.I64, Type.I64, List.of(room, Exprs.literal(0L)));
        Expr biased = Exprs.biased(limit);
        return Exprs.compare(
                Opcode.IFLT,
                Exprs.order(
                        Exprs.biased(offset),
                        variable == null ? biased : frame.invariant("limit" + number(access) + "/" + length, biased)));
    }

    /** Whether the object is known only when the code runs, and each work-item may have its own. */
    private boolean mayBePrivate(Instruction access) {
        return known(access) == null
                && context.kernel()
                        .objects()
                        .mayBePrivate(pointer(access).operand(0), ((Detail.Access) access.detail()).space());
    }

    /** In direct code a proof is not enough, since a mistake in it must not reach outside an object. */
    boolean needsNoCheck(Instruction access, long length) {
        return !frame.direct && isProven(access, length);
    }

    /** Stops direct code if an access that was proven safe is not. Other code leaves that to the JDK. */
    void confirm(Code code, Expr holds) {
        if (frame.direct && !Exprs.isLiteral(holds, 1)) {
            Code outside = new Code();
            outside.add(new Stmt.Throw(Exprs.call("wrongProof", Exprs.describe(RuntimeException.class), frame.frame)));
            code.usually(holds, new Code(), outside);
        }
    }

    /** Whether the offsets that the access can have, in any lane, prove it safe. */
    boolean isProven(Instruction access, long length) {
        Variable variable = known(access);
        return variable != null && values.range(pointer(access).operand(1)).within(0, variable.size() - length);
    }

    /**
     * Checks one work-item's load or store.
     *
     * @param piece the access, or one that was merged into it. That has left the function, so its offset proves nothing.
     */
    CheckedElements check(Code code, Instruction access, Instruction piece, Expr object, Expr offset, Expr lane) {
        Detail.Access detail = (Detail.Access) piece.detail();
        CheckedElements inside = place(code, access, detail.element(), memoryOf(code, access, object), offset, lane);
        if (mayBePrivate(access)) {
            Expr slot = Exprs.toLong(Exprs.plus(item.slot(), lane));
            inside = inside.movedBy(Exprs.apply(Opcode.LMUL, slot, frame.ofObject("strides", object)));
        }
        Expr holds = holds(access, object, offset, detail.size(), mayBePrivate(access) ? "sizes" : "sharedSizes");
        if (Exprs.isLiteral(holds, 1) || isProven(access, ((Detail.Access) access.detail()).size())) {
            confirm(code, holds);
            return inside;
        }

        Code outside = new Code();
        Expr[] place = {frame.memory(), frame.site(Site.of(piece)), object, offset, lane};
        Expr memory = inside.memory();
        Local position;
        if (inside.isInCells()) {
            position = code.variable(inside.position());
            outside.set(position, Exprs.perform("refuse", ConstantDescs.CD_int, place));
        } else if (frame.direct) {
            position = code.variable(Exprs.plus(memory, inside.position()));
            memory = Exprs.literal(0L);
            outside.set(position, Exprs.perform("resolveAddress", ConstantDescs.CD_long, place));
        } else {
            position = code.variable(inside.position());
            memory = code.variable(memory);
            outside.set((Local) memory, Exprs.perform("resolve", FrameAccess.SEGMENT, place));
            outside.set(position, Exprs.field(frame.memory(), "position", ConstantDescs.CD_long));
        }
        code.usually(holds, new Code(), outside);
        return new CheckedElements(detail.element(), memory, position);
    }

    /** Where an offset inside the object goes. */
    CheckedElements place(Code code, Instruction access, Element element, Expr memory, Expr offset, Expr lane) {
        Expr position = position(access, element, offset, lane);
        if (!livesInCells(access)) {
            return new CheckedElements(element, memory, code.keep(position));
        }
        Expr cell = Exprs.apply(
                Opcode.ISHR, Exprs.toInt(position), Exprs.literal(Integer.numberOfTrailingZeros(element.size())));
        return new CheckedElements(element, frame.cells(number(access)), code.variable(cell));
    }

    /** Mirrors how the frame lays out private objects. */
    private Expr position(Instruction access, Element element, Expr offset, Expr lane) {
        Variable variable = known(access);
        if (variable == null || variable.space() != Space.PRIVATE) {
            return offset;
        }
        long stride = Memory.stride(variable);
        Expr first = Exprs.times(Exprs.toLong(item.slot()), stride);
        Expr inLane = Exprs.times(Exprs.toLong(lane), isInterleaved(access) ? element.size() : stride);
        return Exprs.plus(Exprs.plus(first, inLane), Exprs.times(offset, step(access)));
    }

    List<MergedAccess> pieces(Instruction access) {
        return values.function.piecesOf(access);
    }
}
