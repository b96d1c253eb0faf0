package dev.cruller.backend.vectorize;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.Interval;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.analysis.Shape;
import dev.cruller.ir.Block;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the loads and stores of vector types whose components need not be sorted into lanes. If code treats all
 * components alike, it does not matter which of them a lane holds, and memory can be taken as it lies.
 */
final class Packing {
    private final PreparedFunction function;
    private final ObjectTable objects;
    private final Set<Instruction> accesses = new HashSet<>();

    /** For each value that would be packed, it and its counterparts for the other components. */
    private final Map<Value, List<Value>> tuples = new HashMap<>();

    private final Deque<List<Value>> pending = new ArrayDeque<>();

    private Packing(PreparedFunction function, ObjectTable objects) {
        this.function = function;
        this.objects = objects;
    }

    /** Takes a region that all lanes enter. The accesses are evenly spaced and inside their objects. */
    static Set<Instruction> find(PreparedFunction region, ObjectTable objects) {
        Packing pass = new Packing(region, objects);
        return pass.grow() && pass.isClosed() ? pass.accesses : Set.of();
    }

    private boolean grow() {
        for (Block block : function.graph().order()) {
            if (block.terminator() instanceof Terminator.Branch branch
                    && !function.divergence().isUniform(branch.condition())) {
                return false;
            }
            for (Instruction instruction : block.instructions()) {
                if (instruction.op() == Op.STORE && isDense(instruction)) {
                    accesses.add(instruction);
                    pending.add(instruction.operands().subList(1, instruction.operandCount()));
                }
            }
        }
        while (!pending.isEmpty()) {
            if (!admit(pending.pop())) {
                return false;
            }
        }
        return !accesses.isEmpty();
    }

    private boolean isDense(Instruction instruction) {
        Instruction pointer = (Instruction) instruction.operand(0);
        if (!(instruction.detail() instanceof Detail.Access access)
                || access.count() == 1
                || !(objects.known(pointer.operand(0)) instanceof Variable variable)
                || variable.space() == Space.PRIVATE
                || !Interval.of(pointer.operand(1), function.limits())
                        .within(0, Math.min(variable.size() - access.size(), Integer.MAX_VALUE))) {
            return false;
        }
        long stride = 0;
        for (Map.Entry<Value, Long> term : new LinearOffset(pointer.operand(1), function.limits(), false)
                .terms()
                .entrySet()) {
            Shape shape = function.divergence().shape(term.getKey());
            if (!shape.isAffine()) {
                return false;
            }
            stride += shape.stride() * term.getValue();
        }
        return stride == access.size();
    }

    private boolean admit(List<Value> tuple) {
        Value first = tuple.getFirst();
        if (function.divergence().shape(first).isAffine()) {
            return function.divergence().isUniform(first) && Collections.frequency(tuple, first) == tuple.size();
        }
        if (tuple.equals(tuples.get(first))) {
            return true;
        }
        for (Value value : tuple) {
            if (function.divergence().shape(value).isAffine()
                    || tuples.put(value, tuple) != null
                    || !isAlike(first, value)) {
                return false;
            }
        }
        if (!(first instanceof Instruction instruction)) {
            Block block = ((Definition) first).block();
            for (Graph.Incoming in : function.graph().incoming(block)) {
                pending.add(tuple.stream()
                        .map(value ->
                                in.edge().arguments().get(block.parameters().indexOf(value)))
                        .toList());
            }
            return !function.graph().incoming(block).isEmpty();
        }
        if (instruction.op() == Op.PART) {
            return admitLoad((Instruction) instruction.operand(0), tuple);
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            int index = i;
            pending.add(tuple.stream()
                    .map(value -> ((Instruction) value).operand(index))
                    .toList());
        }
        return instruction.op().isArithmetic() || instruction.op() == Op.IN_WORD;
    }

    private static boolean isAlike(Value a, Value b) {
        return a.type() == b.type()
                && (a instanceof Instruction x
                        ? b instanceof Instruction y
                                && x.op() == y.op()
                                && (x.op() != Op.IN_WORD || x.detail().equals(y.detail()))
                        : !(b instanceof Instruction) && ((Definition) a).block() == ((Definition) b).block());
    }

    private boolean admitLoad(Instruction load, List<Value> parts) {
        for (int i = 0; i < parts.size(); i++) {
            Instruction part = (Instruction) parts.get(i);
            if (part.operand(0) != load || ((Detail.Index) part.detail()).value() != i) {
                return false;
            }
        }
        accesses.add(load);
        return load.op() == Op.LOAD && isDense(load) && ((Detail.Access) load.detail()).count() == parts.size();
    }

    /** Whether only packed values and stores use what is packed. */
    private boolean isClosed() {
        for (Block block : function.graph().order()) {
            for (Instruction user : block.instructions()) {
                for (Value operand : user.operands()) {
                    if ((tuples.containsKey(operand) || accesses.contains(operand))
                            && !tuples.containsKey(user)
                            && !accesses.contains(user)) {
                        return false;
                    }
                }
            }
            for (Edge edge : block.terminator().edges()) {
                for (int i = 0; i < edge.arguments().size(); i++) {
                    if (tuples.containsKey(edge.arguments().get(i))
                            && !tuples.containsKey(edge.target().parameters().get(i))) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
