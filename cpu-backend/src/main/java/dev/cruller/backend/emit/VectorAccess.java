package dev.cruller.backend.emit;

import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Loads and stores that serve all lanes at once: as whole vectors if the lanes are evenly spaced, or else as a gather or
 * scatter. Tests show that this is right and stays inside the object; if one fails, the access runs lane by lane, where
 * each active lane is checked alone.
 */
final class VectorAccess {
    /**
     * Code that makes an access if its test holds.
     *
     * @param loaded the variables with the parts of each component
     * @param mayFail whether the test also fails in kernels without a fault
     */
    record Way(Expr test, Code body, List<List<Expr>> loaded, boolean mayFail) {}

    private final Emission emission;
    private final Vectors vectors;
    private final Values values;
    private final Bounds bounds;
    private final LaneByLane laneByLane;
    private final LaneSteps steps;
    private final Gathers gathers;
    private final Records records;

    VectorAccess(Emission emission, Values values, Bounds bounds, LaneByLane laneByLane) {
        this.emission = emission;
        this.vectors = emission.vectors;
        this.values = values;
        this.bounds = bounds;
        this.laneByLane = laneByLane;
        steps = new LaneSteps(emission, values);
        gathers = new Gathers(emission, values, bounds, steps);
        records = new Records(emission, values, bounds, laneByLane);
    }

    /** Emits nothing, and says so, if the access can only run lane by lane. */
    boolean tryEmit(Code code, Instruction instruction, @Nullable Mask mask) {
        Spacing spacing = spacing(instruction);
        if (spacing == null && records.serve(instruction)) {
            records.load(code, instruction, mask);
            return true;
        }
        Way way = spacing == null ? gathers.plan(code, instruction, mask) : plan(code, instruction, spacing, mask);
        if (way == null) {
            return false;
        }
        OneItem.orderIfVolatile(code, instruction);
        if (Exprs.isLiteral(way.test(), 1)) {
            way.body().statements().forEach(code::add);
        } else {
            Code single = new Code();
            laneByLane.emit(single, instruction, mask, emission.frame).forEach((index, parts) -> {
                for (int i = 0; i < parts.size(); i++) {
                    single.set((Local) way.loaded().get(index).get(i), parts.get(i));
                }
            });
            if (way.mayFail()) {
                code.either(way.test(), way.body(), single);
            } else {
                code.usually(way.test(), way.body(), single);
            }
        }
        values.results(instruction)
                .forEach((index, result) ->
                        values.defineParts(code, result, way.loaded().get(index)));
        return true;
    }

    private @Nullable Spacing spacing(Instruction instruction) {
        Detail.Access access = (Detail.Access) instruction.detail();
        Instruction pointer = Bounds.pointer(instruction);
        if (values.function.packed().contains(instruction)) {
            return Spacing.PACKED;
        }
        if (bounds.isInterleaved(instruction)) {
            return values.shape(pointer.operand(1)).isUniform() ? Spacing.ADJACENT : null;
        }
        if (bounds.space(instruction) == Space.PRIVATE
                || !values.shape(pointer.operand(0)).isUniform()
                || !(bounds.livesInCells(instruction) || vectors.canMove(access.element()))) {
            return null;
        }
        Spacing spacing = Spacing.of(instruction, values.function);
        boolean leavesGaps =
                spacing != null && instruction.op() == Op.STORE && Math.abs(spacing.stride()) != access.count();
        return leavesGaps && !canSkipElements(instruction) ? null : spacing;
    }

    /** Only this thread can reach private and local memory, so it may write back what it found there. */
    private boolean blends(Instruction instruction) {
        return bounds.space(instruction) == Space.PRIVATE || bounds.space(instruction) == Space.LOCAL;
    }

    private boolean canSkipElements(Instruction store) {
        return blends(store)
                || (vectors.canGather()
                        && ((Detail.Access) store.detail()).element().size() >= Integer.BYTES);
    }

    private Way plan(Code code, Instruction instruction, Spacing spacing, @Nullable Mask mask) {
        Detail.Access access = (Detail.Access) instruction.detail();
        Instruction pointer = Bounds.pointer(instruction);

        Expr start = Exprs.literal(0L);
        Expr test = Exprs.literal(1);
        for (Sum.Term term :
                Sum.of(pointer.operand(1), values.function.divergence()).terms()) {
            Expr first = steps.firstLane(code, term.value());
            if (!spacing.isPacked()) {
                test = Exprs.and(
                        test,
                        steps.stepsBy(
                                code,
                                term,
                                first,
                                Objects.requireNonNull(Spacing.step(term.value(), values.function))));
            }
            start = Exprs.plus(start, term.at(first));
        }
        start = code.keep(start);
        Expr segment = bounds.segment(code, instruction, values.scalar(pointer.operand(0)));
        // An inactive lane may hold any value, and so may a guess that starts from it.
        if (!(spacing.isPacked() || bounds.isProven(instruction, access.size()))
                || (mask != null && spacing.isGuessed())) {
            int lanes = bounds.isInterleaved(instruction) ? 1 : emission.lanes;
            long size = access.element().size();
            Expr lowest = Exprs.plus(start, Exprs.literal(spacing.lowest(lanes) * size));
            test = Exprs.and(
                    test, bounds.holds(instruction, segment, lowest, spacing.span(lanes, access.count()) * size));
        }
        Code body = new Code();
        Place place = bounds.place(body, instruction, access.element(), segment, start, Exprs.literal(0));
        WholeVectors whole = new WholeVectors(
                emission,
                body,
                place,
                spacing,
                access.count(),
                spacing.isPacked() ? emission.lanes : bounds.step(instruction));
        if (instruction.op() == Op.LOAD) {
            return new Way(test, body, whole.load(), spacing.isGuessed());
        }
        List<List<Expr>> components = new ArrayList<>();
        for (Value component : instruction.operands().subList(1, instruction.operandCount())) {
            components.add(values.parts(component));
        }
        boolean skips = canSkipElements(instruction);
        whole.store(components, skips ? mask : null, blends(instruction));
        return new Way(
                mask == null || skips ? test : Exprs.and(test, mask.all()), body, List.of(), spacing.isGuessed());
    }
}
