package dev.cruller.backend.ssa;

import dev.cruller.ir.Block;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies blocks as they are, so that passes which work in place never touch the front end's functions. */
public final class Clone {

    private final @Nullable Block[] blocks;
    private final @Nullable Value[] values;
    private final List<Block> reached = new ArrayList<>();
    private Function copy;

    /** One of these can copy many parts of a function, each at a cost that follows the size of that part. */
    public Clone(Function source) {
        this.copy = source;
        this.blocks = new Block[source.blockCount()];
        this.values = new Value[source.valueCount()];
    }

    public static Function of(Function source) {
        return new Clone(source).from(source.entry(), source.emptyCopy());
    }

    /** Fills an empty function with all that can be reached from a block, which must use no value from before it. */
    public Function from(Block start, Function empty) {
        copy = empty;
        block(start);
        // A block is reached only after those that dominate it, so its operands are known.
        for (int i = 0; i < reached.size(); i++) {
            fill(reached.get(i));
        }
        for (Block block : reached) {
            blocks[block.id()] = null;
        }
        reached.clear();
        return empty;
    }

    private Block block(Block source) {
        Block block = blocks[source.id()];
        if (block == null) {
            block = copy.addBlock();
            blocks[source.id()] = block;
            for (int i = 0; i < source.parameters().size(); i++) {
                Parameter parameter = source.parameters().get(i);
                values[parameter.id()] =
                        block == copy.entry() ? block.parameters().get(i) : block.addParameter(parameter.type());
            }
            reached.add(source);
        }
        return block;
    }

    private void fill(Block source) {
        Block block = block(source);
        for (Instruction old : source.instructions()) {
            Value[] operands = values(old.operands()).toArray(new Value[0]);
            values[old.id()] = block.append(old.op(), old.type(), old.detail(), old.location(), operands);
        }
        block.setTerminator(
                switch (source.terminator()) {
                    case Terminator.Jump jump -> new Terminator.Jump(edge(jump.edge()), jump.location());
                    case Terminator.Branch branch ->
                        new Terminator.Branch(
                                value(branch.condition()),
                                edge(branch.ifTrue()),
                                edge(branch.ifFalse()),
                                branch.location());
                    case Terminator.Return exit -> new Terminator.Return(values(exit.values()), exit.location());
                    case Terminator.Trap trap -> trap;
                });
    }

    private Edge edge(Edge source) {
        return new Edge(block(source.target()), values(source.arguments()));
    }

    private List<Value> values(List<Value> sources) {
        List<Value> result = new ArrayList<>(sources.size());
        for (Value source : sources) {
            result.add(value(source));
        }
        return result;
    }

    private Value value(Value source) {
        return source instanceof Definition definition ? Objects.requireNonNull(values[definition.id()]) : source;
    }
}
