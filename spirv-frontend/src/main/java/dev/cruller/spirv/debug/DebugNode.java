package dev.cruller.spirv.debug;

import dev.cruller.spirv.read.InstructionSet;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.read.SpirvModule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instruction of any debug set. An operand that is missing or of the wrong kind reads as zero, empty or null. */
record DebugNode(SpirvModule module, InstructionSet set, SpirvInstruction instruction) {
    static final int BASIC = 2;
    static final int POINTER = 3;
    static final int QUALIFIER = 4;
    static final int ARRAY = 5;
    static final int VECTOR = 6;
    static final int TYPEDEF = 7;
    static final int ENUM = 9;
    static final int COMPOSITE = 10;
    static final int MEMBER = 11;
    static final int INHERITANCE = 12;
    static final int TEMPLATE = 14;
    static final int GLOBAL_VARIABLE = 18;
    static final int FUNCTION = 20;
    static final int LEXICAL_BLOCK = 21;
    static final int DISCRIMINATOR = 22;
    static final int SCOPE = 23;
    static final int INLINED_AT = 25;
    static final int LOCAL_VARIABLE = 26;
    static final int DECLARE = 28;
    static final int VALUE = 29;
    static final int SOURCE = 35;
    static final int LINE = 103;

    /** How far any chain of nodes is followed. A damaged one may be a cycle. */
    static final int LONGEST_CHAIN = 64;

    static @Nullable DebugNode of(SpirvModule module, @Nullable SpirvInstruction instruction) {
        if (instruction == null || instruction.opcode().family() != Opcode.Family.EXTENDED) {
            return null;
        }
        InstructionSet set = module.setOf(instruction);
        return set.isDebug() ? new DebugNode(module, set, instruction) : null;
    }

    /** A scope and those around it, out to its function. */
    static List<DebugNode> scopes(@Nullable DebugNode innermost) {
        List<DebugNode> scopes = new ArrayList<>();
        for (DebugNode next = innermost; next != null && scopes.size() < LONGEST_CHAIN; ) {
            scopes.add(next);
            next = next.kind() == FUNCTION ? null : next.node(next.kind() == DISCRIMINATOR ? 2 : 3);
        }
        return scopes;
    }

    int kind() {
        return instruction.word(1);
    }

    int count() {
        return instruction.count() - 2;
    }

    int word(int index) {
        return index < count() ? instruction.word(2 + index) : 0;
    }

    @Nullable
    DebugNode node(int index) {
        return of(module, module.find(word(index)));
    }

    String text(int index) {
        return module.text(word(index));
    }

    /** An operand that some sets give as a literal, and others as a constant. */
    int number(int index) {
        return set == InstructionSet.OPENCL_DEBUG ? word(index) : (int) constant(index);
    }

    long constant(int index) {
        return module.find(word(index)) instanceof SpirvInstruction constant && constant.opcode() == Opcode.CONSTANT
                ? constant.literal(0, constant.count() > 1)
                : 0;
    }

    /** The path in an operand that is a source, or only a string. */
    String file(int index) {
        return node(index) instanceof DebugNode source && source.kind() == SOURCE ? source.text(0) : text(index);
    }
}
