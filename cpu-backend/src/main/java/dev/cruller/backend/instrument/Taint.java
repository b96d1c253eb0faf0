package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.launch.Launch;
import dev.cruller.findings.Check;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values and objects that may be tainted, that is unset or undefined, so that no others are followed. In most
 * kernels those are only what is read from local memory, and the signed arithmetic.
 */
final class Taint {
    /** It may have an origin. */
    static final int ORIGIN = 1;

    /**
     * It may be the result of a signed overflow, perhaps after more sums. That is followed apart from other origins, since
     * comparing such a value is worse than other uses, and an address made of one is left to the bounds check.
     */
    static final int WRAPPED = 2;

    /** It may be an unset value that has only been moved. */
    static final int COPY = 4;

    /** Its origin may concern only some of its bits. */
    static final int PARTIAL = 8;

    private final List<Function> functions;
    private final ObjectTable objects;
    private final CheckPlan plan;
    private final Launch launch;
    private final Map<Value, Integer> traits = new HashMap<>();
    private final Map<Function, Integer> results = new HashMap<>();
    private final Set<Variable> taintedObjects = new HashSet<>();
    private final Set<Space> taintedSpaces = EnumSet.noneOf(Space.class);
    private final Set<Space> whollyTainted = EnumSet.noneOf(Space.class);
    private final Map<Variable, Boolean> unsetArguments = new HashMap<>();
    /** The conditions of the program's own branches. They are reported, so they taint nothing. */
    private final Set<Value> reported = new HashSet<>();

    private final Map<Edge, List<Value>> deciders = new HashMap<>();
    private boolean changed = true;

