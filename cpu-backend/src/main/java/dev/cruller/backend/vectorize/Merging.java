package dev.cruller.backend.vectorize;

import dev.cruller.backend.analysis.Interval;
import dev.cruller.backend.analysis.StrideGuesses;
import dev.cruller.backend.opt.FoldingBuilder;
import dev.cruller.backend.ssa.Replacements;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Merges the loads, or the stores, that one block makes of neighbouring fields of a record. Lanes that lie a record
 * apart then move whole vectors once for all fields, and lanes that lie anywhere share their indices and checks.
 */
final class Merging {
    private static final int MOST_COMPONENTS = 16;

    /** How many instructions with effects an access may pass. */
    private static final int FARTHEST = 64;

    private final PreparedFunction function;
    private final StrideGuesses guesses;
    private final Aliases aliases;
    private final Map<Instruction, LinearOffset> offsets = new HashMap<>();
    private final Map<Instruction, List<MergedAccess>> pieces = new HashMap<>();
    private final Map<Value, List<Value>> tuples = new HashMap<>();
    private final Replacements replacements;

    private Merging(PreparedFunction function, StrideGuesses guesses, Aliases aliases) {
        this.function = function;
        this.guesses = guesses;
        this.aliases = aliases;
        replacements = new Replacements(function.graph().order().getFirst().function());
    }

    /** Works in place, and gives the pieces of each merged access. */
    static Map<Instruction, List<MergedAccess>> run(PreparedFunction function, StrideGuesses guesses, Aliases aliases) {
        Merging pass = new Merging(function, guesses, aliases);
        for (Block block : function.graph().order()) {
            // One after the other, or a load on its way up could pass a store on its way down.
            pass.rewrite(block, pass.group(effects(block), Op.LOAD));
            pass.rewrite(block, pass.group(effects(block).reversed(), Op.STORE));
        }
        pass.replacements.applyTo(function.graph().order());
        return pass.pieces;
    }

    private static List<Instruction> effects(Block block) {
        List<Instruction> effects = new ArrayList<>(block.instructions());
        effects.removeIf(instruction -> instruction.op().isPure());
        return effects;
    }

    /** For each access that is to be merged, its group. That starts with the one whose place the group takes. */
    private Map<Instruction, List<Instruction>> group(List<Instruction> order, Op op) {
        Map<Instruction, List<Instruction>> groups = new HashMap<>();
        for (int i = 0; i < order.size(); i++) {
            Instruction leader = order.get(i);
            if (leader.op() != op || groups.containsKey(leader) || !gains(leader)) {
                continue;
            }
            List<Instruction> group = new ArrayList<>(List.of(leader));
            for (int j = i + 1; j < Math.min(order.size(), i + FARTHEST); j++) {
                Instruction next = order.get(j);
                if (next.op() == op
                        && !groups.containsKey(next)
                        && fits(group, next)
                        && mayPass(next, order.subList(i, j))) {
                    group.add(next);
                }
            }
            if (group.size() > 1 && (op == Op.LOAD || isDense(group))) {
                group.forEach(member -> groups.put(member, group));
            }
        }
        return groups;
    }

    /** Neighbouring lanes that already touch the same or neighbouring elements gain nothing. */
    private boolean gains(Instruction access) {
        if (aliases.isInLongPrivate(access)) {
            return !function.divergence().isUniform(pointer(access).operand(1));
        }
        return aliases.isMovable(access)
                && !(guesses.stride(pointer(access).operand(1)) instanceof Long stride
                        && Math.abs(stride) <= detail(access).size());
    }

    private boolean fits(List<Instruction> group, Instruction next) {
        Element element = detail(group.getFirst()).element();
        Element its = detail(next).element();
        if (!isNear(group.getFirst(), next)
                || !(its == element || (its.size() == element.size() && its.size() >= Integer.BYTES))) {
            return false;
        }
        long length = Math.max(end(group), end(List.of(next))) - Math.min(start(group), start(List.of(next)));
        return (offset(next).constant() - start(group)) % element.size() == 0
                && length <= (long) MOST_COMPONENTS * element.size();
    }

    /** Whether two accesses lie a small and fixed distance apart. */
    private boolean isNear(Instruction a, Instruction b) {
        return (aliases.isMovable(b) || aliases.isInLongPrivate(b))
                && pointer(a).operand(0).equals(pointer(b).operand(0))
                && offset(a).terms().equals(offset(b).terms())
                && new Interval(offset(a).constant(), offset(a).constant()).fitsInt()
                && new Interval(offset(b).constant(), offset(b).constant()).fitsInt();
    }

