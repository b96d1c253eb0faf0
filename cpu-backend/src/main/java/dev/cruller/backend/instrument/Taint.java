package dev.cruller.backend.instrument;

import dev.cruller.backend.check.Plan;
import dev.cruller.backend.flow.Graph;
import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.launch.Launch;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Definition;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Edge;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Terminator;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import dev.cruller.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values and private objects that may be unset, so that no others need an origin. In most kernels there are
 * none but what is read from local memory.
 */
final class Taint {
    private final List<Function> functions;
    private final ObjectTable objects;
    private final Plan plan;
    private final Launch launch;
    private final Set<Value> values = new HashSet<>();
    private final Set<Variable> privates = new HashSet<>();
    private final Map<Variable, Boolean> arguments = new HashMap<>();

    /** The conditions of the program's own branches. They are reported, so they taint nothing. */
    private final Set<Value> reported = new HashSet<>();

    private final Map<Edge, List<Value>> deciders = new HashMap<>();
    private boolean allPrivates;

    Taint(List<Function> functions, ObjectTable objects, Plan plan, Launch launch) {
        this.functions = functions;
        this.objects = objects;
        this.plan = plan;
        this.launch = launch;
        List<Block> blocks = new ArrayList<>();
        for (Function function : functions) {
            Graph graph = new Graph(function);
            graph.order().forEach(this::findReported);
            graph.order().forEach(block -> findDeciders(graph, block));
            blocks.addAll(graph.order());
            values.addAll(function.entry().parameters());
        }
        for (int found = -1; found != size(); ) {
            found = size();
            blocks.forEach(this::spread);
        }
    }

    private int size() {
        return values.size() + privates.size() + (allPrivates ? 1 : 0);
    }

    private void findReported(Block block) {
        for (Instruction instruction : block.instructions()) {
            if (Mark.of(instruction) == Mark.BRANCH) {
                reported.add(instruction.operand(0));
                if (instruction.operand(0) instanceof Instruction not
                        && not.op() == Op.XOR
                        && not.operand(1) instanceof Constant) {
                    reported.add(not.operand(0));
                }
            }
        }
    }

    /** The branches inside a built-in function are not reported, but the value that they choose is unset if they are. */
    private void findDeciders(Graph graph, Block join) {
        Block top = graph.dominator(join);
        if (join.parameters().isEmpty() || graph.loopHeadedBy(join) != null || hiddenCondition(top) == null) {
            return;
        }
        for (Graph.Incoming in : graph.incoming(join)) {
            List<Value> conditions = new ArrayList<>();
            boolean chosen = true;
            for (Block above = in.source(); ; above = graph.dominator(above)) {
                if ((chosen || above == top) && hiddenCondition(above) instanceof Value condition) {
                    conditions.add(condition);
                }
                if (above == top) {
                    break;
                }
                chosen = graph.incoming(above).size() == 1;
            }
            deciders.put(in.edge(), conditions);
        }
    }

    private @Nullable Value hiddenCondition(Block block) {
        return block.terminator() instanceof Terminator.Branch branch && !isReported(branch.condition())
                ? branch.condition()
                : null;
    }

    private void spread(Block block) {
        for (Instruction instruction : block.instructions()) {
            if (instruction.type() != Type.VOID && makesUnset(instruction)) {
                values.add(instruction);
            }
            if (Mark.of(instruction) == Mark.DECLARE) {
                taintPrivate(objects.known(((Instruction) instruction.operand(0)).operand(0)));
            } else if (Reference.written(instruction, objects) instanceof Reference target
                    && target.mayBe(Space.PRIVATE)
                    && makesUnset(instruction)) {
                taintPrivate(target.known());
            }
        }
        for (Edge edge : block.terminator().edges()) {
            boolean decided = hasAny(deciders(edge));
            for (int i = 0; i < edge.arguments().size(); i++) {
                if (decided || has(edge.arguments().get(i))) {
                    values.add(edge.target().parameters().get(i));
                }
            }
        }
    }

    private void taintPrivate(@Nullable Variable known) {
        if (known == null) {
            allPrivates = true;
        } else {
            privates.add(known);
        }
    }

    private boolean makesUnset(Instruction instruction) {
        if (instruction.op() == Op.HOOK) {
            return Mark.of(instruction) == Mark.UNSET;
        }
        return hasAny(instruction.operands())
                || callsProgram(instruction)
                || (Reference.read(instruction, objects) instanceof Reference read && mayHoldUnset(read));
    }

    private boolean hasAny(List<Value> some) {
        for (Value value : some) {
            if (has(value)) {
                return true;
            }
        }
        return false;
    }

    boolean has(Value value) {
        return value instanceof Definition && values.contains(value);
    }

    boolean isReported(Value condition) {
        return reported.contains(condition);
    }

    List<Value> deciders(Edge edge) {
        return deciders.getOrDefault(edge, List.of());
    }

    boolean callsProgram(Instruction instruction) {
        return instruction.detail() instanceof Detail.Callee(Function callee) && functions.contains(callee);
    }

    boolean mayHoldUnset(Reference bytes) {
        if (!(bytes.known() instanceof Variable variable)) {
            return bytes.space() != Space.PRIVATE || allPrivates || !privates.isEmpty();
        }
        int parameter = objects.parameterOf(variable);
        return switch (variable.space()) {
            case PRIVATE -> allPrivates || privates.contains(variable);
            case LOCAL -> true;
            case GLOBAL, CONSTANT, GENERIC ->
                parameter >= 0 && arguments.computeIfAbsent(variable, _ -> !plan.takeAsSet(launch, parameter));
        };
    }
}
