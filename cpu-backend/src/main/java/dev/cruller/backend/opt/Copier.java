package dev.cruller.backend.opt;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.Loop;
import dev.cruller.backend.ssa.Canonicalize;
import dev.cruller.backend.ssa.Cleanup;
import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Demangler;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies a canonical function through a {@link FoldingBuilder}. Branches on constants disappear with their dead arms, and on
 * the way it inlines the calls and unrolls the loops that it is told to.
 */
public final class Copier {
    /** A finished block that still needs its jump, and the arguments for it. */
    private record Arrival(Block from, List<Value> arguments, Location location) {}

    private final Graph graph;
    private final FoldingBuilder out;
    private final @Nullable Inlining inlining;
    private final Location call;
    private final Location.@Nullable Call frame;
    private final @Nullable Value[] values;
    private final Map<Value, List<Value>> inlinedTuples = new HashMap<>();
    private final Map<Variable, Address> privates = new HashMap<>();
    private final Map<Block, List<Arrival>> arrivals = new HashMap<>();
    private final List<Arrival> returns = new ArrayList<>();

    private Copier(Graph graph, FoldingBuilder out, @Nullable Inlining inlining, Location call) {
        this.graph = graph;
        this.out = out;
        this.inlining = inlining;
        this.call = call;
        Function source = graph.order().getFirst().function();
        // No source calls the kernel, whose wrapper stands at the kernel's own location.
        boolean isCalled = call.isKnown() && source.location().isKnown() && !call.equals(source.location());
        this.frame = isCalled ? new Location.Call(Demangler.demangle(source.name()), call) : null;
        this.values = new Value[source.valueCount()];
    }

    /** A copy with the chosen calls inlined. */
    public static Function inline(Graph canonical, Inlining inlining, Assumptions fixed) {
        return copy(canonical, inlining, fixed);
    }

    /** A copy with short loops unrolled. It uses up the original. */
    public static Function fold(Function function, Assumptions fixed) {
        return copy(Canonicalize.run(function), null, fixed);
    }

    private static Function copy(Graph graph, @Nullable Inlining inlining, Assumptions fixed) {
        Function source = graph.order().getFirst().function();
        Function copy =
                new Function(source.name(), source.parameters(), source.results(), Linkage.INTERNAL, source.location());
        FoldingBuilder out = new FoldingBuilder(copy.addBlock(), fixed, inlining == null || inlining.optimises());
        out.leave(new Copier(graph, out, inlining, Location.NONE)
                .body(List.copyOf(copy.entry().parameters())));
        return Cleanup.run(copy);
    }

    /** Emits the function where the builder stands, and gives its results. */
    private List<Value> body(List<Value> arguments) {
        Function source = graph.order().getFirst().function();
        arriveAt(source.entry(), arguments);
        copyAll(graph.order(), null);
        if (!returns.isEmpty()) {
            return merge(returns);
        }
        out.moveTo(out.newBlock());
        List<Value> results = new ArrayList<>();
        for (Type type : source.results()) {
            results.add(new Undefined(type));
        }
        return results;
    }

    private void copyAll(List<Block> blocks, @Nullable Loop within) {
        for (Block block : blocks) {
            Loop loop = graph.loopOf(block);
            if (loop != within && (loop == null || loop.header() != block || loop.parent() != within)) {
                continue;
            }
            List<Arrival> incoming = arrivals.remove(block);
            if (incoming != null && loop != null && loop != within) {
                copyLoop(loop, merge(incoming));
            } else if (incoming != null) {
                copyBlock(block, merge(incoming));
            }
        }
    }

    private void copyLoop(Loop loop, List<Value> initial) {
        List<Value> arguments = initial;
        int peeled = inlining == null
                ? Unrolling.iterations(graph, loop, initial, this::value, out.fixed.isSpecialised())
                : 0;
        for (int i = 0; i < peeled; i++) {
            List<Arrival> back = copyIteration(loop, arguments);
            if (back.isEmpty()) {
                return;
            }
            arguments = merge(back);
        }
        Block header = out.newBlock();
        for (Value argument : arguments) {
            header.addParameter(argument.type());
        }
        out.jump(new Edge(header, arguments));
        out.moveTo(header);
        for (Arrival back : copyIteration(loop, List.copyOf(header.parameters()))) {
            back.from().setTerminator(new Terminator.Jump(new Edge(header, back.arguments()), back.location()));
        }
    }

    private List<Arrival> copyIteration(Loop loop, List<Value> arguments) {
        arriveAt(loop.header(), arguments);
        copyAll(loop.blocks(), loop);
        return Objects.requireNonNullElse(arrivals.remove(loop.header()), List.of());
    }

