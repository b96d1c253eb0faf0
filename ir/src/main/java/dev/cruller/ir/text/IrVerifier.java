package dev.cruller.ir.text;

import dev.cruller.ir.Block;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks types, operand counts, edge arguments and dominance. Unreachable blocks may hold anything. */
public final class IrVerifier {
    private final Function function;
    private final Set<Block> listed;

    /** The index of each instruction in its block, and -1 for each parameter. */
    private final IdentityHashMap<Definition, Integer> positions = new IdentityHashMap<>();

    private IrVerifier(Function function) {
        this.function = function;
        this.listed = new HashSet<>(function.blocks());
    }

    /** Verifies the unit's functions and all that they call. */
    public static void verify(Unit unit) {
        List<Function> functions = new ArrayList<>(unit.functions());
        Set<Function> seen = new HashSet<>(functions);
        for (int i = 0; i < functions.size(); i++) {
            verify(functions.get(i));
            for (Block block : functions.get(i).blocks()) {
                for (Instruction instruction : block.instructions()) {
                    if (instruction.detail() instanceof Detail.Callee callee && seen.add(callee.function())) {
                        functions.add(callee.function());
                    }
                }
            }
        }
    }

    /**
     * Verifies one function.
     *
     * @throws InvalidIrException naming the first broken rule and its line, followed by the function's text
     */
    public static void verify(Function function) {
        new IrVerifier(function).run();
    }

    private void run() {
        if (function.blocks().isEmpty() != (function.linkage() == Linkage.IMPORTED)) {
            throw failure("a function must have a body unless it is imported");
        }
        if (function.blocks().isEmpty()) {
            return;
        }
        if (listed.size() != function.blocks().size()) {
            throw failure("a block is listed twice");
        }
        if (!OperationRules.typesOf(function.entry().parameters()).equals(function.parameters())) {
            throw failure("the entry block must have the function's parameters");
        }
        List<Block> order = reversePostOrder();
        order.forEach(this::recordDefinitions);
        Dominance dominance = new Dominance(function, order);
        for (Block block : order) {
            List<Instruction> instructions = block.instructions();
            for (int i = 0; i < instructions.size(); i++) {
                Instruction instruction = instructions.get(i);
                String problem = checkUses(instruction.operands(), block, i, dominance);
                problem = problem != null ? problem : OperationRules.check(instruction);
                if (problem != null) {
                    throw failure(problem + ", in '" + printer().print(instruction) + "'");
                }
            }
            String problem = checkTerminator(block, dominance);
            if (problem != null) {
                throw failure(problem + ", in '" + printer().print(block.terminator()) + "'");
            }
        }
    }

    private List<Block> reversePostOrder() {
        List<Block> order = new ArrayList<>();
        Set<Block> seen = new HashSet<>(List.of(function.entry()));
        List<Block> path = new ArrayList<>(List.of(function.entry()));
        while (!path.isEmpty()) {
            Block block = path.getLast();
            if (!block.isTerminated() || !listed.contains(block) || block.function() != function) {
                throw failure(printer().name(block) + " has no terminator, or is not a block of this function");
            }
            Block unseen = null;
            for (Edge edge : block.terminator().edges()) {
                if (edge.target() == function.entry()) {
                    throw failure("an edge leads to the entry block");
                }
                unseen = unseen == null && seen.add(edge.target()) ? edge.target() : unseen;
            }
            if (unseen != null) {
                path.add(unseen);
            } else {
                order.add(path.removeLast());
            }
        }
        Collections.reverse(order);
        return order;
    }

    private void recordDefinitions(Block block) {
        List<Definition> definitions = new ArrayList<>(block.parameters());
        definitions.addAll(block.instructions());
        for (int i = 0; i < definitions.size(); i++) {
            Definition definition = definitions.get(i);
            int position = Math.max(-1, i - block.parameters().size());
            if (definition.block() != block || positions.put(definition, position) != null) {
                throw failure(printer().name(block) + " holds a definition twice, or one of another block");
            }
            if (position < 0 && !OperationRules.isScalar(definition.type())) {
                throw failure(printer().name(block) + " has a parameter that is not a scalar");
            }
        }
    }

    private @Nullable String checkUses(List<Value> uses, Block block, int position, Dominance dominance) {
        for (int i = 0; i < uses.size(); i++) {
            if (uses.get(i) instanceof Definition definition) {
                Integer defined = positions.get(definition);
                if (defined == null) {
                    return "operand " + i + " is not defined in a reachable block";
                }
                if (definition.block() == block
                        ? defined >= position
                        : !dominance.dominates(definition.block(), block)) {
                    return "the definition of operand " + i + " does not dominate its use";
                }
            }
        }
        return null;
    }

    private @Nullable String checkTerminator(Block block, Dominance dominance) {
        Terminator terminator = block.terminator();
        List<Value> uses = new ArrayList<>();
        List<Type> wanted = new ArrayList<>();
        if (terminator instanceof Terminator.Branch branch) {
            uses.add(branch.condition());
            wanted.add(Type.BOOL);
        } else if (terminator instanceof Terminator.Return leave) {
            uses.addAll(leave.values());
            wanted.addAll(function.results());
        }
        for (Edge edge : terminator.edges()) {
            if (edge.arguments().size() != edge.target().parameters().size()) {
                return printer().name(edge.target()) + " takes "
                        + edge.target().parameters().size() + " arguments";
            }
            uses.addAll(edge.arguments());
            wanted.addAll(OperationRules.typesOf(edge.target().parameters()));
        }
        if (!OperationRules.typesOf(uses).equals(wanted)) {
            return "expected operands " + wanted + " but found " + OperationRules.typesOf(uses);
        }
        return checkUses(uses, block, block.instructions().size(), dominance);
    }

    private FunctionPrinter printer() {
        return new FunctionPrinter(function, new Symbols());
    }

    private InvalidIrException failure(String problem) {
        return new InvalidIrException(
                function + ": " + problem + "\n" + printer().print());
    }
}
