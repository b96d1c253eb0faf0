package dev.cruller.backend.opt;

import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.launch.Argument;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Type;
import dev.cruller.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What folding may take as known about the launches that a kernel's code will serve. */
public final class Assumptions {
    /** For code that many kernels share. */
    public static final Assumptions NOTHING = new Assumptions(new Variant(List.of()), Facts.NONE, new ObjectTable());

    public final Variant variant;
    public final Facts facts;
    public final ObjectTable objects;
    final IdLimits limits;

    public Assumptions(Variant variant, Facts facts, ObjectTable objects) {
        this.variant = variant;
        this.facts = facts;
        this.objects = objects;
        limits = facts == Facts.NONE ? IdLimits.NONE : facts.limits();
    }

    /** Whether the code is for a kernel that has run for long, so that more work on it pays. */
    boolean isSpecialised() {
        return facts != Facts.NONE;
    }

    @Nullable
    Constant range(Detail.Range range) {
        long bound =
                switch (range.property()) {
                    case GLOBAL_ID -> limits.global().get(range.dimension());
                    case LOCAL_ID -> limits.local().get(range.dimension());
                    case GROUP_ID -> limits.groups().get(range.dimension());
                    default -> 0;
                };
        // Lanes run along the first dimension, and those past the end of a row must keep ids of their own.
        return bound == 1 && range.dimension() > 0 ? Constant.i64(0) : constant(Type.I64, facts.range(range));
    }

    @Nullable
    public Constant argument(int word, Type type) {
        return constant(type, facts.word(word));
    }

    @Nullable
    Constant imageInfo(@Nullable Variable variable, Detail.Image property) {
        int parameter = variable == null ? -1 : objects.parameterOf(variable);
        if (parameter < 0 || !(variant.example(parameter) instanceof Argument.Image image)) {
            return null;
        }
        return switch (property) {
            case CHANNEL_ORDER -> Constant.i64(image.channelOrder());
            case CHANNEL_TYPE -> Constant.i64(image.channelType());
            default -> constant(Type.I64, facts.image(parameter, property));
        };
    }

    private static @Nullable Constant constant(Type type, @Nullable Long bits) {
        return bits == null ? null : new Constant(type, bits);
    }
}
