package dev.cruller.spirv.lower;

import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.spirv.read.InstructionSet;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lowers the instructions of {@code OpenCL.std}, which are nearly the built-in functions of OpenCL C. */
final class StandardLowering {
    private static final Map<Integer, String> NAMES = new HashMap<>();

    /** The operands that are unsigned although their instruction has no prefix to say so. */
    private static final Set<String> UNSIGNED = Set.of("nan", "shuffle", "shuffle2");

    static {
        number(0, """
                acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos cosh
                cospi erfc erf exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot ilogb ldexp
                lgamma lgamma_r log log2 log10 log1p logb mad maxmag minmag modf nan nextafter pow pown powr
                remainder remquo rint rootn round rsqrt sin sincos sinh sinpi sqrt tan tanh tanpi tgamma trunc
                half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_powr
                half_recip half_rsqrt half_sin half_sqrt half_tan native_cos native_divide native_exp native_exp2
                native_exp10 native_log native_log2 native_log10 native_powr native_recip native_rsqrt native_sin
                native_sqrt native_tan fclamp degrees fmax_common fmin_common mix radians step smoothstep sign cross
                distance length normalize fast_distance fast_length fast_normalize""");
        number(141, """
                s_abs s_abs_diff s_add_sat u_add_sat s_hadd u_hadd s_rhadd u_rhadd s_clamp u_clamp clz ctz s_mad_hi
                u_mad_sat s_mad_sat s_max u_max s_min u_min s_mul_hi rotate s_sub_sat u_sub_sat u_upsample
                s_upsample popcount s_mad24 u_mad24 s_mul24 u_mul24 vloadn vstoren vload_half vload_halfn
                vstore_half vstore_half_r vstore_halfn vstore_halfn_r vloada_halfn vstorea_halfn vstorea_halfn_r
                shuffle shuffle2 printf prefetch bitselect select""");
        number(201, """
                u_abs u_abs_diff u_mul_hi u_mad_hi""");
    }

    private final BodyBuilder out;

    StandardLowering(BodyBuilder out) {
        this.out = out;
    }

    private static void number(int first, String names) {
        int next = first;
        for (String name : names.split("\\s+", -1)) {
            NAMES.put(next++, name);
        }
    }

    List<Value> lower() {
        SpirvInstruction extended = out.current();
        if (out.unit().module().setOf(extended) != InstructionSet.OPENCL_STD) {
            return List.of();
        }
        String name = NAMES.get(extended.word(1));
        if (name == null) {
            throw out.error("OpenCL.std has no instruction " + Integer.toUnsignedString(extended.word(1)));
        }
        out.turnTo(extended.after(2));
        if (name.startsWith("vload")) {
            return load(name);
        }
        if (name.startsWith("vstore")) {
            return store(name);
        }
        return switch (name) {
            case "printf" -> List.of(print());
            case "prefetch" -> List.of();
            case "fclamp" -> call("clamp", true);
            case "fmax_common" -> call("max", true);
            case "fmin_common" -> call("min", true);
            case "s_upsample" ->
                out.library("upsample")
                        .with(numbers(0), true)
                        .with(numbers(1), false)
                        .result();
            default ->
                name.startsWith("s_") || name.startsWith("u_")
                        ? call(name.substring(2), name.startsWith("s_"))
                        : call(precise(name), !UNSIGNED.contains(name));
        };
    }

    /** The fast forms exist only for floats, but compilers also ask for them on halves and doubles. */
    private String precise(String name) {
        return name.startsWith("native_") && numbers(0).type().kind() != ScalarKind.F32
                ? name.substring("native_".length())
                : name;
    }

    private TypedValue<Numeric> numbers(int operand) {
        return out.number(operand, kind -> kind != ScalarKind.BOOL);
    }

    private List<Value> call(String function, boolean isSigned) {
        LibraryCall call = out.library(function);
        for (int i = 0; i < out.current().count(); i++) {
            if (out.operand(i).type() instanceof PointerTo pointer) {
                // An untyped pointer says nothing, so the function decides: it writes its own type, or integers.
                Numeric first = numbers(0).type();
                boolean writesOwnType =
                        function.equals("fract") || function.equals("modf") || function.equals("sincos");
                Numeric written = writesOwnType ? first : new Numeric(ScalarKind.I32, first.width());
                call.with(
                        pointer.spelling(written.spelling(true)), out.pointer(i).only());
            } else {
                call.with(numbers(i), isSigned);
            }
        }
        return call.result();
    }

    private List<Value> load(String name) {
        return withPlace(out.library(sized(name, out.resultNumber(_ -> true))), 0, name, out.resultNumber(_ -> true))
                .result();
    }

    private List<Value> store(String name) {
        TypedValue<Numeric> data = numbers(0);
        String function = name.endsWith("_r")
                ? sized(name.substring(0, name.length() - 2), data.type())
                        + new ConversionLowering(out)
                                .roundingSuffix(out.current().word(3))
                : sized(name, data.type());
        return withPlace(out.library(function).with(data, false), 1, name, data.type())
                .result();
    }

    private static String sized(String name, Numeric data) {
        return name.endsWith("n")
                ? name.substring(0, name.length() - 1) + (data.width() == 1 ? "" : data.width())
                : name;
    }

    private LibraryCall withPlace(LibraryCall call, int offset, String name, Numeric data) {
        TypedValue<PointerTo> pointer = out.pointer(offset + 1);
        String element = name.contains("half") ? "half" : data.kind().spelling(false);
        return call.withSize(offset).with(pointer.type().spelling(element), pointer.only());
    }

    private Value print() {
        List<Value> operands = new ArrayList<>(out.pointer(0).scalars());
        List<Integer> widths = new ArrayList<>();
        for (int i = 1; i < out.current().count(); i++) {
            TypedValue<SpirvType> argument = out.operand(i);
            if (!(argument.type() instanceof Numeric || argument.type() instanceof PointerTo)) {
                throw out.wrongType(i);
            }
            ScalarKind kind = argument.type().scalars().getFirst();
            argument.scalars().forEach(scalar -> operands.add(out.widenHalf(out.withoutTruth(scalar), kind)));
            widths.add(argument.scalars().size());
        }
        return out.emit(Op.PRINT, Type.I32, new Detail.Print(List.copyOf(widths)), operands.toArray(new Value[0]));
    }
}
