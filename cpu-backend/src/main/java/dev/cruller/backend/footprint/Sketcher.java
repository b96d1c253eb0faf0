package dev.cruller.backend.footprint;

import static dev.cruller.backend.footprint.Sketch.NONE;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.Loop;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds to a {@link Sketch} what it is asked about a kernel whose pointers are split. */
public final class Sketcher {
    /** Each launch with new numbers goes through the whole sketch. */
    private static final int MOST_TERMS = 3000;

    private static final int MOST_LOOPS = 24;

    /** A short condition has very many parts if its operands are shared. Leaving some out only weakens the proof. */
    private static final int MOST_PARTS_OF_A_GUARD = 64;

    private final Sketch sketch;
    private final Graph graph;
    private final ObjectTable objects;
    private final Map<Value, Integer> terms = new HashMap<>();
    private final Map<Block, Integer> scopes = new HashMap<>();
    private final Map<Loop, Integer> loops = new HashMap<>();

    /** The terms that are not the same throughout a launch. */
    private final BitSet varying = new BitSet();

    /** Those of them that take more than a local id to tell. */
    private final BitSet beyondLocal = new BitSet();

    private int partsLeft;

    public Sketcher(Sketch sketch, Graph graph, ObjectTable objects) {
        this.sketch = sketch;
        this.graph = graph;
        this.objects = objects;
    }

    /** The number of a value's term. */
    public int term(Value value) {
        // A step that depends on its own counter finds this entry.
        Integer known = terms.putIfAbsent(value, NONE);
        if (known != null) {
            return known;
        }
        boolean isInteger = value.type() == Type.I32 || value.type() == Type.I64 || value.type() == Type.BOOL;
        int number = isInteger && sketch.terms.size() < MOST_TERMS ? newTerm(value) : NONE;
        terms.put(value, number);
        return number;
    }

    private int newTerm(Value value) {
        if (value instanceof Constant constant) {
            return add(new Sketch.Literal(constant), false, false);
        }
        if (value instanceof Parameter parameter) {
            return carried(parameter);
        }
        if (!(value instanceof Instruction source)) {
            return NONE;
        }
        return switch (source.op()) {
            case UNDEFINED_IF -> term(source.operand(0));
            case ARGUMENT, RANGE_INFO -> given(source);
            case IMAGE_INFO ->
                objects.known(((Instruction) source.operand(0)).operand(0)) instanceof Variable image
                                && objects.parameterOf(image) >= 0
                        ? add(
                                new Sketch.Given(source.type(), source.detail(), objects.parameterOf(image)),
                                false,
                                false)
                        : NONE;
            default -> source.op().isArithmetic() ? computed(source) : NONE;
        };
    }

    private int given(Instruction source) {
        Detail.Range.Property property = source.detail() instanceof Detail.Range range ? range.property() : null;
        boolean goesBeyond = property == Detail.Range.Property.GLOBAL_ID || property == Detail.Range.Property.GROUP_ID;
        boolean varies = goesBeyond || property == Detail.Range.Property.LOCAL_ID;
        return add(new Sketch.Given(source.type(), source.detail(), NONE), varies, goesBeyond);
    }

    private int computed(Instruction source) {
        int[] operands = new int[source.operandCount()];
        boolean varies = false;
        boolean goesBeyond = false;
        for (int i = 0; i < operands.length; i++) {
            operands[i] = term(source.operand(i));
            if (operands[i] == NONE) {
                return NONE;
            }
            varies |= varying.get(operands[i]);
            goesBeyond |= beyondLocal.get(operands[i]);
        }
        boolean canBeTold =
                switch (source.op()) {
                    case ADD, SUB, MUL, SHL, SELECT, EXTEND_S, EXTEND_U, TRUNCATE -> true;
                    case DIV_S, DIV_U, REM_S, REM_U, SHR_S, SHR_U, AND -> !goesBeyond || !varying.get(operands[1]);
                    default -> !goesBeyond;
                };
        Type operandType = source.operands().getLast().type();
        return canBeTold
                ? add(
                        new Sketch.Computed(source.op(), source.type(), operandType, IntList.of(operands)),
                        varies,
                        goesBeyond)
                : NONE;
    }

    private int carried(Parameter parameter) {
        Block block = parameter.block();
        int index = block.parameters().indexOf(parameter);
        if (!(graph.loopHeadedBy(block) instanceof Loop loop)
                || !(backEdge(loop) instanceof Graph.Incoming back)
                || !(back.edge().arguments().get(index) instanceof Instruction next)
                || (next.op() != Op.ADD && next.op() != Op.SUB)) {
            return NONE;
        }
        int own = next.operands().indexOf(parameter);
        if (own < 0 || (own == 1 && next.op() == Op.SUB)) {
            return NONE;
        }
        Graph.Incoming entry =
                graph.incoming(block).get(1 - graph.incoming(block).indexOf(back));
        int start = term(entry.edge().arguments().get(index));
        int step = term(next.operand(1 - own));
        return start == NONE || step == NONE || varying.get(step) || number(loop) == NONE
                ? NONE
                : add(new Sketch.Stepping(number(loop), start, step, next.op() == Op.SUB), true, true);
    }

