package dev.cruller.backend.vectorize;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.analysis.NarrowParameters;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.opt.FoldingBuilder;
import dev.cruller.backend.ssa.Replacements;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives the components of types such as {@code uchar16} lanes of their own width. If all that a store writes can be
 * computed in words, from the words that loads read, then no component is ever widened to 32 bits. Joins and loops
 * then carry words too.
 */
final class Narrowing {
    private final PreparedFunction function;
    private final ObjectTable objects;

    /** The loads and stores that are to move words. */
    private final Set<Instruction> chosen = new HashSet<>();

    private final Map<Value, List<Value>> words = new HashMap<>();

    private final IdLimits limits;

    /** The words of one trial or of the real code. Each parameter that it adds stands for two or four others. */
    private final class Words implements WordBuilder.Sources {
        private final boolean isTrial;
        private final Set<Instruction> loads = new HashSet<>();
        private final Map<List<Value>, Value> parameters = new HashMap<>();
        private final Deque<List<Value>> unfed = new ArrayDeque<>();

        Words(boolean isTrial) {
            this.isTrial = isTrial;
        }

        @Override
        public @Nullable Value loaded(Instruction load, int index) {
            if (!isTrial) {
                return words.get(load) instanceof List<Value> loaded ? loaded.get(index) : null;
            }
            loads.add(load);
            return movesWords(load, objects) ? new Undefined(Type.I32) : null;
        }

        @Override
        public Value carried(List<Value> lanes) {
            return parameters.computeIfAbsent(List.copyOf(lanes), key -> {
                unfed.add(key);
                return isTrial
                        ? new Undefined(Type.I32)
                        : ((Parameter) key.getFirst()).block().addParameter(Type.I32);
            });
        }

        /** Gives each new parameter its arguments, which may need further ones. Says whether they can all be made. */
        boolean feed(FoldingBuilder out) {
            while (!unfed.isEmpty()) {
                List<Value> lanes = unfed.pop();
                Block block = ((Parameter) lanes.getFirst()).block();
                for (Graph.Incoming in : function.graph().incoming(block)) {
                    List<Value> arguments = in.edge().arguments();
                    out.moveTo(isTrial ? out.block() : in.source());
                    Value word = new WordBuilder(out, limits, this, Integer.SIZE / lanes.size())
                            .word(lanes.stream()
                                    .map(lane ->
                                            arguments.get(block.parameters().indexOf(lane)))
                                    .toList());
                    if (word == null) {
                        return false;
                    }
                    if (!isTrial) {
                        arguments.add(word);
                    }
                }
            }
            return true;
        }
    }

    private Narrowing(PreparedFunction function, ObjectTable objects) {
        limits = NarrowParameters.add(function.limits(), function.graph(), function.divergence()::isUniform);
        this.function = function;
        this.objects = objects;
    }

    /** Works in place, and says whether it changed anything. It may leave a block that nothing reaches. */
    static boolean run(PreparedFunction function, ObjectTable objects) {
        List<Block> blocks = function.graph().order();
        Function whole = blocks.getFirst().function();
        List<Instruction> stores = blocks.stream()
                .flatMap(block -> block.instructions().stream())
                .filter(each -> each.op() == Op.STORE && movesWords(each, objects))
                .toList();
        if (stores.isEmpty()) {
            return false;
        }
        Narrowing pass = new Narrowing(function, objects);
        FoldingBuilder rehearsal = new FoldingBuilder(whole.addBlock());
        stores.forEach(store -> pass.tryOut(rehearsal, store));
        rehearsal.trap();

        Replacements replacements = new Replacements(whole);
        Words real = pass.new Words(false);
        blocks.forEach(block -> pass.rewrite(block, real, replacements));
        real.feed(rehearsal);
        replacements.applyTo(blocks);
        return true;
    }

    /** Private and local objects are laid out for the size of their elements. */
    private static boolean movesWords(Instruction instruction, ObjectTable objects) {
        Detail.Access access = (Detail.Access) instruction.detail();
        return access.element().size() < Integer.BYTES
                && access.size() % Integer.BYTES == 0
                && objects.known(((Instruction) instruction.operand(0)).operand(0)) instanceof Variable variable
                && (variable.space() == Space.GLOBAL || variable.space() == Space.CONSTANT);
    }

    private void tryOut(FoldingBuilder out, Instruction store) {
        Words trial = new Words(true);
        if (!function.divergence().isUniform(store) && stored(out, store, trial) != null && trial.feed(out)) {
            chosen.add(store);
            chosen.addAll(trial.loads);
        }
    }

    private @Nullable List<Value> stored(FoldingBuilder out, Instruction store, Words sources) {
        int bits = ((Detail.Access) store.detail()).element().size() * Byte.SIZE;
        WordBuilder own = new WordBuilder(out, limits, sources, bits);
        WordBuilder wider = new WordBuilder(out, limits, sources, Short.SIZE);
        List<Value> result = new ArrayList<>();
        for (int first = 1; first < store.operandCount(); first += Integer.SIZE / bits) {
            List<Value> lanes = store.operands().subList(first, first + Integer.SIZE / bits);
            if (own.word(lanes) instanceof Value word) {
                result.add(word);
            } else if (bits == Byte.SIZE
                    && wider.word(List.of(lanes.get(0), lanes.get(2))) instanceof Value even
                    && wider.word(List.of(lanes.get(1), lanes.get(3))) instanceof Value odd) {
                Constant low = Constant.i32(0x00ff00ff);
                Value high = out.apply(Op.SHL, out.apply(Op.AND, odd, low), Constant.i32(Byte.SIZE));
                result.add(out.apply(Op.OR, out.apply(Op.AND, even, low), high));
            } else {
                return null;
            }
        }
        return result;
    }

    private void rewrite(Block block, Words real, Replacements replacements) {
        List<Instruction> old = new ArrayList<>(block.instructions());
        block.instructions().clear();
        FoldingBuilder out = new FoldingBuilder(block);
        for (Instruction instruction : old) {
            out.at(instruction.location());
            if (instruction.op() == Op.PART && words.get(instruction.operand(0)) instanceof List<Value> loaded) {
                Element element = ((Detail.Access) ((Instruction) instruction.operand(0)).detail()).element();
                int offset = ((Detail.Index) instruction.detail()).value() * element.size();
                Constant shift = Constant.i32(offset % Integer.BYTES * Byte.SIZE);
                replacements.put(
                        instruction, out.wrap(element, out.apply(Op.SHR_U, loaded.get(offset / Integer.BYTES), shift)));
            } else if (!chosen.contains(instruction)) {
                block.adopt(instruction);
            } else if (instruction.op() == Op.LOAD) {
                words.put(instruction, out.load(inWords(instruction), instruction.operand(0)));
            } else {
                List<Value> values = Objects.requireNonNull(stored(out, instruction, real));
                out.store(inWords(instruction), instruction.operand(0), values);
            }
        }
    }

    private static Detail.Access inWords(Instruction instruction) {
        Detail.Access access = (Detail.Access) instruction.detail();
        return new Detail.Access(
                Element.I32, access.size() / Integer.BYTES, access.space(), access.alignment(), access.isVolatile());
    }
}
