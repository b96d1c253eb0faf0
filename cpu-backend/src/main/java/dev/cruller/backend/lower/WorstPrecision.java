package dev.cruller.backend.lower;

import dev.cruller.backend.launch.CodeSettings;
import dev.cruller.backend.launch.CodeSettings.MathOption;
import dev.cruller.backend.ssa.Replacements;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.BuiltInLibrary;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the floating point of one of the program's functions err as far as a device may. Divisions and calls go to the
 * library's worst forms, and denormals flush if the build options let them. The library's own arithmetic stays exact.
 */
public final class WorstPrecision {
    private final CodeSettings settings;
    private final Builder out;
    private final Replacements replacements;

    private WorstPrecision(Function function, CodeSettings settings) {
        this.settings = settings;
        out = new Builder(function.entry());
        replacements = new Replacements(function);
    }

    /** Works in place. */
    public static Function run(Function function, CodeSettings settings) {
        if (!settings.worstPrecision() || function.linkage() == Linkage.BUILT_IN) {
            return function;
        }
        WorstPrecision pass = new WorstPrecision(function, settings);
        for (Block block : function.blocks()) {
            List<Instruction> old = List.copyOf(block.instructions());
            block.instructions().clear();
            pass.out.moveTo(block);
            old.forEach(pass::rewrite);
        }
        pass.replacements.applyTo(function.blocks());
        return function;
    }

    private void rewrite(Instruction instruction) {
        out.at(instruction.location());
        Function callee = worstCallee(instruction);
        if (callee == null && !computes(instruction)) {
            out.block().adopt(instruction);
            return;
        }
        Value[] operands = instruction.operands().stream().map(this::flushed).toArray(Value[]::new);
        Value result = callee != null
                ? out.emit(Op.CALL, instruction.type(), new Detail.Callee(callee), operands)
                : out.emit(instruction.op(), instruction.type(), instruction.detail(), operands);
        replacements.put(instruction, flushed(result));
    }

    /** Moving a number, or changing its sign, flushes nothing. */
    private boolean computes(Instruction instruction) {
        return switch (instruction.op()) {
            case FADD, FSUB, FMUL, FDIV, FMA, SQRT, FEQ, FNE, FLT, FLE, FLOAT_TO_FLOAT -> true;
            case PART -> computes((Instruction) instruction.operand(0));
            case CALL -> settings.library().isArithmetic(((Detail.Callee) instruction.detail()).function());
            default -> false;
        };
    }

    private @Nullable Function worstCallee(Instruction instruction) {
        BuiltInLibrary library = settings.library();
        boolean exact = settings.has(MathOption.EXACT_DIVISION);
        if (instruction.op() == Op.FDIV) {
            return instruction.type() != Type.F32 || exact || isPowerOfTwo(instruction.operand(1))
                    ? null
                    : library.find("__worst_divide", List.of("float", "float"));
        }
        if (!(instruction.detail() instanceof Detail.Callee(Function callee))
                || (exact && library.nameOf(callee).equals("sqrt"))) {
            return null;
        }
        Function relaxed = settings.has(MathOption.UNSAFE) ? library.companion("__relaxed_", callee) : null;
        return relaxed != null ? relaxed : library.companion("__worst_", callee);
    }

    /** Every compiler turns a division by such a constant into an exact product. */
    private static boolean isPowerOfTwo(Value divisor) {
        return divisor instanceof Constant constant && (constant.bits() & 0x7fffff) == 0;
    }

    private Value flushed(Value value) {
        Type type = value.type();
        if (!type.isFloat() || !settings.has(MathOption.DENORMALS_MAY_FLUSH)) {
            return value;
        }
        Constant least = type.isWide() ? Constant.f64(Double.MIN_NORMAL) : Constant.f32(Float.MIN_NORMAL);
        Value isTiny = out.apply(Op.FLT, out.apply(Op.FABS, value), least);
        return out.apply(Op.SELECT, isTiny, out.apply(Op.FMUL, value, Constant.zero(type)), value);
    }
}