    Taint(List<Function> functions, ObjectTable objects, CheckPlan plan, Launch launch) {
        this.functions = functions;
        this.objects = objects;
        this.plan = plan;
        this.launch = launch;
        List<Block> blocks = new ArrayList<>();
        for (Function function : functions) {
            Graph graph = new Graph(function);
            Overflows.dropGuarded(graph);
            graph.order().forEach(this::findReported);
            graph.order().forEach(block -> findDeciders(graph, block));
            blocks.addAll(graph.order());
        }
        while (changed) {
            changed = false;
            blocks.forEach(this::spread);
        }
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
        Location aggregate = null;
        for (Instruction instruction : block.instructions()) {
            aggregate = Mark.of(instruction) == Mark.AGGREGATE ? instruction.location() : aggregate;
            if (calledProgram(instruction) instanceof Function callee) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    add(callee.entry().parameters().get(i), whole(instruction.operand(i)));
                }
            } else if (Mark.of(instruction) == Mark.DECLARE) {
                taint(objects.known(((Instruction) instruction.operand(0)).operand(0)), Space.PRIVATE);
            } else if (AccessedBytes.written(instruction, objects) instanceof AccessedBytes target) {
                spreadWrite(instruction, target, instruction.location().equals(aggregate));
            }
            if (instruction.type() != Type.VOID) {
                add(instruction, infer(instruction));
            }
        }
        for (Edge edge : block.terminator().edges()) {
            int decided = computed(deciders(edge));
            for (int i = 0; i < edge.arguments().size(); i++) {
                add(
                        edge.target().parameters().get(i),
                        decided | of(edge.arguments().get(i)));
            }
        }
        if (block.terminator() instanceof Terminator.Return exit) {
            for (Value result : exit.values()) {
                int before = results.getOrDefault(block.function(), 0);
                results.put(block.function(), before | whole(result));
                changed |= (whole(result) & ~before) != 0;
            }
        }
    }

    private void add(Value value, int more) {
        if ((more & ~of(value)) != 0) {
            traits.put(value, of(value) | more);
            changed = true;
        }
    }

    private void spreadWrite(Instruction write, AccessedBytes target, boolean inAggregate) {
        int written = AccessedBytes.read(write, objects) instanceof AccessedBytes source ? held(source) : 0;
        for (int i = 1; i < write.operandCount() && write.op() != Op.COPY; i++) {
            written |= whole(write.operand(i));
        }
        for (Space space : List.of(Space.PRIVATE, Space.LOCAL)) {
            if (written != 0 && target.mayBe(space)) {
                taint(target.known(), space);
            }
        }
        boolean hasParts =
                write.op() == Op.COPY || (write.op() == Op.STORE && (inAggregate || write.operandCount() > 2));
        if (hasParts && (written & COPY) != 0 && target.mayBe(Space.GLOBAL)) {
            taint(target.known(), Space.GLOBAL);
            plan.noteLeftUnset(target.known() == null ? -1 : objects.parameterOf(target.known()));
        }
    }

    private void taint(@Nullable Variable known, Space space) {
        taintedSpaces.add(space);
        changed |= known == null ? whollyTainted.add(space) : taintedObjects.add(known);
    }

    private int infer(Instruction instruction) {
        if (AccessedBytes.read(instruction, objects) instanceof AccessedBytes read) {
            return held(read) | (read.isLibrarys() ? of(instruction.operand(0)) : 0);
        }
        return switch (instruction.op()) {
            case HOOK -> Mark.of(instruction) == Mark.UNSET ? ORIGIN | COPY : 0;
            case PART -> of(instruction.operand(0));
            case POINTER -> (of(instruction.operand(0)) | of(instruction.operand(1))) & ORIGIN;
            case UNDEFINED_IF -> of(instruction.operand(0)) | ORIGIN;
            case SELECT ->
                of(instruction.operand(1))
                        | of(instruction.operand(2))
                        | (isReported(instruction.operand(0)) ? 0 : of(instruction.operand(0)) & ORIGIN);
            case CALL ->
                calledProgram(instruction) instanceof Function callee
                        ? results.getOrDefault(callee, 0)
                        : computed(instruction.operands());
            default -> instruction.op().isPure() ? ofArithmetic(instruction) : 0;
        };
    }

    private int ofArithmetic(Instruction instruction) {
        int all = Overflows.mayHappen(instruction) ? WRAPPED : 0;
        for (int i = 0; i < instruction.operandCount(); i++) {
            all |= keepsWrapped(instruction) ? of(instruction.operand(i)) : whole(instruction.operand(i));
        }
        int partial = (all & ORIGIN) == 0
                ? 0
                : TaintedBits.splits(instruction) ? PARTIAL : TaintedBits.follows(instruction) ? all & PARTIAL : 0;
        return (all & (ORIGIN | WRAPPED)) | (TaintedBits.moves(instruction) ? all & COPY : 0) | partial;
    }

    /** Whether an operation is one of those that make an index. */
    static boolean keepsWrapped(Instruction instruction) {
        return switch (instruction.op()) {
            case ADD, SUB, MUL, SHL, MIN_S, MAX_S, EXTEND_S, EXTEND_U, TRUNCATE -> true;
            default -> false;
        };
    }

    private int computed(List<Value> operands) {
        int all = 0;
        for (Value operand : operands) {
            all |= whole(operand) & ORIGIN;
        }
        return all;
    }

    private int of(Value value) {
        return value instanceof Definition ? traits.getOrDefault(value, 0) : 0;
    }

    /** The traits, once an overflow has become an origin like any other. */
    private int whole(Value value) {
        int own = of(value);
        return (own & WRAPPED) == 0 ? own : (own & ~WRAPPED) | ORIGIN;
    }

    private int held(AccessedBytes bytes) {
        return !mayHoldTaint(bytes) ? 0 : ORIGIN | PARTIAL | (plan.has(Check.UNSET) ? COPY : 0);
    }

    /** Whether a value has any of some traits. */
    boolean has(Value value, int wanted) {
        return (of(value) & wanted) != 0;
    }

    boolean isReported(Value condition) {
        return reported.contains(condition);
    }

    List<Value> deciders(Edge edge) {
        return deciders.getOrDefault(edge, List.of());
    }

    /** The function of the program that an instruction calls, if any. */
    @Nullable
    Function calledProgram(Instruction instruction) {
        return instruction.detail() instanceof Detail.Callee(Function callee) && functions.contains(callee)
                ? callee
                : null;
    }

    boolean givesTaint(Function function) {
        return results.getOrDefault(function, 0) != 0;
    }

    boolean mayHoldTaint(AccessedBytes bytes) {
        boolean findsUnset = plan.has(Check.UNSET);
        if (!(bytes.known() instanceof Variable variable)) {
            return (findsUnset && bytes.space() != Space.PRIVATE)
                    || taintedSpaces.contains(bytes.space())
                    || (bytes.space() == Space.GENERIC && !taintedSpaces.isEmpty());
        }
        if (taintedObjects.contains(variable) || whollyTainted.contains(variable.space())) {
            return true;
        }
        int parameter = objects.parameterOf(variable);
        return findsUnset
                && switch (variable.space()) {
                    case PRIVATE -> false;
                    case LOCAL -> true;
                    case GLOBAL, CONSTANT, GENERIC ->
                        parameter >= 0
                                && unsetArguments.computeIfAbsent(variable, _ -> !plan.takeAsSet(launch, parameter));
                };
    }
}
