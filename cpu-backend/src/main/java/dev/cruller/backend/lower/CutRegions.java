package dev.cruller.backend.lower;

import dev.cruller.backend.analysis.Divergence;
import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.Loop;
import dev.cruller.backend.analysis.LoopExits;
import dev.cruller.backend.analysis.Nest;
import dev.cruller.backend.analysis.Nesting;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.ssa.Blocks;
import dev.cruller.backend.ssa.Canonicalize;
import dev.cruller.backend.ssa.Clone;
import dev.cruller.backend.ssa.MakeReducible;
import dev.cruller.backend.ssa.Replacements;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Cuts a kernel into {@link Regions}. A loop that waits for another work-item gets a barrier that only yields. */
public final class CutRegions {
    private final Function kernel;
    private final List<Instruction> barriers = new ArrayList<>();
    private final List<Block> resumes = new ArrayList<>();

    private CutRegions(Function kernel) {
        this.kernel = kernel;
    }

    public static Regions run(Function kernel, ObjectTable objects) {
        return new CutRegions(kernel).cut(objects);
    }

    private Regions cut(ObjectTable objects) {
        Graph graph = Canonicalize.run(kernel);
        boolean scheduled = addYields(graph);
        isolateBarriers(graph);
        List<Detail.Barrier> waits = new ArrayList<>(List.of(Detail.Barrier.WORK_GROUP));
        if (barriers.isEmpty()) {
            return new Regions(List.of(kernel), waits, barriers, false);
        }
        graph = new Graph(kernel);
        Nest nest = Nesting.of(graph);
        Divergence divergence = new Divergence(kernel, nest, List.of(), Divergence.Across.GROUP, objects);
        scheduled |= hasDivergentBarrier(nest, divergence, false);
        BarrierCrossings.carry(graph, resumes, scheduled ? _ -> false : divergence::isUniform);
        Replacements results = new Replacements(kernel);
        for (Instruction barrier : barriers) {
            Block resume = resumes.get(waits.size() - 1);
            results.put(barrier, Blocks.insert(resume, 0, scheduled ? CutRegions::active : CutRegions::wholeSubGroup));
            waits.add((Detail.Barrier) barrier.detail());
        }
        results.applyTo(graph.order());
        return new Regions(extract(graph, scheduled), waits, barriers, scheduled);
    }

    private static boolean addYields(Graph graph) {
        boolean added = false;
        for (Loop loop : graph.loops()) {
            if (LoopExits.waits(graph, loop)) {
                Location location = loop.latch().terminator().location();
                loop.latch().append(Op.BARRIER, Type.I64, Detail.Barrier.YIELD, location, Constant.i32(0));
                added = true;
            }
        }
        return added;
    }

    /** Makes each barrier the start of a block, where work-items resume. */
    private void isolateBarriers(Graph graph) {
        for (Block block : graph.order()) {
            int first = barriers.size();
            // From the end, so that each instruction moves once.
            for (int i = block.instructions().size() - 1; i >= 0; i--) {
                if (block.instructions().get(i).op() == Op.BARRIER) {
                    barriers.add(block.instructions().get(i));
                    resumes.add(Blocks.splitBefore(block, i));
                }
            }
            Collections.reverse(barriers.subList(first, barriers.size()));
            Collections.reverse(resumes.subList(first, resumes.size()));
        }
    }

    private static boolean hasDivergentBarrier(Nest nest, Divergence divergence, boolean apart) {
        return switch (nest) {
            case Nest.Straight straight ->
                (apart && startsWithBarrier(straight.block()))
                        || hasDivergentBarrier(straight.next(), divergence, apart);
            case Nest.Enter enter -> hasDivergentBarrier(enter.next(), divergence, apart);
            case Nest.If choice -> {
                boolean varies = !divergence.isUniform(choice.condition());
                yield hasDivergentBarrier(
                                choice.ifTrue(),
                                divergence,
                                apart || (varies && !divergence.isDeadEnd(choice.ifFalse())))
                        || hasDivergentBarrier(
                                choice.ifFalse(),
                                divergence,
                                apart || (varies && !divergence.isDeadEnd(choice.ifTrue())));
            }
            case Nest.Scope scope ->
                hasDivergentBarrier(scope.inner(), divergence, apart)
                        || hasDivergentBarrier(scope.after(), divergence, apart || divergence.isPartial(scope));
            case Nest.Cycle cycle -> hasDivergentBarrier(cycle.body(), divergence, apart || divergence.isMasked(cycle));
            case Nest.Goto _, Nest.End _ -> false;
        };
    }

    private static boolean startsWithBarrier(Block block) {
        return !block.instructions().isEmpty()
                && block.instructions().getFirst().op() == Op.BARRIER;
    }

    private static Value active(Builder out) {
        return out.emit(Op.RESTORE, Type.I64, Regions.ACTIVE);
    }

    private static Value wholeSubGroup(Builder out) {
        Value linear = Constant.i64(0);
        Value count = Constant.i64(1);
        for (int dimension = 2; dimension >= 0; dimension--) {
            Value size = out.range(Detail.Range.Property.LOCAL_SIZE, dimension);
            Value id = out.range(Detail.Range.Property.LOCAL_ID, dimension);
            linear = out.apply(Op.ADD, out.apply(Op.MUL, linear, size), id);
            count = out.apply(Op.MUL, count, size);
        }
        Value width = out.range(Detail.Range.Property.MAX_SUB_GROUP_SIZE, 0);
        Value first = out.apply(Op.SUB, linear, out.apply(Op.REM_U, linear, width));
        Value members = out.apply(Op.MIN_S, width, out.apply(Op.SUB, count, first));
        return out.apply(Op.SHR_U, Constant.i64(-1), out.apply(Op.SUB, Constant.i64(64), members));
    }

    private List<Function> extract(Graph graph, boolean scheduled) {
        for (Block block : graph.order()) {
            if (block.terminator() instanceof Terminator.Return) {
                leaveFor(block, Regions.DONE, scheduled);
            }
        }
        for (int i = 0; i < resumes.size(); i++) {
            leaveFor(graph.incoming(resumes.get(i)).getFirst().source(), scheduled ? ~(i + 1) : i + 1, scheduled);
        }
        List<Block> starts = new ArrayList<>();
        for (int i = 0; i <= resumes.size(); i++) {
            Block start = i == 0 ? kernel.entry() : resumes.get(i - 1);
            starts.add(scheduled ? guard(start, i) : start);
        }
        Clone clone = new Clone(kernel);
        List<Function> regions = new ArrayList<>();
        for (Block start : starts) {
            Function empty = new Function(
                    kernel.name() + "." + regions.size(), List.of(), List.of(), Linkage.INTERNAL, kernel.location());
            regions.add(MakeReducible.run(clone.from(start, empty)));
        }
        return regions;
    }

    private static void leaveFor(Block block, int next, boolean scheduled) {
        Builder out = new Builder(block);
        out.emit(Op.SAVE, Type.VOID, scheduled ? Regions.STATE : Regions.NEXT, Constant.i32(next));
        out.leave(List.of());
    }

    private Block guard(Block start, int region) {
        Block guard = kernel.addBlock();
        Block skip = kernel.addBlock();
        Builder out = new Builder(guard);
        out.branch(out.apply(Op.EQ, out.emit(Op.RESTORE, Type.I32, Regions.STATE), Constant.i32(region)), start, skip);
        new Builder(skip).leave(List.of());
        return guard;
    }
}
