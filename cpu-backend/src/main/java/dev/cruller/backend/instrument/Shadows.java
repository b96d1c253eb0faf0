package dev.cruller.backend.instrument;

import static dev.cruller.backend.instrument.TaintedBits.SOUND;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.Origins;
import dev.cruller.backend.instrument.TaintedBits.Shadow;
import dev.cruller.backend.launch.ValueOrigin;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@link Origins origins} and tainted bits of the values of one function, and how computing passes them on. */
final class Shadows {
    private final Builder out;
    private final CheckPlan plan;
    private final Taint taint;
    private final TaintedBits bits;
    private final Set<Value> needingBits;
    private final Map<Value, Shadow> shadows = new HashMap<>();
    /** The origins of values that are {@link Taint#WRAPPED}. */
    private final Map<Value, Value> overflows = new HashMap<>();

    Shadows(Builder out, CheckPlan plan, Taint taint, Graph graph) {
        this.out = out;
        this.plan = plan;
        this.taint = taint;
        bits = new TaintedBits(out);
        needingBits = TaintedBits.needed(graph, taint);
    }

    boolean needsBits(Value value) {
        return needingBits.contains(value);
    }

    void put(Value value, Value origin, @Nullable Value concerned) {
        shadows.put(value, new Shadow(value, origin, needsBits(value) ? concerned : null));
    }

    /** Leaves an overflow out. */
    Shadow plain(Value value) {
        return value instanceof Definition && shadows.get(value) instanceof Shadow known
                ? known
                : new Shadow(value, SOUND, null);
    }

    /** Counts an overflow in, as a benign one. */
    Shadow whole(Value value) {
        return with(plain(value), without(overflow(value), Origins.GRAVE));
    }

    private Value overflow(Value value) {
        return value instanceof Definition ? overflows.getOrDefault(value, SOUND) : SOUND;
    }

    /** Adds an origin that concerns every bit. */
    Shadow with(Shadow shadow, Value origin) {
        Value concerned = shadow.bits() instanceof Value own ? bits.or(own, bits.all(own.type(), origin)) : null;
        return new Shadow(shadow.value(), either(shadow.origin(), origin), concerned);
    }

    Value bits(Shadow shadow) {
        return bits.bits(shadow);
    }

    Value either(Value a, Value b) {
        return bits.either(a, b);
    }

    /** The origin of what is computed from some values. */
    Value computed(List<Value> values) {
        Value origin = SOUND;
        for (Value value : values) {
            origin = either(origin, whole(value).origin());
        }
        return hasCopy(values) ? without(origin, Origins.COPIED) : origin;
    }

    private boolean hasCopy(List<Value> values) {
        return values.stream().anyMatch(value -> taint.has(value, Taint.COPY));
    }

    Value without(Value origin, int flag) {
        return origin.equals(SOUND) ? SOUND : out.apply(Op.AND, origin, Constant.i32(~flag));
    }

    /** Gives a block the further parameters that one of its own needs. */
    void addParameters(Parameter parameter) {
        Block block = parameter.block();
        if (taint.has(parameter, Taint.ORIGIN)) {
            Value origin = block.addParameter(Type.I32);
            put(parameter, origin, needsBits(parameter) ? block.addParameter(TaintedBits.typeFor(parameter)) : null);
        }
        if (taint.has(parameter, Taint.WRAPPED)) {
            overflows.put(parameter, block.addParameter(Type.I32));
        }
    }

    /** Gives an edge the arguments for those. It takes the origin of whatever chose the edge. */
    void addArguments(Edge edge, int index, Value chosen) {
        Parameter parameter = edge.target().parameters().get(index);
        Value argument = edge.arguments().get(index);
        if (taint.has(parameter, Taint.ORIGIN)) {
            Shadow shadow = with(plain(argument), chosen);
            edge.arguments().add(shadow.origin());
            if (needsBits(parameter)) {
                edge.arguments().add(bits(shadow));
            }
        }
        if (taint.has(parameter, Taint.WRAPPED)) {
            edge.arguments().add(overflow(argument));
        }
    }

    /** Comes after a pure instruction. */
    void follow(Instruction instruction) {
        if (taint.has(instruction, Taint.WRAPPED)) {
            overflows.put(instruction, wrapped(instruction));
        }
        if (taint.has(instruction, Taint.ORIGIN)) {
            Shadow shadow =
                    switch (instruction.op()) {
                        case UNDEFINED_IF ->
                            with(plain(instruction.operand(0)), born(instruction, instruction.operand(1)));
                        case SELECT -> select(instruction);
                        default -> arithmetic(instruction);
                    };
            put(instruction, shadow.origin(), shadow.bits());
        }
    }

