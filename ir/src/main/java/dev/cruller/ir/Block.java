package dev.cruller.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instructions that run in order, and a terminator. Blocks compare by identity, and passes edit their lists. */
public final class Block {
    private final Function function;
    private final int id;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Instruction> instructions = new ArrayList<>();
    private @Nullable Terminator terminator;

    Block(Function function, int id) {
        this.function = function;
        this.id = id;
    }

    public Function function() {
        return function;
    }

    /** A number below {@link Function#blockCount()} that no other block of the function has. */
    public int id() {
        return id;
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    public List<Instruction> instructions() {
        return instructions;
    }

    public Parameter addParameter(Type type) {
        Parameter parameter = new Parameter(this, type);
        parameters.add(parameter);
        return parameter;
    }

    public Instruction append(Op op, Type type, Detail detail, Location location, Value... operands) {
        Instruction instruction = new Instruction(this, op, type, detail, location, operands);
        instructions.add(instruction);
        return instruction;
    }

    /** Appends an instruction of the same function, which the caller takes out of its old block. */
    public void adopt(Instruction instruction) {
        instruction.moveTo(this);
        instructions.add(instruction);
    }

    public boolean isTerminated() {
        return terminator != null;
    }

    public Terminator terminator() {
        if (terminator == null) {
            throw new IllegalStateException(this + " of " + function.name() + " has no terminator");
        }
        return terminator;
    }

    public void setTerminator(Terminator terminator) {
        this.terminator = terminator;
    }

    @Override
    public String toString() {
        return "block" + id;
    }
}
