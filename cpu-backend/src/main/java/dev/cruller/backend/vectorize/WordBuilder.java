package dev.cruller.backend.vectorize;

import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.analysis.Interval;
import dev.cruller.backend.opt.FoldingBuilder;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Detail.InWord.Kind;
import dev.cruller.ir.Element;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes two or four like values at once, as the 16- or 8-bit lanes of one word. A lane gets only the low bits of its
 * value, so an operation that looks at the others needs operands that fit. Each method gives null where that fails.
 */
final class WordBuilder {
    /** Where the words come from that are not computed. */
    interface Sources {
        /** One word of what a narrow load reads, or null if it cannot be read as words. */
        @Nullable
        Value loaded(Instruction load, int index);

        /** The word with some parameters of one block in its lanes. */
        Value carried(List<Value> parameters);
    }

    private final FoldingBuilder out;
    private final IdLimits limits;
    private final Sources sources;
    private final int bits;
    private final Element unsigned;
    private final Element signed;
    private final Map<List<Value>, @Nullable Value> made = new HashMap<>();

    WordBuilder(FoldingBuilder out, IdLimits limits, Sources sources, int bits) {
        this.out = out;
        this.limits = limits;
        this.sources = sources;
        this.bits = bits;
        unsigned = bits == Byte.SIZE ? Element.U8 : Element.U16;
        signed = bits == Byte.SIZE ? Element.I8 : Element.I16;
    }

    /** The word with these values in its lanes. A truth value sets all bits of its lane, or none. */
    @Nullable
    Value word(List<Value> lanes) {
        if (!made.containsKey(lanes)) {
            made.put(lanes, make(lanes));
        }
        return made.get(lanes);
    }

    private @Nullable Value make(List<Value> lanes) {
        Value first = lanes.getFirst();
        if (lanes.stream().allMatch(Constant.class::isInstance)
                || Collections.frequency(lanes, first) == lanes.size()) {
            return first instanceof Constant ? pack(lanes) : out.apply(Op.MUL, low(first), repeated(1));
        }
        if (first instanceof Parameter parameter) {
            Block block = parameter.block();
            return block != block.function().entry() && block.parameters().containsAll(lanes)
                    ? sources.carried(lanes)
                    : null;
        }
        if (!(first instanceof Instruction example)
                || !lanes.stream().allMatch(lane -> FoldingBuilder.madeBy(example.op(), lane) != null)) {
            return null;
        }
        if (example.op() == Op.PART) {
            return loaded(lanes);
        }
        if (!example.op().isArithmetic()
                || example.operand(0).type().isWide()
                || example.operand(0).type().isFloat()) {
            return null;
        }

        List<Value> a = operands(lanes, 0);
        List<Value> b = operands(lanes, example.operandCount() - 1);
        return switch (example.op()) {
            case AND, OR, XOR ->
                word(a) instanceof Value x && word(b) instanceof Value y ? out.apply(example.op(), x, y) : null;
            case ADD -> inWord(Kind.ADD, unsigned, a, b);
            case SUB -> inWord(Kind.SUB, unsigned, a, b);
            case MUL -> inWord(Kind.MUL, unsigned, a, b);
            case SHL, SHR_S, SHR_U ->
                sameConstant(b) instanceof Long count ? shift(example.op(), a, count.intValue()) : null;
            case MIN_S, MAX_S -> saturated(lanes) instanceof Value sum ? sum : ordered(example.op(), a, b);
            case MIN_U, MAX_U, EQ, NE, LT_S, LE_S, LT_U, LE_U -> ordered(example.op(), a, b);
            case SELECT ->
                word(a) instanceof Value mask
                                && word(operands(lanes, 1)) instanceof Value x
                                && word(b) instanceof Value y
                        ? out.apply(Op.XOR, y, out.apply(Op.AND, out.apply(Op.XOR, x, y), mask))
                        : null;
            default -> null;
        };
    }

    private Value low(Value value) {
        Constant all = Constant.i32((1 << bits) - 1);
        return value.type() == Type.BOOL
                ? out.apply(Op.SELECT, value, all, Constant.i32(0))
                : out.apply(Op.AND, value, all);
    }

    private Value pack(List<Value> constants) {
        long word = 0;
        for (Value constant : constants.reversed()) {
            word = word << bits | ((Constant) low(constant)).bits();
        }
        return Constant.i32((int) word);
    }

    private Constant repeated(int lane) {
        return Constant.i32((lane & ((1 << bits) - 1)) * (bits == Byte.SIZE ? 0x01010101 : 0x00010001));
    }

    private static List<Value> operands(List<Value> lanes, int index) {
        List<Value> operands = new ArrayList<>(lanes.size());
        for (Value lane : lanes) {
            operands.add(((Instruction) lane).operand(index));
        }
        return operands;
    }

    private static @Nullable Long sameConstant(List<Value> lanes) {
        return lanes.getFirst() instanceof Constant first && Collections.frequency(lanes, first) == lanes.size()
                ? first.bits()
                : null;
    }

