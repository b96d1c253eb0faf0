package dev.cruller.backend.instrument;

import dev.cruller.backend.launch.ValueOrigin;
import dev.cruller.findings.Check;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What each kind of undefined result means to the user. */
final class Hazards {
    private Hazards() {}

    /** The origin of the result of an instruction that has a {@link Detail.Hazard}. */
    static ValueOrigin originOf(Instruction instruction) {
        Detail.Hazard hazard = (Detail.Hazard) instruction.detail();
        String type = hazard.type().name().toLowerCase(Locale.ROOT);
        String text =
                switch (hazard.kind()) {
                    case OVERFLOW, CONSTANT_OVERFLOW ->
                        "this signed arithmetic, whose result does not fit in '" + type + "'";
                    case DIVISION -> "this integer division, which is by zero or overflows";
                    case CONVERSION -> "this conversion to an integer, of a NaN or a number that is out of range";
                    case MISSING_LANE -> "this call, which takes it from a work-item that does not exist or take part";
                    case MISPLACED_BLOCK ->
                        "this block access, whose address must be a multiple of 4 for a read and of 16 for a write";
                    case WIDE_FACTOR -> "this 24-bit multiplication, of a factor that needs more bits";
                    case REVERSED_BOUNDS -> "this call, whose lower bound is not below its upper one";
                    case NAN_COMPARED -> "this minimum or maximum, of a NaN";
                    case EXTRAPOLATION -> "this call of mix, with a weight outside 0 to 1";
                    case OUTSIDE_DOMAIN ->
                        "this call, with an argument outside the range that the function is defined for";
                    case NOT_FINITE -> "a NaN or an infinity here, which the fast-math build options rule out";
                    case INFINITE_BOUND ->
                        "this comparison with an infinity, which the fast-math build options rule out";
                };
        return new ValueOrigin(checkOf(hazard.kind()), instruction.location().withoutCalls(), "it comes from " + text);
    }

    /** An overflow counts as benign too, unless its result is compared. */
    static Check checkOf(Detail.Hazard.Kind kind) {
        return switch (kind) {
            case EXTRAPOLATION, INFINITE_BOUND, CONSTANT_OVERFLOW -> Check.BENIGN_VALUES;
            case MISSING_LANE, MISPLACED_BLOCK -> Check.GROUPS;
            default -> Check.VALUES;
        };
    }

    /** What may be wrong with the arguments of a built-in function that has an {@code __undefined_} companion. */
    static Detail.Hazard.@Nullable Kind ofBuiltIn(String name) {
        return switch (name) {
            case "mul24", "mad24" -> Detail.Hazard.Kind.WIDE_FACTOR;
            case "clamp", "smoothstep" -> Detail.Hazard.Kind.REVERSED_BOUNDS;
            case "min", "max" -> Detail.Hazard.Kind.NAN_COMPARED;
            case "mix" -> Detail.Hazard.Kind.EXTRAPOLATION;
            case "half_sin", "half_cos", "half_tan", "fast_normalize" -> Detail.Hazard.Kind.OUTSIDE_DOMAIN;
            default ->
                name.startsWith("convert_")
                        ? Detail.Hazard.Kind.CONVERSION
                        : name.startsWith("bitfield_") ? Detail.Hazard.Kind.OUTSIDE_DOMAIN : null;
        };
    }
}
