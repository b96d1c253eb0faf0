package dev.cruller.backend.emit.memory;

import dev.cruller.backend.emit.value.EmitContext;
import dev.cruller.backend.emit.value.EmittedValues;
import dev.cruller.backend.emit.value.LaneByLane;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.TermSum;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads and stores that serve all lanes at once: as whole vectors if the lanes are evenly spaced, or else as a gather or
 * scatter. Tests show that this is right and stays inside the object; if one fails, the access runs lane by lane, where
 * each active lane is checked alone.
 */
public final class VectorAccess {
    /**
     * Code that makes an access if its test holds.
     *
     * @param loaded the variables with the parts of each component
     * @param mayFail whether the test also fails in kernels without a fault
     */
    record Way(Expr test, Code body, List<List<Expr>> loaded, boolean mayFail) {}

    private final EmitContext context;
    private final Vectors vectors;
    private final EmittedValues values;
    private final BoundsChecks bounds;
    private final ItemAccess item;
    private final LaneByLane laneByLane;
    private final LaneSteps steps;
    private final Gathers gathers;
    private final RecordLoads records;

    public VectorAccess(
            EmitContext context, EmittedValues values, BoundsChecks bounds, ItemAccess item, LaneByLane laneByLane) {
        this.item = item;
        this.context = context;
        this.vectors = context.vectors();
        this.values = values;
        this.bounds = bounds;
        this.laneByLane = laneByLane;
        steps = new LaneSteps(context, values);
        gathers = new Gathers(context, values, bounds, steps);
        records = new RecordLoads(context, values, bounds, laneByLane);
    }

    /** Emits nothing, and says so, if the access can only run lane by lane. */
    public boolean tryEmit(Code code, Instruction instruction, @Nullable Mask mask) {
        Spacing spacing = spacing(instruction);
        if (spacing == null && records.serve(instruction)) {
            records.load(code, instruction, mask);
            return true;
        }
        Way way = spacing == null ? gathers.plan(code, instruction, mask) : plan(code, instruction, spacing, mask);
        if (way == null) {
            return false;
        }
        ItemAccess.orderIfVolatile(code, instruction);
        emit(code, instruction, mask, way, Spacing.ALIKE.equals(spacing));
        values.results(instruction)
                .forEach((index, result) ->
                        values.defineParts(code, result, way.loaded().get(index)));
        return true;
    }

    /** Takes whether to try a gather or scatter if the test of the way fails. */
    private void emit(Code code, Instruction instruction, @Nullable Mask mask, Way way, boolean mayGather) {
        if (Exprs.isLiteral(way.test(), 1)) {
            way.body().statements().forEach(code::add);
            return;
        }
        Code otherwise = new Code();
        BiConsumer<Integer, List<Expr>> keep = (index, parts) -> {
            for (int i = 0; i < parts.size(); i++) {
                otherwise.set((Local) way.loaded().get(index).get(i), parts.get(i));
            }
        };
        if (mayGather && gathers.plan(otherwise, instruction, mask) instanceof Way scattered) {
            emit(otherwise, instruction, mask, scattered, false);
            values.results(instruction)
                    .keySet()
                    .forEach(index -> keep.accept(index, scattered.loaded().get(index)));
        } else {
            laneByLane
                    .emit(otherwise, instruction, mask, context.frame(), item::access)
                    .forEach(keep);
        }
        if (way.mayFail()) {
            code.either(way.test(), way.body(), otherwise);
        } else {
            code.usually(way.test(), way.body(), otherwise);
        }
    }

    private @Nullable Spacing spacing(Instruction instruction) {
        Detail.Access access = (Detail.Access) instruction.detail();
        Instruction pointer = BoundsChecks.pointer(instruction);
        if (values.function.packed().contains(instruction)) {
            return Spacing.PACKED;
        }
        if (bounds.isInterleaved(instruction)) {
            if (values.shape(pointer.operand(1)).isUniform()) {
                return Spacing.ADJACENT;
            }
            return Spacing.mayBeAlike(instruction, values.function) && !ShortArrayAccess.serve(context, instruction)
                    ? Spacing.ALIKE
                    : null;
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
        Instruction pointer = BoundsChecks.pointer(instruction);

        Expr start = Exprs.literal(0L);
        Expr test = Exprs.literal(1);
        for (TermSum.Term term :
                TermSum.of(pointer.operand(1), values.function.divergence()).terms()) {
            Expr first = Spacing.ALIKE.equals(spacing)
                    ? steps.firstActiveLane(code, term.value(), mask)
                    : steps.firstLane(code, term.value());
            if (Spacing.ALIKE.equals(spacing)) {
                test = Exprs.and(test, steps.isEverywhere(code, term.value(), first, mask));
            } else if (!spacing.isPacked()) {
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
        Expr object = values.scalar(pointer.operand(0));
        int lanes = bounds.isInterleaved(instruction) ? 1 : context.lanes();
        long size = access.element().size();
        Expr lowest = Exprs.plus(start, Exprs.literal(spacing.lowest(lanes) * size));
        long span = spacing.isPacked() ? (long) lanes * access.count() : spacing.span(lanes, access.count());
        Expr inside = bounds.holds(instruction, object, lowest, span * size);
        Code body = new Code();
        // An inactive lane may hold any value, and so may a guess that starts from it.
        if (!(spacing.isPacked() || bounds.isProven(instruction, access.size()))
                || (mask != null && spacing.isGuessed())) {
            test = Exprs.and(test, inside);
        } else {
            bounds.confirm(body, inside);
        }

        CheckedElements place = bounds.place(
                body,
                instruction,
                access.element(),
                bounds.memoryOf(body, instruction, object),
                start,
                Exprs.literal(0));
        WholeVectors whole = new WholeVectors(
                context,
                body,
                place,
                spacing,
                access.count(),
                spacing.isPacked() ? context.lanes() : bounds.step(instruction));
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
