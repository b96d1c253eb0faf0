package dev.cruller.backend.opt;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.ssa.Replacements;
import dev.cruller.backend.ssa.Uses;
import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the accesses of a private variable that is used in pieces of several sizes, as a union is, until any two are the
 * same bytes or apart. The variable can then become values. It takes a function whose offsets are folded.
 */
public final class SplitAggregates {
    private static final int LARGEST = 1024;

    private record Target(Variable variable, int offset) {}

    /** The offsets at which an element of some access starts or ends. */
    private final Map<Variable, BitSet> cuts = new HashMap<>();

    private final Set<Variable> pinned = new HashSet<>();
    private final Map<Value, List<Value>> tuples = new HashMap<>();
    private final Replacements replacements;
    private boolean changed;

    private SplitAggregates(Function function) {
        replacements = new Replacements(function);
    }

    /** Works in place, and says whether it changed anything. */
    public static boolean run(Function function) {
        List<Block> blocks = new Graph(function).order();
        SplitAggregates pass = new SplitAggregates(function);
        blocks.forEach(pass::survey);
        pass.cuts.keySet().removeAll(pass.pinned);
        pass.cuts.values().forEach(SplitAggregates::cutToPowersOfTwo);
        blocks.forEach(pass::rewrite);
        pass.replacements.applyTo(blocks);
        return pass.changed;
    }

    private static @Nullable Target target(Value pointer) {
        Value base = pointer;
        long offset = 0;
        if (FoldingBuilder.madeBy(Op.OFFSET, pointer) instanceof Instruction moved
                && moved.operand(1) instanceof Constant distance) {
            base = moved.operand(0);
            offset = distance.bits();
        }
        return base instanceof Address address
                        && address.variable().space() == Space.PRIVATE
                        && offset >= 0
                        && offset < Math.min(address.variable().size(), LARGEST)
                ? new Target(address.variable(), (int) offset)
                : null;
    }

    private void survey(Block block) {
        for (Instruction instruction : block.instructions()) {
            boolean understood = instruction.op() == Op.UNSET || target(instruction) != null;
            if (instruction.detail() instanceof Detail.Access access
                    && target(instruction.operand(0)) instanceof Target target) {
                understood =
                        target.offset() + access.size() <= target.variable().size();
                for (int i = 0; i <= access.count(); i++) {
                    cuts.computeIfAbsent(target.variable(), _ -> new BitSet())
                            .set(target.offset() + i * access.element().size());
                }
            }
            instruction
                    .operands()
                    .subList(understood ? 1 : 0, instruction.operandCount())
                    .forEach(this::pin);
        }
        for (Edge edge : block.terminator().edges()) {
            edge.arguments().forEach(this::pin);
        }
        Uses.deciding(block.terminator()).forEach(this::pin);
    }

    private void pin(Value value) {
        if (value.type() == Type.POINTER && FoldingBuilder.root(value) instanceof Variable variable) {
            pinned.add(variable);
        }
    }

    /** No element has more than eight bytes, so a longer run lies between accesses. */
    private static void cutToPowersOfTwo(BitSet cuts) {
        for (int start = cuts.nextSetBit(0); start < cuts.length() - 1; start = cuts.nextSetBit(start + 1)) {
            int size = cuts.nextSetBit(start + 1) - start;
            if (size < Long.BYTES) {
                cuts.set(start + Integer.highestOneBit(size));
            }
        }
    }

    private void rewrite(Block block) {
        List<Instruction> old = new ArrayList<>(block.instructions());
        block.instructions().clear();
        FoldingBuilder out = new FoldingBuilder(block);
        for (Instruction instruction : old) {
            if (instruction.op() == Op.PART && tuples.get(instruction.operand(0)) instanceof List<Value> tuple) {
                replacements.put(instruction, tuple.get(((Detail.Index) instruction.detail()).value()));
            } else if (instruction.detail() instanceof Detail.Access access
                    && target(instruction.operand(0)) instanceof Target target
                    && cuts.get(target.variable()) instanceof BitSet its
                    && its.get(target.offset(), target.offset() + access.size()).cardinality() > access.count()) {
                out.at(instruction.location());
                split(out, instruction, target, its);
                changed = true;
            } else {
                block.adopt(instruction);
            }
        }
    }

    private void split(FoldingBuilder out, Instruction instruction, Target target, BitSet its) {
        Detail.Access access = (Detail.Access) instruction.detail();
        Element element = access.element();
        Type whole = element.size() == Long.BYTES ? Type.I64 : Type.I32;
        List<Value> loaded = new ArrayList<>();
        for (int i = 0; i < access.count(); i++) {
            int first = target.offset() + i * element.size();
            boolean loads = instruction.op() == Op.LOAD;
            Value bits = loads ? Constant.zero(whole) : as(out, whole, instruction.operand(1 + i));
            for (int start = first; start < first + element.size(); start = its.nextSetBit(start + 1)) {
                Element piece = unsigned(its.nextSetBit(start + 1) - start);
                Detail.Access one = new Detail.Access(piece, 1, Space.PRIVATE, 1, false);
                Value pointer = out.apply(Op.OFFSET, new Address(target.variable()), Constant.i64(start));
                Constant shift = new Constant(whole, (long) Byte.SIZE * (start - first));
                if (loads) {
                    Value part = out.load(one, pointer).getFirst();
                    part = part.type() == whole ? part : out.convert(Op.EXTEND_U, whole, part);
                    bits = out.apply(Op.OR, bits, out.apply(Op.SHL, part, shift));
                } else {
                    Value part = out.apply(Op.SHR_U, bits, shift);
                    part = piece.type() == whole ? part : out.convert(Op.TRUNCATE, Type.I32, part);
                    out.store(one, pointer, List.of(part));
                }
            }
            if (loads) {
                loaded.add(out.wrap(element, as(out, element.type(), bits)));
            }
        }
        if (instruction.type() == Type.TUPLE) {
            tuples.put(instruction, loaded);
        } else if (!loaded.isEmpty()) {
            replacements.put(instruction, loaded.getFirst());
        }
    }

    static Element unsigned(int size) {
        return size == 1 ? Element.U8 : size == 2 ? Element.U16 : size == Integer.BYTES ? Element.I32 : Element.I64;
    }

    /** The same bits as another type of that width. */
    private static Value as(FoldingBuilder out, Type type, Value value) {
        Op op = value.type() == Type.POINTER
                ? Op.POINTER_TO_INT
                : type == Type.POINTER ? Op.INT_TO_POINTER : Op.BITCAST;
        return value.type() == type ? value : out.convert(op, type, value);
    }
}