    /** Null unless the loop has one way in and one way back. */
    private Graph.@Nullable Incoming backEdge(Loop loop) {
        List<Graph.Incoming> incoming = graph.incoming(loop.header());
        return incoming.size() != 2
                ? null
                : incoming.get(graph.contains(loop, incoming.getFirst().source()) ? 0 : 1);
    }

    private int number(Loop loop) {
        if (!loops.containsKey(loop) && sketch.loops < MOST_LOOPS) {
            loops.put(loop, sketch.loops++);
        }
        return loops.getOrDefault(loop, NONE);
    }

    private int add(Sketch.Term term, boolean varies, boolean goesBeyond) {
        beyondLocal.set(sketch.terms.size(), goesBeyond);
        varying.set(sketch.terms.size(), varies);
        sketch.terms.add(term);
        return sketch.terms.size() - 1;
    }

    /** The number of the scope that holds whenever a block runs. */
    public int scope(Block block) {
        List<Block> unknown = new ArrayList<>();
        Block above = block;
        while (!scopes.containsKey(above) && graph.position(above) > 0) {
            unknown.add(above);
            above = graph.dominator(above);
        }
        int scope = scopes.getOrDefault(above, NONE);
        for (Block inner : unknown.reversed()) {
            scope = enter(scope, inner);
            scopes.put(inner, scope);
        }
        return scope;
    }

    private int enter(int outer, Block block) {
        List<Sketch.Relation> relations = new ArrayList<>();
        Loop loop = graph.loopHeadedBy(block);
        if (loop == null) {
            addGuard(block, relations);
        } else if (backEdge(loop) instanceof Graph.Incoming back) {
            addGuard(back, relations);
            for (Block inside = back.source(); inside != block; inside = graph.dominator(inside)) {
                addGuard(inside, relations);
            }
        }
        if (relations.isEmpty() || (loop != null && !loops.containsKey(loop))) {
            return outer;
        }
        sketch.scopes.add(new Sketch.Scope(outer, loop == null ? NONE : number(loop), relations));
        return sketch.scopes.size() - 1;
    }

    private void addGuard(Block block, List<Sketch.Relation> relations) {
        if (graph.incoming(block).size() == 1) {
            addGuard(graph.incoming(block).getFirst(), relations);
        }
    }

    private void addGuard(Graph.Incoming way, List<Sketch.Relation> relations) {
        if (way.source().terminator() instanceof Terminator.Branch branch
                && branch.ifTrue().target() != branch.ifFalse().target()) {
            partsLeft = MOST_PARTS_OF_A_GUARD;
            addCondition(
                    branch.condition(), way.edge().target() == branch.ifTrue().target(), relations);
        }
    }

    private void addCondition(Value condition, boolean holds, List<Sketch.Relation> relations) {
        if (--partsLeft < 0 || !(condition instanceof Instruction test) || test.operandCount() != 2) {
            return;
        }
        Op op = test.op();
        Value a = test.operand(0);
        Value b = test.operand(1);
        if (op == (holds ? Op.AND : Op.OR)) {
            addCondition(a, holds, relations);
            addCondition(b, holds, relations);
        } else if (op == Op.XOR && b instanceof Constant flip) {
            addCondition(a, holds == (flip.bits() == 0), relations);
        } else if (op == (holds ? Op.EQ : Op.NE)) {
            addOrder(a, b, false, true, relations);
            addOrder(b, a, false, true, relations);
        } else if (op == Op.LT_S || op == Op.LE_S || op == Op.LT_U || op == Op.LE_U) {
            boolean isStrict = (op == Op.LT_S || op == Op.LT_U) == holds;
            addOrder(holds ? a : b, holds ? b : a, isStrict, op == Op.LT_S || op == Op.LE_S, relations);
        }
    }

    private void addOrder(
            Value lesser, Value greater, boolean isStrict, boolean isSigned, List<Sketch.Relation> relations) {
        if (--partsLeft < 0) {
            return;
        }
        if (greater instanceof Instruction least && least.op() == (isSigned ? Op.MIN_S : Op.MIN_U)) {
            addOrder(lesser, least.operand(0), isStrict, isSigned, relations);
            addOrder(lesser, least.operand(1), isStrict, isSigned, relations);
        } else if (lesser.type() != Type.BOOL && term(lesser) != NONE && term(greater) != NONE) {
            relations.add(new Sketch.Relation(
                    term(lesser),
                    term(greater),
                    isStrict,
                    isSigned,
                    lesser.type().isWide()));
        }
    }
}
