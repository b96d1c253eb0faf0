package dev.cruller.spirv.read;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A function as it stands in a module.
 *
 * @param body from the first label, without the end; empty if the function is only declared
 */
public record SpirvFunction(
        SpirvInstruction declaration, List<SpirvInstruction> parameters, List<SpirvInstruction> body) {
    private static final int DONT_INLINE = 2;
    private static final int NO_NAN_OR_INFINITY = 0x3;
    private static final int FAST = 0x10;
    private static final Set<Opcode> ARITHMETIC = Set.of(Opcode.F_ADD, Opcode.F_SUB, Opcode.F_MUL, Opcode.F_DIV);

    /** Without optimisation, Clang forbids inlining and keeps each parameter in a variable. */
    public boolean isUnoptimised(SpirvModule module) {
        Set<Integer> stored = new HashSet<>();
        body.stream().filter(store -> store.opcode() == Opcode.STORE).forEach(store -> stored.add(store.word(1)));
        List<SpirvInstruction> plain = parameters.stream()
                .filter(parameter -> !module.decorations().has(parameter.id(), Decorations.ParameterMark.BY_VALUE)
                        && !module.decorations().has(parameter.id(), Decorations.ParameterMark.RESULT))
                .toList();
        return (declaration.word(0) & DONT_INLINE) != 0
                && !plain.isEmpty()
                && plain.stream().allMatch(parameter -> stored.contains(parameter.id()));
    }

    /** A pragma, or inlining, can put precise arithmetic beside fast, and that may meet any number. */
    public boolean assumesFinite(SpirvModule module) {
        return body.stream().anyMatch(each -> isFast(module, each))
                && body.stream().allMatch(each -> !ARITHMETIC.contains(each.opcode()) || isFast(module, each));
    }

    private static boolean isFast(SpirvModule module, SpirvInstruction instruction) {
        return instruction.hasResult()
                && module.decorations().find(instruction.id(), Decoration.FAST_MATH_MODE)
                        instanceof SpirvInstruction mode
                && ((mode.word(0) & NO_NAN_OR_INFINITY) == NO_NAN_OR_INFINITY || (mode.word(0) & FAST) != 0);
    }

    public int id() {
        return declaration.id();
    }
}
