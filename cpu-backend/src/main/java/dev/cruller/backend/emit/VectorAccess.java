package dev.cruller.backend.emit;

import dev.cruller.backend.flow.Interval;
import dev.cruller.backend.flow.Shape;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Element;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import dev.cruller.frontend.ir.Variable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Loads and stores whose lanes touch adjacent elements, as whole vectors. Scalar tests show that the lanes are adjacent
 * and all inside the object; if one fails, the access runs lane by lane, where each active lane is checked alone.
 */
final class VectorAccess {
    private final Emission emission;
    private final Vectors vectors;
    private final Values values;
    private final Bounds bounds;
    private final LaneByLane laneByLane;

    VectorAccess(Emission emission, Values values, Bounds bounds, LaneByLane laneByLane) {
        this.emission = emission;
        this.vectors = emission.vectors;
        this.values = values;
        this.bounds = bounds;
        this.laneByLane = laneByLane;
    }

    /** Emits nothing, and says so, if the lanes cannot be adjacent. */
    boolean tryEmit(Code code, Instruction instruction, @Nullable Mask mask) {
        Detail.Access access = (Detail.Access) instruction.detail();
        Instruction pointer = Bounds.pointer(instruction);
        Sum offset = Sum.of(pointer.operand(1), values);
        boolean interleaved = bounds.column(instruction) != 0;
        Variable variable = bounds.known(instruction);
        Space space = variable == null ? Space.GENERIC : variable.space();
        boolean possible = interleaved
                ? values.shape(pointer.operand(1)).isUniform()
                : space != Space.PRIVATE
                        && access.count() == 1
                        && values.shape(pointer.operand(0)).isUniform()
                        && vectors.canMove(access.element())
                        && mayStepBy(offset, access.element().size());
        if (!possible) {
            return false;
        }
        OneItem.orderIfVolatile(code, instruction);
        boolean proven = bounds.isProven(instruction, access.size());
        Expr start = Exprs.literal(0L);
        Expr test = Exprs.literal(1);
        boolean guessed = false;
        for (Sum.Term term : offset.terms()) {
            Shape shape = values.shape(term.value());
            Expr first = shape.isAffine()
                    ? values.scalar(term.value())
                    : code.variable(Vectors.firstLane(values.parts(term.value()).getFirst()));
            if (!shape.isAffine()) {
                guessed = true;
                test = Exprs.and(test, countsUp(code, term.value(), first));
            }
            test = Exprs.and(test, staysUnwrapped(term, first, shape.isAffine() ? shape.stride() : 1));
            start = Exprs.plus(start, term.at(first));
        }
        start = code.keep(start);
        Expr segment = bounds.segment(code, instruction, values.scalar(pointer.operand(0)));
        if (!proven) {
            long length = (long) access.size() * (interleaved ? 1 : emission.lanes);
            test = Exprs.and(test, bounds.holds(instruction, segment, start, length));
        }
        // Only this thread can reach private and local memory, so it may write back what inactive lanes held.
        boolean blends = space == Space.PRIVATE || space == Space.LOCAL;
        if (instruction.op() == Op.STORE && mask != null && !blends) {
            test = Exprs.and(test, mask.all());
        }
        Code whole = new Code();
        Expr position = whole.keep(bounds.position(instruction, start, Exprs.literal(0)));
        Map<Integer, List<Expr>> loaded = move(whole, instruction, segment, position, blends ? mask : null);
        if (Exprs.isLiteral(test, 1)) {
            whole.statements().forEach(code::add);
        } else {
            Code single = new Code();
            laneByLane.emit(single, instruction, mask, emission.frame).forEach((index, parts) -> {
                for (int i = 0; i < parts.size(); i++) {
                    single.set((Local) Objects.requireNonNull(loaded.get(index)).get(i), parts.get(i));
                }
            });
            if (guessed) {
                code.either(test, whole, single);
            } else {
                code.usually(test, whole, single);
            }
        }
        values.results(instruction)
                .forEach(
                        (index, result) -> values.defineParts(code, result, Objects.requireNonNull(loaded.get(index))));
        return true;
    }

    /** One varying 32-bit index may turn out to count up by one, as a clamped or wrapped id mostly does. */
    private boolean mayStepBy(Sum offset, int size) {
        long stride = 0;
        int varying = 0;
        for (Sum.Term term : offset.terms()) {
            Shape shape = values.shape(term.value());
            if (term.widening() != Sum.Widening.NONE && Math.abs(shape.stride()) > 1 << 16) {
                return false;
            }
            varying += shape.isAffine() ? 0 : term.widening() == Sum.Widening.NONE ? 2 : 1;
            stride += term.scale() * (shape.isAffine() ? shape.stride() : 1);
        }
        return varying <= 1 && stride == size;
    }

    private Expr countsUp(Code code, Value index, Expr first) {
        List<Expr> parts = values.parts(index);
        Expr start = code.variable(vectors.broadcast(Type.I32, first));
        return Mask.of(vectors, code, i -> {
                    Expr expected = Vectors.binary("ADD", start, vectors.steps(Type.I32, i, 1));
                    return vectors.compare("EQ", Type.I32, parts.get(i), expected);
                })
                .all();
    }

    /** Widening keeps the lanes evenly spaced only if the 32-bit value does not wrap between the first and the last. */
    private Expr staysUnwrapped(Sum.Term term, Expr first, long stride) {
        int span = (int) stride * (emission.lanes - 1);
        Interval range = Interval.of(term.value(), emission.limits);
        if (term.widening() == Sum.Widening.NONE
                || span == 0
                || range.within(0, Integer.MAX_VALUE - Math.abs(span) - 1L)) {
            return Exprs.literal(1);
        }
        boolean signed = term.widening() == Sum.Widening.SIGNED;
        Op op = signed ? Op.LE_S : Op.LE_U;
        return span > 0
                ? Scalars.compare(op, Type.I32, first, Exprs.literal((signed ? Integer.MAX_VALUE : -1) - span))
                : Scalars.compare(op, Type.I32, Exprs.literal((signed ? Integer.MIN_VALUE : 0) - span), first);
    }

    private Map<Integer, List<Expr>> move(
            Code code, Instruction instruction, Expr segment, Expr start, @Nullable Mask mask) {
        Detail.Access access = (Detail.Access) instruction.detail();
        Element element = access.element();
        Type type = element.type();
        Map<Integer, List<Expr>> loaded = new TreeMap<>();
        for (int index = 0; index < access.count(); index++) {
            long firstLane = (long) index * emission.lanes;
            IntFunction<Expr> position = part ->
                    Exprs.plus(start, Exprs.literal((firstLane + (long) part * vectors.width(type)) * element.size()));
            if (instruction.op() == Op.LOAD) {
                loaded.put(
                        index,
                        Parts.compute(
                                code, vectors.parts(type), i -> vectors.load(element, segment, position.apply(i))));
                continue;
            }
            List<Expr> parts = values.parts(instruction.operand(1 + index));
            for (int i = 0; i < parts.size(); i++) {
                Expr at = position.apply(i);
                Expr vector = mask == null
                        ? parts.get(i)
                        : vectors.blend(type, mask.partFor(type, i), parts.get(i), vectors.load(element, segment, at));
                code.add(vectors.store(element, segment, at, vector));
            }
        }
        return loaded;
    }
}
