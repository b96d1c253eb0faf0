package dev.cruller.backend.vectorize;

import dev.cruller.backend.analysis.Divergence;
import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.opt.FoldingBuilder;
import dev.cruller.backend.ssa.Replacements;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Keeps each varying half that is computed with as the float that it stands for, also through selects, joins and loops.
 * A result is then only rounded, which costs a third as much as narrowing it and widening it again.
 */
final class CarriedHalves {
    private static final Constant HALF_SIGN = Constant.i32(0x8000);

    private final Graph graph;
    private final Divergence divergence;
    private final FoldingBuilder out;
    private final HalfConversions conversions;
    private final Set<Value> widenings = new HashSet<>();

    /** The halves that are needed as floats. */
    private final Set<Value> wanted = new HashSet<>();

    /** Those of them whose floats are made from other floats, and not from their bits. */
    private final Set<Value> carried = new HashSet<>();

    private final Map<Value, Value> floats = new HashMap<>();
    private final Set<Value> widened = new HashSet<>();
    private final Replacements replacements;

    private CarriedHalves(PreparedFunction function) {
        graph = function.graph();
        divergence = function.divergence();
        out = new FoldingBuilder(graph.order().getFirst());
        conversions = new HalfConversions(out);
        replacements = new Replacements(out.block().function());
    }

    /** Works in place, and says whether it changed anything. No varying {@link Op#HALF_TO_FLOAT} is left. */
    static boolean run(PreparedFunction function) {
        CarriedHalves pass = new CarriedHalves(function);
        pass.survey();
        if (pass.wanted.isEmpty()) {
            return false;
        }
        pass.graph.order().forEach(pass::rewrite);
        pass.replacements.applyTo(pass.graph.order());
        return true;
    }

    private void survey() {
        Deque<Value> pending = new ArrayDeque<>();
        for (Block block : graph.order()) {
            for (Instruction each : block.instructions()) {
                if (each.op() == Op.HALF_TO_FLOAT && !divergence.isUniform(each)) {
                    widenings.add(each);
                    pending.add(each.operand(0));
                }
            }
        }
        while (!pending.isEmpty()) {
            if (pending.pop() instanceof Definition half
                    && wanted.add(half)
                    && !divergence.shape(half).isAffine()) {
                List<Value> sources = sourcesOf(half);
                pending.addAll(sources);
                if (!sources.isEmpty() || FoldingBuilder.madeBy(Op.FLOAT_TO_HALF, half) != null) {
                    carried.add(half);
                }
            }
        }
        // Before any edge is rewritten, since one may lead back.
        for (Block block : graph.order()) {
            for (Parameter half : List.copyOf(block.parameters())) {
                if (carried.contains(half)) {
                    floats.put(half, block.addParameter(Type.F32));
                }
            }
        }
    }

    /** The halves of which this one is a choice, or the negation. */
    private List<Value> sourcesOf(Definition half) {
        if (!(half instanceof Instruction source)) {
            int index = half.block().parameters().indexOf(half);
            return graph.incoming(half.block()).stream()
                    .map(in -> in.edge().arguments().get(index))
                    .toList();
        }
        if (source.op() == Op.SELECT) {
            return source.operands().subList(1, 3);
        }
        return source.op() == Op.XOR && source.operand(1).equals(HALF_SIGN) ? List.of(source.operand(0)) : List.of();
    }

    private void rewrite(Block block) {
        List<Instruction> old = new ArrayList<>(block.instructions());
        block.instructions().clear();
        out.moveTo(block);
        block.parameters().forEach(this::widenIfWanted);
        for (Instruction instruction : old) {
            out.at(instruction.location());
            if (widenings.contains(instruction)) {
                Value half = instruction.operand(0);
                boolean isQuiet = FoldingBuilder.madeBy(Op.FLOAT_TO_HALF, half) != null;
                replacements.put(instruction, isQuiet ? floatOf(half) : conversions.quiet(floatOf(half)));
                continue;
            }
            if (carried.contains(instruction)) {
                floats.put(instruction, carry(instruction));
            }
            instruction.replaceOperands(operand -> widenings.contains(operand) && quietens(instruction.op())
                    ? floatOf(((Instruction) operand).operand(0))
                    : bitsOf(operand));
            block.adopt(instruction);
            widenIfWanted(instruction);
        }
        block.terminator().edges().forEach(this::rewrite);
    }

    private void rewrite(Edge edge) {
        List<Value> arguments = List.copyOf(edge.arguments());
        for (int i = 0; i < arguments.size(); i++) {
            edge.arguments().set(i, bitsOf(arguments.get(i)));
            if (carried.contains(edge.target().parameters().get(i))) {
                edge.arguments().add(floatOf(arguments.get(i)));
            }
        }
    }

    private void widenIfWanted(Value half) {
        if (wanted.contains(half) && !carried.contains(half)) {
            floats.put(half, conversions.widen(half));
        }
    }

    /** Whether it is the same to an operation if a NaN among its operands signals. */
    private static boolean quietens(Op op) {
        return switch (op) {
            case FADD, FSUB, FMUL, FDIV, FMA, SQRT, FEQ, FNE, FLT, FLE, FLOAT_TO_INT_S, FLOAT_TO_INT_U -> true;
            default -> false;
        };
    }

    private Value floatOf(Value half) {
        Value wide = half instanceof Definition ? Objects.requireNonNull(floats.get(half)) : conversions.widen(half);
        widened.add(wide);
        return wide;
    }

    /** Bits are made where they are used, so that a loop need not carry both forms. */
    private Value bitsOf(Value value) {
        return carried.contains(value) ? conversions.narrowExactly(floatOf(value)) : value;
    }

    private Value carry(Instruction half) {
        Value first = half.operand(0);
        return switch (half.op()) {
            case SELECT -> out.apply(Op.SELECT, first, floatOf(half.operand(1)), floatOf(half.operand(2)));
            case XOR -> out.apply(Op.FNEG, floatOf(first));
            default -> round(first);
        };
    }

    private Value round(Value number) {
        if (!(number instanceof Instruction source && source.operands().stream().allMatch(this::isHalf))) {
            return conversions.round(number);
        }
        return switch (source.op()) {
            case FABS, FNEG, FLOOR -> number;
            case FADD, FSUB -> conversions.roundSum(number);
            case FMUL, FDIV, SQRT -> conversions.roundProduct(number);
            default -> conversions.round(number);
        };
    }

    /** Whether a float surely has the value of a half. */
    private boolean isHalf(Value single) {
        if (single instanceof Constant constant) {
            return constant.type() == Type.F32
                    && Float.float16ToFloat(Float.floatToFloat16(constant.asFloat())) == constant.asFloat();
        }
        return FoldingBuilder.madeBy(Op.HALF_TO_FLOAT, single) != null || widened.contains(single);
    }
}