    private boolean mayPass(Instruction access, List<Instruction> between) {
        List<Instruction> own = List.of(access);
        for (Instruction other : between) {
            if (aliases.conflict(access, other)
                    && !(isNear(access, other)
                            && (end(own) <= start(List.of(other)) || end(List.of(other)) <= start(own)))) {
                return false;
            }
        }
        return true;
    }

    private boolean isDense(List<Instruction> stores) {
        return end(stores) - start(stores)
                == stores.stream().mapToLong(store -> detail(store).size()).sum();
    }

    private void rewrite(Block block, Map<Instruction, List<Instruction>> groups) {
        List<Instruction> old = new ArrayList<>(block.instructions());
        block.instructions().clear();
        FoldingBuilder out = new FoldingBuilder(block);
        for (Instruction instruction : old) {
            List<Instruction> group = groups.get(instruction);
            if (instruction.op() == Op.PART && tuples.get(instruction.operand(0)) instanceof List<Value> tuple) {
                replacements.put(instruction, tuple.get(((Detail.Index) instruction.detail()).value()));
            } else if (group == null) {
                block.adopt(instruction);
            } else if (group.getFirst() == instruction) {
                out.at(instruction.location());
                merge(out, group);
            }
        }
    }

    private void merge(FoldingBuilder out, List<Instruction> group) {
        Instruction leader = group.getFirst();
        Element element = detail(leader).element();
        long start = start(group);
        List<MergedAccess> parts = new ArrayList<>();
        for (Instruction member : leader.op() == Op.LOAD ? group : group.reversed()) {
            parts.add(new MergedAccess(member, (int) (offset(member).constant() - start) / element.size()));
        }
        Value lowest = out.apply(
                Op.ADD,
                pointer(leader).operand(1),
                Constant.i64(start - offset(leader).constant()));
        Value pointer =
                out.emit(Op.POINTER, Type.POINTER, Detail.NONE, pointer(leader).operand(0), lowest);
        Detail.Access access = new Detail.Access(
                element,
                (int) (end(group) - start) / element.size(),
                detail(leader).space(),
                1,
                false);
        pieces.put(
                leader.op() == Op.LOAD ? load(out, access, pointer, parts) : store(out, access, pointer, parts), parts);
    }

    private Instruction load(FoldingBuilder out, Detail.Access access, Value pointer, List<MergedAccess> parts) {
        int position = out.block().instructions().size();
        List<Value> loaded = out.load(access, pointer);
        for (MergedAccess piece : parts) {
            Detail.Access own = detail(piece.access());
            List<Value> values = new ArrayList<>();
            for (Value value : loaded.subList(piece.first(), piece.first() + own.count())) {
                values.add(as(out, own.element().type(), value));
            }
            if (own.count() == 1) {
                replacements.put(piece.access(), values.getFirst());
            } else {
                tuples.put(piece.access(), values);
            }
        }
        return out.block().instructions().get(position);
    }

    private static Instruction store(
            FoldingBuilder out, Detail.Access access, Value pointer, List<MergedAccess> parts) {
        Value[] values = new Value[access.count()];
        for (MergedAccess piece : parts) {
            for (int i = 1; i < piece.access().operandCount(); i++) {
                values[piece.first() + i - 1] =
                        as(out, access.element().type(), piece.access().operand(i));
            }
        }
        out.store(access, pointer, List.of(values));
        return out.block().instructions().getLast();
    }

    private static Value as(FoldingBuilder out, Type type, Value value) {
        return value.type() == type ? value : out.convert(Op.BITCAST, type, value);
    }

    private long start(List<Instruction> group) {
        return group.stream()
                .mapToLong(member -> offset(member).constant())
                .min()
                .orElseThrow();
    }

    private long end(List<Instruction> group) {
        return group.stream()
                .mapToLong(member -> offset(member).constant() + detail(member).size())
                .max()
                .orElseThrow();
    }

    private LinearOffset offset(Instruction access) {
        return offsets.computeIfAbsent(
                access,
                _ -> new LinearOffset(pointer(access).operand(1), function.limits(), aliases.isInLongPrivate(access)));
    }

    private static Instruction pointer(Instruction access) {
        return (Instruction) access.operand(0);
    }

    private static Detail.Access detail(Instruction access) {
        return (Detail.Access) access.detail();
    }
}
