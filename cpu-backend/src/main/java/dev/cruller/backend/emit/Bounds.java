package dev.cruller.backend.emit;

import dev.cruller.backend.exec.Memory;
import dev.cruller.backend.exec.Site;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.pass.Piece;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Element;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Variable;
import java.lang.classfile.Opcode;
import java.lang.constant.ConstantDescs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks accesses against their objects, and finds where in memory they go. */
final class Bounds {
    private final Emission emission;
    private final FrameAccess frame;
    private final Values values;
    private final Item item;

    Bounds(Emission emission, Values values, Item item) {
        this.emission = emission;
        this.frame = emission.frame;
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
        return emission.kernel.objects().known(pointer(access).operand(0));
    }

    /** The space of the accessed object; generic if that is known only when the code runs. */
    Space space(Instruction access) {
        return known(access) instanceof Variable variable ? variable.space() : Space.GENERIC;
    }

    /** Whether the object itself is kept in cells, and not only a copy of it. */
    boolean livesInCells(Instruction access) {
        return frame.hasCells(number(access)) && !emission.kernel.uses().isTable(number(access));
    }

    /** Whether the object is private, and the lanes' copies of each of its elements lie side by side. */
    boolean isInterleaved(Instruction access) {
        return emission.kernel.uses().column(number(access)) != 0
                || (livesInCells(access)
                        && emission.kernel.objects().get(number(access)).space() == Space.PRIVATE);
    }

    /** How many elements lie from one component of an access to the next. */
    int step(Instruction access) {
        return isInterleaved(access) ? emission.lanes : 1;
    }

    /** The segment to try first. An unknown object gives an empty one if it turns out to be private. */
    Expr segment(Code code, Instruction access, Expr object) {
        return known(access) != null
                ? frame.segment(number(access))
                : code.variable(Exprs.call("direct", FrameAccess.SEGMENT, frame.memory(), object));
    }

    /** Whether some bytes from an offset on lie inside the object. */
    Expr holds(Instruction access, Expr segment, Expr offset, long length) {
        Variable variable = known(access);
        Expr limit;
        if (variable != null
                && (variable.size() > 0 || emission.kernel.objects().parameterOf(variable) < 0)) {
            limit = Exprs.literal(Math.max(variable.size() - length + 1, 0));
        } else {
            Expr room = Exprs.plus(Place.sizeOf(segment), Exprs.literal(1 - length));
            limit = Scalars.compute(Op.MAX_S, Type.I64, Type.I64, List.of(room, Exprs.literal(0L)));
            if (variable != null) {
                limit = frame.invariant("limit" + number(access) + "/" + length, limit);
            }
        }
        return Scalars.compare(Op.LT_U, Type.I64, offset, limit);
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
    Place check(Code code, Instruction access, Instruction piece, Expr object, Expr offset, Expr lane) {
        Detail.Access detail = (Detail.Access) piece.detail();
        Expr segment = segment(code, access, object);
        Place inside = place(code, access, detail.element(), segment, offset, lane);
        if (isProven(access, ((Detail.Access) access.detail()).size())) {
            return inside;
        }
        Expr memory = inside.isInCells() ? inside.memory() : code.variable(segment);
        Local position = code.variable(inside.position());
        Code outside = new Code();
        Expr site = frame.site(Site.of(piece));
        if (inside.isInCells()) {
            outside.set(
                    position,
                    Exprs.perform("refuse", ConstantDescs.CD_int, frame.memory(), site, object, offset, lane));
        } else {
            outside.set(
                    (Local) memory,
                    Exprs.perform("resolve", FrameAccess.SEGMENT, frame.memory(), site, object, offset, lane));
            outside.set(position, Exprs.field(frame.memory(), "position", ConstantDescs.CD_long));
        }
        code.usually(holds(access, segment, offset, detail.size()), new Code(), outside);
        return new Place(detail.element(), memory, position);
    }

    /** Where an offset inside the object goes. */
    Place place(Code code, Instruction access, Element element, Expr segment, Expr offset, Expr lane) {
        Expr position = position(access, element, offset, lane);
        if (!livesInCells(access)) {
            return new Place(element, segment, code.keep(position));
        }
        Expr cell = Exprs.apply(
                Opcode.ISHR, Exprs.toInt(position), Exprs.literal(Integer.numberOfTrailingZeros(element.size())));
        return new Place(element, frame.cells(number(access)), code.variable(cell));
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

    List<Piece> pieces(Instruction access) {
        return values.function.piecesOf(access);
    }
}
