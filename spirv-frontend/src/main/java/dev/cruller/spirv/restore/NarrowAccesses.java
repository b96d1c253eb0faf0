package dev.cruller.spirv.restore;

import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;

/** Cuts the loads and stores of vectors down to the components that matter. */
public final class NarrowAccesses {
    private NarrowAccesses() {}

    /** Some neighbouring components of an access. */
    private record Span(int start, int end) {
        Detail.Access of(Detail.Access whole) {
            return new Detail.Access(
                    whole.element(),
                    end - start,
                    whole.space(),
                    Math.min(whole.alignment(), whole.element().size()),
                    false);
        }

        Value pointer(Builder out, Instruction access) {
            long distance =
                    (long) start * ((Detail.Access) access.detail()).element().size();
            return start == 0 ? access.operand(0) : out.apply(Op.OFFSET, access.operand(0), Constant.i64(distance));
        }
    }

    public static void run(Function function) {
        function.blocks().forEach(NarrowAccesses::narrowStores);
        Set<Value> used = OperandWalk.used(function);
        Map<Value, Value> replaced = new HashMap<>();
        function.blocks().forEach(block -> narrowLoads(block, used, replaced));
        OperandWalk.replace(function, value -> replaced.getOrDefault(value, value));
    }

    private static boolean isVector(Instruction instruction, Op op) {
        return instruction.op() == op
                && instruction.detail() instanceof Detail.Access access
                && access.count() > 1
                && !access.isVolatile();
    }

    /** Leaves out what is undefined, and what was just read from the same place. */
    private static void narrowStores(Block block) {
        Builder out = new Builder(block);
        Set<Value> fresh = new HashSet<>();
        for (Instruction instruction : OperandWalk.takeInstructions(block)) {
            List<Span> spans = isVector(instruction, Op.STORE)
                    ? spans(
                            instruction,
                            i -> !(instruction.operand(1 + i) instanceof Undefined)
                                    && !isWrittenBack(instruction, i, fresh))
                    : null;
            if (spans == null || isWhole(spans, instruction)) {
                block.adopt(instruction);
            } else {
                out.at(instruction.location());
                for (Span span : spans) {
                    List<Value> components = instruction.operands().subList(1 + span.start(), 1 + span.end());
                    out.store(
                            span.of((Detail.Access) instruction.detail()), span.pointer(out, instruction), components);
                }
            }
            if (isVector(instruction, Op.LOAD)) {
                fresh.add(instruction);
            } else if (!instruction.op().isPure() && !instruction.op().isNote() && instruction.op() != Op.LOAD) {
                fresh.clear();
            }
        }
    }

    private static boolean isWrittenBack(Instruction store, int component, Set<Value> fresh) {
        return store.operand(1 + component) instanceof Instruction part
                && part.detail() instanceof Detail.Index(int index)
                && index == component
                && part.operand(0) instanceof Instruction load
                && fresh.contains(load)
                && load.operand(0).equals(store.operand(0))
                && ((Detail.Access) load.detail()).element() == ((Detail.Access) store.detail()).element();
    }

    private static void narrowLoads(Block block, Set<Value> used, Map<Value, Value> replaced) {
        Builder out = new Builder(block);
        List<Instruction> instructions = OperandWalk.takeInstructions(block);
        Map<Value, Map<Integer, Instruction>> parts = new HashMap<>();
        for (Instruction part : instructions) {
            if (part.op() == Op.PART && used.contains(part)) {
                parts.computeIfAbsent(part.operand(0), _ -> new HashMap<>())
                        .put(((Detail.Index) part.detail()).value(), part);
            }
        }
        for (Instruction instruction : instructions) {
            Map<Integer, Instruction> wanted = parts.getOrDefault(instruction, Map.of());
            List<Span> spans = isVector(instruction, Op.LOAD) ? spans(instruction, wanted::containsKey) : null;
            if (spans != null && !isWhole(spans, instruction)) {
                out.at(instruction.location());
                for (Span span : spans) {
                    List<Value> loaded =
                            out.load(span.of((Detail.Access) instruction.detail()), span.pointer(out, instruction));
                    for (int i = span.start(); i < span.end(); i++) {
                        replaced.put(Objects.requireNonNull(wanted.get(i)), loaded.get(i - span.start()));
                    }
                }
            } else if (instruction.op() != Op.PART
                    || (used.contains(instruction) && !replaced.containsKey(instruction))) {
                block.adopt(instruction);
            }
        }
    }

    private static boolean isWhole(List<Span> spans, Instruction access) {
        return spans.equals(List.of(new Span(0, ((Detail.Access) access.detail()).count())));
    }

    private static List<Span> spans(Instruction access, IntPredicate matters) {
        int count = ((Detail.Access) access.detail()).count();
        List<Span> spans = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= count; i++) {
            if (i == count || !matters.test(i)) {
                if (start < i) {
                    spans.add(new Span(start, i));
                }
                start = i + 1;
            }
        }
        return spans;
    }
}
