package dev.cruller.spirv.lower;

import dev.cruller.ir.Address;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.type.CompositeType;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.ScalarRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes with which a global or constant variable starts. */
final class InitialValue {
    private final BodyBuilder constants;
    private final byte[] bytes;
    private final List<Variable.Relocation> relocations = new ArrayList<>();

    private InitialValue(BodyBuilder constants, int size) {
        this.constants = constants;
        this.bytes = new byte[size];
    }

    /** Whether a constant leaves every byte zero, or leaves it open. */
    static boolean isBlank(@Nullable SpirvInstruction constant) {
        return constant != null && (constant.opcode() == Opcode.CONSTANT_NULL || constant.opcode() == Opcode.UNDEF);
    }

    /** Takes a builder outside any function, in which constants are computed. */
    static void give(Variable variable, SpirvInstruction declaration, SpirvType type, BodyBuilder constants) {
        InitialValue value = new InitialValue(constants, (int) variable.size());
        value.write(declaration, 1, type, 0);
        if (variable.space() != Space.LOCAL) {
            variable.initialize(value.bytes, value.relocations);
        } else if (!Arrays.equals(value.bytes, new byte[value.bytes.length]) || !value.relocations.isEmpty()) {
            // Translators spell its open value out, member by member.
            throw declaration.error("a local variable cannot have an initial value");
        }
    }

    /** An array is written element by element, so it may be larger than a value can be. */
    private void write(SpirvInstruction user, int operand, SpirvType type, long offset) {
        constants.unit().spend(user, 1);
        SpirvInstruction constant = constants.unit().moduleValue(user.word(operand));
        if (isBlank(constant)) {
            return;
        }
        if (constant != null
                && (constant.opcode() == Opcode.CONSTANT_COMPOSITE
                        || constant.opcode() == Opcode.SPEC_CONSTANT_COMPOSITE)
                && type instanceof CompositeType composite
                && composite.count() == constant.count()) {
            for (int i = 0; i < constant.count(); i++) {
                write(constant, i, composite.member(i), offset + composite.offset(i));
            }
            return;
        }
        constants.turnTo(user);
        Iterator<Value> scalars = constants.operand(operand, type).iterator();
        for (ScalarRun run : type.runs()) {
            for (long at = run.offset(); at < run.end(); at += run.kind().size()) {
                write(scalars.next(), run.kind().size(), offset + at, 0);
            }
        }
    }

    private void write(Value value, int size, long offset, long addend) {
        switch (value) {
            case Undefined _ -> {}
            case Constant constant -> {
                for (int i = 0; i < size; i++) {
                    bytes[(int) offset + i] = (byte) ((constant.bits() + addend) >> (i * Byte.SIZE));
                }
            }
            case Address(Variable target)
            when size == Long.BYTES && (target.space() == Space.GLOBAL || target.space() == Space.CONSTANT) ->
                relocations.add(new Variable.Relocation(offset, target, addend));
            case Instruction step
            when (step.op() == Op.OFFSET || step.op() == Op.ADD) && step.operand(1) instanceof Constant distance -> {
                constants.unit().spend(constants.current(), 1);
                write(step.operand(0), size, offset, addend + distance.bits());
            }
            case Instruction cast
            when cast.op() == Op.POINTER_TO_INT || cast.op() == Op.INT_TO_POINTER -> {
                constants.unit().spend(constants.current(), 1);
                write(cast.operand(0), size, offset, addend);
            }
            default ->
                throw constants.error(
                        "an initial value must be a number, or the address of a global or constant variable");
        }
    }
}
