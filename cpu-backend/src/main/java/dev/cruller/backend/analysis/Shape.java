package dev.cruller.backend.analysis;

import dev.cruller.ir.Type;

/**
 * How a value differs between neighbouring work-items that reach it together.
 *
 * @param isAffine whether it grows by {@code stride} from one to the next, in the wrapping arithmetic of its type
 */
public record Shape(boolean isAffine, long stride) {
    public static final Shape UNIFORM = new Shape(true, 0);
    public static final Shape VARYING = new Shape(false, 0);

    static Shape affine(Type type, long stride) {
        return new Shape(true, type == Type.I32 ? (int) stride : stride);
    }

    public boolean isUniform() {
        return isAffine && stride == 0;
    }

    boolean sameAs(Shape other) {
        return isAffine == other.isAffine && stride == other.stride;
    }
}
