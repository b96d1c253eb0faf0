package dev.cruller.spirv.lower;

import dev.cruller.ir.Value;
import dev.cruller.spirv.read.Opcode;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Hands each instruction to the class that lowers its family. */
final class Operations {
    private static final Set<Opcode.Family> IN_CONSTANTS = EnumSet.of(
            Opcode.Family.INTEGER,
            Opcode.Family.FLOAT,
            Opcode.Family.CONVERSION,
            Opcode.Family.COMPOSITE,
            Opcode.Family.POINTER);

    private final BodyBuilder out;

    Operations(BodyBuilder out) {
        this.out = out;
    }

    /** Gives the scalars of the current instruction's result. */
    List<Value> lower() {
        if (out.opcode() == Opcode.SPEC_CONSTANT_OP) {
            out.turnTo(out.current().operation());
            out.require(IN_CONSTANTS.contains(out.opcode().family()), "it cannot make a constant");
        }
        return switch (out.opcode().family()) {
            case IGNORED, LINE -> List.of();
            case MODULE, TYPE, FLOW -> throw out.error("it cannot stand here");
            case CONSTANT -> new ConstantLowering(out).lower();
            case CALL -> new CallLowering(out).call();
            case EXTENDED -> new StandardLowering(out).lower();
            case MEMORY -> new MemoryLowering(out).lower();
            case POINTER -> new PointerLowering(out).lower();
            case COMPOSITE -> new CompositeLowering(out).lower();
            case CONVERSION -> new ConversionLowering(out).lower();
            case INTEGER -> new IntegerLowering(out).lower();
            case FLOAT -> new FloatLowering(out).lower();
            case ATOMIC -> new AtomicLowering(out).lower();
            case IMAGE -> new ImageLowering(out).lower();
            case GROUP -> new GroupLowering(out).lower();
            case ENQUEUE -> new EnqueueLowering(out).lower();
            case PIPE -> new PipeLowering(out).lower();
        };
    }
}
