package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.check.MonitorHook;
import dev.cruller.backend.check.SourceCounters;
import dev.cruller.backend.launch.Counts;
import dev.cruller.backend.ssa.Blocks;
import dev.cruller.backend.ssa.Clone;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Counts the runs of each block and the ways of each branch, before optimising can merge or drop them. */
public final class SourceCounts {
    private static final Constant ONE = Constant.i64(1);

    private SourceCounts() {}

    /** The lines and branches of some functions, none of which has run. */
    public static Counts none(List<Function> functions) {
        SourceCounters counters = new SourceCounters();
        for (Function function : functions) {
            if (!function.blocks().isEmpty()) {
                run(Clone.of(function), counters);
            }
        }
        return counters.read(new long[counters.size()]);
    }

    static void run(Function function, SourceCounters counters) {
        Map<Location, Integer> ordinals = new HashMap<>();
        Set<Block> searching = new HashSet<>();
        for (Block block : new Graph(function).order()) {
            if (searching.contains(block)) {
                continue;
            }
            int runs = counters.addRuns();
            boolean isEntry =
                    block.equals(function.entry()) && function.location().isKnown();
            if (isEntry) {
                counters.addFunction(function.name(), function.location(), lastLineOf(function), runs);
            }
            if (addCode(block, runs, counters) || isEntry) {
                Blocks.insert(block, 0, out -> MonitorHook.COUNT.emit(out, Constant.i32(runs), ONE));
            }
            if (block.terminator() instanceof Terminator.Branch branch
                    && branch.location().isKnown()) {
                SourceChoice choice = SourceChoice.startingIn(block);
                int ways = choice.ways().size();
                int ordinal = ordinals.merge(branch.location(), ways, Integer::sum) - ways;
                count(choice, counters.addChoice(branch.location(), ordinal, ways), counters.addRuns());
                searching.addAll(choice.tests());
            }
        }
    }

    private static int lastLineOf(Function function) {
        Location start = function.location();
        return function.blocks().stream()
                .flatMap(block -> Stream.concat(
                        block.instructions().stream().map(Instruction::location),
                        Stream.of(block.terminator().location())))
                .filter(location -> location.file().equals(start.file()) && location.equals(location.withoutCalls()))
                .mapToInt(Location::line)
                .reduce(start.line(), Math::max);
    }

    /** Takes the counter of the first way, and one that nobody reads for the steps of a search. */
    private static void count(SourceChoice choice, int first, int spare) {
        Map<Block, Integer> counters = new HashMap<>();
        choice.ways().forEach(way -> counters.put(way, first + counters.size()));
        for (Block test : choice.tests()) {
            Terminator.Branch branch = (Terminator.Branch) test.terminator();
            Builder out = new Builder(test);
            Value way = out.apply(
                    Op.SELECT,
                    branch.condition(),
                    Constant.i32(counters.getOrDefault(branch.ifTrue().target(), spare)),
                    Constant.i32(counters.getOrDefault(branch.ifFalse().target(), spare)));
            MonitorHook.COUNT.emit(out, way, ONE);
        }
    }

    private static boolean addCode(Block block, int runs, SourceCounters counters) {
        Set<Value> implied = implied(block);
        boolean any = false;
        for (Instruction instruction : block.instructions()) {
            if (instruction.location().isKnown()
                    && instruction.op() != Op.UNSET
                    && !instruction.op().isNote()) {
                counters.addCode(
                        instruction.location(), runs, implied.contains(instruction) ? 0 : operations(instruction));
                any = true;
            }
        }
        // A jump with arguments only joins the arms of an expression.
        Terminator last = block.terminator();
        if (last.location().isKnown()
                && !(last instanceof Terminator.Jump jump
                        && !jump.edge().arguments().isEmpty())) {
            counters.addCode(last.location(), runs, 0);
            any = true;
        }
        return any;
    }

    /** The scaling of indices, which the source does not show. */
    private static Set<Value> implied(Block block) {
        Set<Value> implied = new HashSet<>();
        for (Instruction instruction : block.instructions()) {
            if (instruction.op() == Op.OFFSET) {
                Value index = instruction.operand(1);
                if (index instanceof Instruction scale
                        && scale.op() == Op.MUL
                        && scale.operand(1) instanceof Constant) {
                    implied.add(scale);
                    index = scale.operand(0);
                }
                if (index instanceof Instruction wide && (wide.op() == Op.EXTEND_S || wide.op() == Op.EXTEND_U)) {
                    implied.add(wide);
                }
            }
        }
        return implied;
    }

    private static int operations(Instruction instruction) {
        if (instruction.detail() instanceof Detail.Callee(Function callee)) {
            boolean computes = callee.linkage() == Linkage.BUILT_IN
                    && !callee.parameters().contains(Type.POINTER)
                    && (reaches(callee, Op.BARRIER) || !reaches(callee, Op.RANGE_INFO));
            return computes ? callee.results().size() : 0;
        }
        return instruction.op().isArithmetic() && instruction.op() != Op.SELECT && instruction.op() != Op.BITCAST
                ? 1
                : 0;
    }

    private static boolean reaches(Function builtIn, Op op) {
        for (Block block : builtIn.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.op() == op
                        || (instruction.detail() instanceof Detail.Callee(Function callee) && reaches(callee, op))) {
                    return true;
                }
            }
        }
        return false;
    }
}