    private Value wrapped(Instruction instruction) {
        Value last = overflow(instruction.operands().getLast());
        return switch (instruction.op()) {
            case SELECT -> out.apply(Op.SELECT, instruction.operand(0), overflow(instruction.operand(1)), last);
            default ->
                either(
                        either(overflow(instruction.operand(0)), last),
                        Overflows.mayHappen(instruction)
                                ? born(instruction, Overflows.happened(out, instruction))
                                : SOUND);
        };
    }

    private Value born(Instruction hazardous, Value condition) {
        ValueOrigin source = Hazards.originOf(hazardous);
        int origin = Origins.undefined(plan.number(source)) & ~(source.check().onlyWarns() ? Origins.GRAVE : 0);
        return out.apply(Op.SELECT, condition, Constant.i32(origin), SOUND);
    }

    private Shadow select(Instruction select) {
        Value condition = select.operand(0);
        Shadow ifTrue = plain(select.operand(1));
        Shadow ifFalse = plain(select.operand(2));
        Shadow chosen = new Shadow(
                select,
                out.apply(Op.SELECT, condition, ifTrue.origin(), ifFalse.origin()),
                needsBits(select) ? out.apply(Op.SELECT, condition, bits(ifTrue), bits(ifFalse)) : null);
        return taint.isReported(condition) ? chosen : with(chosen, computed(List.of(condition)));
    }

    private Shadow arithmetic(Instruction instruction) {
        List<Value> operands = instruction.operands();
        if (operands.size() > 2) {
            return new Shadow(instruction, computed(operands), null);
        }
        Shadow a = operand(instruction, operands.getFirst());
        Shadow b = operands.size() == 1 ? a : operand(instruction, operands.getLast());
        Shadow result = bitSelection(instruction) instanceof Shadow selection ? selection : combine(instruction, a, b);
        return TaintedBits.moves(instruction) || !hasCopy(operands)
                ? result
                : new Shadow(instruction, without(result.origin(), Origins.COPIED), result.bits());
    }

    /** Compilers decide signed comparisons as if nothing ever overflowed, so there an overflow is grave. */
    private Shadow operand(Instruction user, Value operand) {
        if (Taint.keepsWrapped(user)) {
            return plain(operand);
        }
        return user.op() == Op.LT_S || user.op() == Op.LE_S ? with(plain(operand), overflow(operand)) : whole(operand);
    }

    private Shadow combine(Instruction instruction, Shadow a, Shadow b) {
        Op op = instruction.op();
        boolean clears = TaintedBits.mayClear(instruction, taint);
        if (clears || (needsBits(instruction) && TaintedBits.follows(instruction))) {
            return bits.of(instruction, a, b, clears);
        }
        Value origin = either(a.origin(), b.origin());
        if (op == Op.AND || op == Op.OR || op == Op.MUL) {
            origin = out.apply(Op.SELECT, out.apply(Op.OR, settles(op, a), settles(op, b)), SOUND, origin);
        }
        return new Shadow(instruction, origin, null);
    }

    /** Whether an operand is sound, and makes the other one irrelevant. */
    private Value settles(Op op, Shadow operand) {
        Value value = operand.value();
        Value decisive = op == Op.MUL
                ? out.apply(Op.EQ, value, Constant.zero(value.type()))
                : op == Op.AND ? out.not(value) : value;
        return out.apply(Op.AND, decisive, out.apply(Op.EQ, operand.origin(), SOUND));
    }

    /** {@code a ^ ((a ^ b) & mask)}, which is how {@code bitselect} and much other code choose bits. */
    private @Nullable Shadow bitSelection(Instruction outer) {
        for (int form = 0; form < 8 && outer.op() == Op.XOR && outer.type() != Type.BOOL; form++) {
            int first = form & 1;
            int second = (form >> 1) & 1;
            int third = form >> 2;
            Value a = outer.operand(first);
            if (outer.operand(1 - first) instanceof Instruction and
                    && and.op() == Op.AND
                    && and.operand(second) instanceof Instruction inner
                    && inner.op() == Op.XOR
                    && inner.operand(third).equals(a)) {
                return bits.selected(outer, whole(a), whole(inner.operand(1 - third)), whole(and.operand(1 - second)));
            }
        }
        return null;
    }
}