    /** Moves the builder to where all these arrivals meet, and gives their arguments there. */
    private List<Value> merge(List<Arrival> incoming) {
        Arrival first = incoming.getFirst();
        if (incoming.size() == 1) {
            out.moveTo(first.from());
            return first.arguments();
        }
        Block join = out.newBlock();
        List<Edge> edges = new ArrayList<>();
        for (Arrival arrival : incoming) {
            edges.add(new Edge(join));
            arrival.from().setTerminator(new Terminator.Jump(edges.getLast(), arrival.location()));
        }
        List<Value> merged = new ArrayList<>(first.arguments());
        for (int i = 0; i < merged.size(); i++) {
            if (differ(incoming, i)) {
                merged.set(i, join.addParameter(merged.get(i).type()));
                for (int j = 0; j < edges.size(); j++) {
                    edges.get(j).arguments().add(incoming.get(j).arguments().get(i));
                }
            }
        }
        out.moveTo(join);
        return merged;
    }

    private static boolean differ(List<Arrival> incoming, int index) {
        for (Arrival arrival : incoming) {
            if (!arrival.arguments()
                    .get(index)
                    .equals(incoming.getFirst().arguments().get(index))) {
                return true;
            }
        }
        return false;
    }

    private void copyBlock(Block block, List<Value> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            values[block.parameters().get(i).id()] = arguments.get(i);
        }
        for (Instruction instruction : block.instructions()) {
            locate(instruction.location());
            copyInstruction(instruction);
        }
        locate(block.terminator().location());
        switch (block.terminator()) {
            case Terminator.Jump jump -> follow(jump.edge());
            case Terminator.Branch branch -> copyBranch(branch);
            case Terminator.Return exit -> returns.add(new Arrival(out.block(), values(exit.values()), out.location()));
            case Terminator.Trap _ -> out.trap();
        }
    }

    private void locate(Location location) {
        out.at(!location.isKnown() ? call : frame == null ? location : location.inlinedAt(frame));
    }

    private void copyInstruction(Instruction instruction) {
        List<Value> tuple = instruction.op() == Op.PART ? inlinedTuples.get(instruction.operand(0)) : null;
        if (tuple != null) {
            values[instruction.id()] = tuple.get(((Detail.Index) instruction.detail()).value());
            return;
        }
        Value[] operands = new Value[instruction.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = value(instruction.operand(i));
        }
        if (inlining != null
                && instruction.op() == Op.CALL
                && inlining.choose(instruction, graph, out.block().function()) instanceof Graph callee) {
            List<Value> results = new Copier(callee, out, inlining, out.location()).body(List.of(operands));
            if (results.size() == 1) {
                values[instruction.id()] = results.getFirst();
            } else {
                inlinedTuples.put(instruction, results);
            }
        } else {
            values[instruction.id()] = out.emit(instruction.op(), instruction.type(), instruction.detail(), operands);
        }
    }

    private void copyBranch(Terminator.Branch branch) {
        Value condition = value(branch.condition());
        if (condition instanceof Constant known) {
            follow(known.bits() != 0 ? branch.ifTrue() : branch.ifFalse());
            return;
        }
        Block ifTrue = out.newBlock();
        Block ifFalse = out.newBlock();
        if (FoldingBuilder.negated(condition) instanceof Value opposite) {
            out.branch(opposite, ifFalse, ifTrue);
        } else {
            out.branch(condition, ifTrue, ifFalse);
        }
        out.moveTo(ifTrue);
        follow(branch.ifTrue());
        out.moveTo(ifFalse);
        follow(branch.ifFalse());
    }

    private void follow(Edge edge) {
        arriveAt(edge.target(), values(edge.arguments()));
    }

    private void arriveAt(Block target, List<Value> arguments) {
        arrivals.computeIfAbsent(target, _ -> new ArrayList<>(2))
                .add(new Arrival(out.block(), arguments, out.location()));
    }

    private List<Value> values(List<Value> sources) {
        List<Value> result = new ArrayList<>(sources.size());
        for (Value source : sources) {
            result.add(value(source));
        }
        return result;
    }

    private Value value(Value source) {
        if (source instanceof Definition definition) {
            return Objects.requireNonNull(values[definition.id()]);
        }
        // Each inlined copy gets its own variables, so that one that must stay in memory does not hold back the rest.
        return inlining != null
                        && source instanceof Address address
                        && address.variable().space() == Space.PRIVATE
                ? privates.computeIfAbsent(address.variable(), Copier::twin)
                : source;
    }

    private static Address twin(Variable v) {
        Variable twin = new Variable(v.name(), v.space(), v.size(), v.alignment(), v.linkage(), v.location());
        twin.setLayout(v.layout());
        return new Address(twin);
    }
}
