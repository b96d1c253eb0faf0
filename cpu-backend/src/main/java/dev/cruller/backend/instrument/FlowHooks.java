package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.trace.TracePoint;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Tells a debugger of each access, in built-in functions too, and of the reads that each written value comes from. */
final class FlowHooks extends TraceRewriter {
    private final ObjectTable objects;
    private final FlowRegisters registers;

    /** For each block in which two ways meet, the condition that chose between them. */
    private final Map<Block, Value> conditions = new HashMap<>();

    /** The values that an access, a call or a return depends on. Other parameters of blocks need no register. */
    private final Set<Value> followed = new HashSet<>();

    FlowHooks(
            Function function, CheckPlan plan, List<TracePoint> points, ObjectTable objects, FlowRegisters registers) {
        super(function, plan, points);
        this.objects = objects;
        this.registers = registers;
        Graph graph = new Graph(function);
        for (Block block : graph.order()) {
            if (block != function.entry()
                    && graph.loopHeadedBy(block) == null
                    && graph.dominator(block).terminator() instanceof Terminator.Branch branch) {
                conditions.put(block, branch.condition());
            }
        }
        findFollowed(graph);
    }

    private void findFollowed(Graph graph) {
        Deque<Value> pending = new ArrayDeque<>();
        for (Block block : graph.order()) {
            for (Instruction instruction : block.instructions()) {
                if (!instruction.op().isPure() && !instruction.op().isNote() && instruction.op() != Op.HOOK) {
                    pending.addAll(instruction.operands());
                }
            }
            if (block.terminator() instanceof Terminator.Return exit) {
                pending.addAll(exit.values());
            }
        }
        while (!pending.isEmpty()) {
            if (!(pending.pop() instanceof Definition value) || !followed.add(value)) {
                continue;
            }
            if (value instanceof Instruction instruction) {
                pending.addAll(FlowRegisters.inputs(instruction));
            } else {
                int index = value.block().parameters().indexOf(value);
                graph.incoming(value.block())
                        .forEach(in -> pending.add(in.edge().arguments().get(index)));
                pending.add(conditionOf(value.block()));
            }
        }
    }

    private Value conditionOf(Block join) {
        return conditions.getOrDefault(join, Constant.TRUE);
    }

    @Override
    void rewrite(Instruction instruction) {
        if (instruction.detail() instanceof MirroredRead) {
            replacements.put(instruction, instruction.operand(0));
            return;
        }
        if (instruction.detail() instanceof Detail.Callee(Function callee) && registers.isCallee(callee)) {
            move(callee.entry(), instruction.operands(), _ -> true);
            keep(instruction);
            move(registers.of(instruction), List.of(registers.ofResult(callee)));
            return;
        }
        AccessedBytes read = AccessedBytes.read(instruction, objects);
        AccessedBytes written = AccessedBytes.written(instruction, objects);
        if (read != null) {
            access(new TracePoint.Read(location(), registers.of(instruction), behindAddress(read)), read);
        }
        if (written == null) {
            keep(instruction);
            return;
        }
        List<Integer> value = new ArrayList<>(read == null ? List.of() : List.of(registers.of(instruction)));
        if (instruction.op() != Op.COPY) {
            value.addAll(registers.behind(instruction.operands().subList(1, instruction.operandCount())));
        }
        access(new TracePoint.Writing(), written);
        keep(instruction);
        access(new TracePoint.Wrote(location(), value, behindAddress(written)), written);
    }

    private List<Integer> behindAddress(AccessedBytes bytes) {
        return registers.behind(List.of(bytes.object(), bytes.offset()));
    }

    private void access(TracePoint point, AccessedBytes bytes) {
        trace(point, bytes.object(), bytes.offset(), bytes.size());
    }

    @Override
    void finish(Terminator terminator) {
        switch (terminator) {
            case Terminator.Jump jump -> move(jump.edge().target(), jump.edge().arguments(), followed::contains);
            case Terminator.Branch branch -> {
                moveIf(branch.condition(), branch.ifTrue());
                moveIf(not(branch.condition()), branch.ifFalse());
            }
            case Terminator.Return exit -> move(registers.ofResult(function), registers.behind(exit.values()));
            case Terminator.Trap _ -> trace(new TracePoint.Trap(location()));
        }
    }

    private void moveIf(Value condition, Edge edge) {
        if (edge.target().parameters().stream().anyMatch(followed::contains)) {
            when(condition, () -> move(edge.target(), edge.arguments(), followed::contains));
        }
    }

    private void move(Block target, List<Value> arguments, Predicate<Value> which) {
        List<Integer> targets = new ArrayList<>();
        List<List<Integer>> sources = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            if (which.test(target.parameters().get(i))) {
                targets.add(registers.of(target.parameters().get(i)));
                sources.add(registers.behind(List.of(arguments.get(i), conditionOf(target))));
            }
        }
        if (!targets.isEmpty()) {
            trace(new TracePoint.Move(targets, sources));
        }
    }

    private void move(int target, List<Integer> sources) {
        trace(new TracePoint.Move(List.of(target), List.of(sources)));
    }
}
