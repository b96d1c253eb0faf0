package dev.cruller.backend;

import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the variables that a kernel, the functions that it calls and their initialisers name. */
public final class KernelVariables {
    private KernelVariables() {}

    public static List<Variable> of(KernelSignature signature) {
        Set<Variable> found = new HashSet<>();
        Set<Function> seen = new HashSet<>();
        Deque<Function> pending = new ArrayDeque<>(List.of(signature.function()));

        while (!pending.isEmpty()) {
            for (Block block : pending.pop().blocks()) {
                List<Value> used = new ArrayList<>();
                for (Instruction instruction : block.instructions()) {
                    used.addAll(instruction.operands());
                    if (instruction.detail() instanceof Detail.Callee callee
                            && callee.function().linkage() != Linkage.BUILT_IN
                            && seen.add(callee.function())) {
                        pending.push(callee.function());
                    }
                }
                for (Edge edge : block.terminator().edges()) {
                    used.addAll(edge.arguments());
                }
                for (Value value : used) {
                    if (value instanceof Address address) {
                        addWithTargets(address.variable(), found);
                    }
                }
            }
        }
        return List.copyOf(found);
    }

    private static void addWithTargets(Variable first, Set<Variable> found) {
        for (Deque<Variable> left = new ArrayDeque<>(List.of(first)); !left.isEmpty(); ) {
            Variable variable = left.pop();
            if (found.add(variable)) {
                variable.relocations().forEach(relocation -> left.push(relocation.target()));
            }
        }
    }
}