    /** Lanes of 16 bits also take every other byte of a word. */
    private @Nullable Value loaded(List<Value> parts) {
        Instruction load = (Instruction) ((Instruction) parts.getFirst()).operand(0);
        if (!(load.detail() instanceof Detail.Access access)
                || (access.element().size() != unsigned.size() && access.element() != Element.U8)) {
            return null;
        }
        int step = unsigned.size() / access.element().size();
        int first = ((Detail.Index) ((Instruction) parts.getFirst()).detail()).value();
        for (int i = 0; i < parts.size(); i++) {
            Instruction part = (Instruction) parts.get(i);
            if (part.operand(0) != load || ((Detail.Index) part.detail()).value() != first + i * step) {
                return null;
            }
        }
        int skipped = first % (parts.size() * step);
        if (skipped >= step || !(sources.loaded(load, first / (parts.size() * step)) instanceof Value word)) {
            return null;
        }
        return step == 1
                ? word
                : out.apply(Op.AND, out.apply(Op.SHR_U, word, Constant.i32(skipped * Byte.SIZE)), repeated(0xff));
    }

    private @Nullable Value inWord(Kind kind, Element element, List<Value> a, List<Value> b) {
        return word(a) instanceof Value x && word(b) instanceof Value y
                ? out.emit(Op.IN_WORD, Type.I32, new Detail.InWord(kind, element), x, y)
                : null;
    }

    private long least(Element element) {
        return element == signed ? -1 << (bits - 1) : 0;
    }

    private long greatest(Element element) {
        return least(element) + (1 << bits) - 1;
    }

    private boolean fit(Element element, List<Value> lanes) {
        return lanes.stream().allMatch(lane -> Interval.of(lane, limits).within(least(element), greatest(element)));
    }

    private @Nullable Value shift(Op op, List<Value> a, int count) {
        int spare = Integer.SIZE - bits;
        if (op != Op.SHL
                && count == spare
                && a.stream().allMatch(lane -> FoldingBuilder.madeBy(Op.SHL, lane) != null)
                && sameConstant(operands(a, 1)) instanceof Long up
                && up == spare) {
            return word(operands(a, 0));
        }
        if (count < 0 || count >= bits || !(word(a) instanceof Value word)) {
            return null;
        }
        if (op == Op.SHL) {
            return out.apply(Op.AND, out.apply(op, word, Constant.i32(count)), repeated(-1 << count));
        }
        Value moved =
                out.apply(Op.AND, out.apply(Op.SHR_U, word, Constant.i32(count)), repeated((1 << (bits - count)) - 1));
        if (fit(unsigned, a)) {
            return moved;
        }
        Constant sign = repeated(1 << (bits - 1 - count));
        return op == Op.SHR_S && fit(signed, a)
                ? out.emit(
                        Op.IN_WORD,
                        Type.I32,
                        new Detail.InWord(Kind.SUB, unsigned),
                        out.apply(Op.XOR, moved, sign),
                        sign)
                : null;
    }

    private @Nullable Value ordered(Op op, List<Value> a, List<Value> b) {
        Element element = fit(unsigned, a) && fit(unsigned, b) ? unsigned : signed;
        if (!fit(element, a) || !fit(element, b)) {
            return null;
        }
        // Extending by the sign keeps the unsigned order too.
        Element order = op == Op.MIN_U || op == Op.MAX_U || op == Op.LT_U || op == Op.LE_U ? unsigned : element;
        return switch (op) {
            case MIN_S, MIN_U -> inWord(Kind.MIN, order, a, b);
            case MAX_S, MAX_U -> inWord(Kind.MAX, order, a, b);
            case EQ -> inWord(Kind.EQUAL, order, a, b);
            case NE -> not(inWord(Kind.EQUAL, order, a, b));
            case LT_S, LT_U -> inWord(Kind.LESS, order, a, b);
            default -> not(inWord(Kind.LESS, order, b, a));
        };
    }

    private @Nullable Value not(@Nullable Value mask) {
        return mask == null ? null : out.apply(Op.XOR, mask, Constant.i32(-1));
    }

    /** A sum or difference that is clamped to just what a lane holds. */
    private @Nullable Value saturated(List<Value> lanes) {
        for (Element element : List.of(unsigned, signed)) {
            List<Value> core = unclamped(
                    unclamped(unclamped(lanes, Op.MAX_S, least(element)), Op.MIN_S, greatest(element)),
                    Op.MAX_S,
                    least(element));
            for (Op op : List.of(Op.ADD, Op.SUB)) {
                if (core.stream().allMatch(lane -> FoldingBuilder.madeBy(op, lane) != null)
                        && fit(element, lanes)
                        && fit(element, operands(core, 0))
                        && fit(element, operands(core, 1))) {
                    return inWord(
                            op == Op.ADD ? Kind.ADD_SATURATED : Kind.SUB_SATURATED,
                            element,
                            operands(core, 0),
                            operands(core, 1));
                }
            }
        }
        return null;
    }

    private static List<Value> unclamped(List<Value> lanes, Op op, long bound) {
        return lanes.stream().allMatch(lane -> FoldingBuilder.madeBy(op, lane) != null)
                        && sameConstant(operands(lanes, 1)) instanceof Long limit
                        && limit == bound
                ? operands(lanes, 0)
                : lanes;
    }
}
