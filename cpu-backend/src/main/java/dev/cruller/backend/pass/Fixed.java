package dev.cruller.backend.pass;

import dev.cruller.backend.flow.Facts;
import dev.cruller.backend.flow.Limits;
import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.launch.Argument;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What folding may take as known about the launches that a kernel's code will serve. */
final class Fixed {
    /** For code that many kernels share. */
    static final Fixed NOTHING = new Fixed(new Variant(List.of()), Facts.NONE, new ObjectTable());

    final Variant variant;
    final Facts facts;
    final ObjectTable objects;
    final Limits limits;

    Fixed(Variant variant, Facts facts, ObjectTable objects) {
        this.variant = variant;
        this.facts = facts;
        this.objects = objects;
        limits = facts == Facts.NONE ? Limits.NONE : facts.limits(Pipeline.ID_LIMIT);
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
    Constant argument(int word, Type type) {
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
