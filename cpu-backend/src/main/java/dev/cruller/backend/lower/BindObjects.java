package dev.cruller.backend.lower;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.ssa.Cleanup;
import dev.cruller.backend.ssa.Clone;
import dev.cruller.backend.ssa.Replacements;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Gives a call that is not inlined a copy of its function that knows the objects of its pointers. The copy need not
 * look them up, and a private one may keep its lanes side by side.
 */
public final class BindObjects {
    /** What all copies may take, beyond the first of each function. */
    private static final int BUDGET = 20_000;

    private final ObjectTable objects;
    private final UnaryOperator<Function> fold;
    private final Map<Function, BitSet> objectParameters = new HashMap<>();
    private final Map<Function, Map<Map<Integer, Value>, Function>> copies = new HashMap<>();
    private int spent;

    private BindObjects(ObjectTable objects, UnaryOperator<Function> fold) {
        this.objects = objects;
        this.fold = fold;
    }

    /** Works in place, on a kernel whose pointers are split. */
    public static Function run(Function kernel, ObjectTable objects, UnaryOperator<Function> fold) {
        return new BindObjects(objects, fold).rewrite(kernel);
    }

    private Function rewrite(Function function) {
        Replacements replacements = new Replacements(function);
        for (Block block : function.blocks()) {
            List<Instruction> old = new ArrayList<>(block.instructions());
            block.instructions().clear();
            for (Instruction each : old) {
                if (each.detail() instanceof Detail.Callee callee) {
                    Detail bound = new Detail.Callee(copyFor(each, callee.function()));
                    Value[] operands = each.operands().toArray(new Value[0]);
                    replacements.put(each, block.append(Op.CALL, each.type(), bound, each.location(), operands));
                } else {
                    block.adopt(each);
                }
            }
        }
        replacements.applyTo(function.blocks());
        return function;
    }

    private Function copyFor(Instruction call, Function callee) {
        Map<Integer, Value> known = new HashMap<>();
        for (int index : objectParametersOf(callee).stream().toArray()) {
            if (call.operand(index) instanceof Constant number) {
                known.put(index, number);
                if (objects.get((int) number.bits()).space() == Space.PRIVATE
                        && call.operand(index + 1) instanceof Constant offset) {
                    known.put(index + 1, offset);
                }
            }
        }
        Map<Map<Integer, Value>, Function> made = copies.computeIfAbsent(callee, _ -> new HashMap<>());
        if (!made.isEmpty() && !made.containsKey(known)) {
            spent += callee.valueCount();
            known = spent <= BUDGET ? known : Map.of();
        }
        Function copy = made.get(known);
        if (copy == null) {
            copy = rewrite(known.isEmpty() ? Clone.of(callee) : bind(Clone.of(callee), known));
            made.put(known, copy);
        }
        return copy;
    }

    private Function bind(Function copy, Map<Integer, Value> known) {
        Replacements replacements = new Replacements(copy);
        known.forEach(
                (index, value) -> replacements.put(copy.entry().parameters().get(index), value));
        replacements.applyTo(copy.blocks());
        return fold.apply(Cleanup.run(copy));
    }

    /** The parameters that are the numbers of objects. The offset follows each. */
    private BitSet objectParametersOf(Function function) {
        if (objectParameters.get(function) instanceof BitSet found) {
            return found;
        }
        List<Value> numbers = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction each : block.instructions()) {
                if (each.op() == Op.POINTER) {
                    numbers.add(each.operand(0));
                } else if (each.detail() instanceof Detail.Callee callee) {
                    objectParametersOf(callee.function()).stream().forEach(index -> numbers.add(each.operand(index)));
                }
            }
        }
        BitSet found = new BitSet();
        for (int index = 0; index < function.parameters().size(); index++) {
            found.set(index, numbers.contains(function.entry().parameters().get(index)));
        }
        objectParameters.put(function, found);
        return found;
    }
}
