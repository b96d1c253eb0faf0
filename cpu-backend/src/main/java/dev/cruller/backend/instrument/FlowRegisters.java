package dev.cruller.backend.instrument;

import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Numbers the values whose history is known only when they are computed, and finds those that any other comes from. */
final class FlowRegisters {
    private final Set<Function> callees;
    private final Map<Object, Integer> numbers = new HashMap<>();
    private final Map<Value, BitSet> sources = new HashMap<>();

    FlowRegisters(List<Function> callees) {
        this.callees = Set.copyOf(callees);
    }

    /** Whether it is a function of the program that is still called. */
    boolean isCallee(Function function) {
        return callees.contains(function);
    }

    int of(Definition value) {
        return number(value);
    }

    /** Where a function leaves what it returns. */
    int ofResult(Function function) {
        return number(function);
    }

    private int number(Object key) {
        return numbers.computeIfAbsent(key, _ -> numbers.size());
    }

    List<Integer> behind(List<? extends Value> values) {
        return union(values).stream().boxed().toList();
    }

    private BitSet union(List<? extends Value> values) {
        BitSet all = new BitSet();
        for (Value value : values) {
            if (value instanceof Definition definition) {
                all.or(behind(definition));
            }
        }
        return all;
    }

    private BitSet behind(Definition value) {
        BitSet known = sources.get(value);
        if (known == null) {
            if (value instanceof Instruction instruction && !hasRegister(instruction)) {
                known = union(inputs(instruction));
            } else {
                known = new BitSet();
                known.set(of(value));
            }
            sources.put(value, known);
        }
        return known;
    }

    /** What a variable's value was computed from is found through its mirror. */
    static List<Value> inputs(Instruction instruction) {
        return instruction.detail() instanceof MirroredRead ? List.of(instruction.operand(1)) : instruction.operands();
    }

    private boolean hasRegister(Instruction instruction) {
        return instruction.op() == Op.LOAD
                || instruction.op() == Op.ATOMIC
                || (instruction.detail() instanceof Detail.Callee(Function callee) && isCallee(callee));
    }
}
