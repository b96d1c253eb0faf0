package dev.cruller.frontend.ir;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a kernel, as the source declares it.
 *
 * @param typeName as {@code CL_KERNEL_ARG_TYPE_NAME} gives it
 * @param space where a pointer points; global for images and pipes; private otherwise
 * @param layout that of a value, of a pointer's target or of a pipe's packet; null for the rest, and where the type
 *     is void or incomplete
 */
public record KernelParameter(
        String name,
        String typeName,
        Kind kind,
        Space space,
        AccessMode access,
        Set<Qualifier> qualifiers,
        @Nullable DataLayout layout) {

    /** What the host must pass. */
    public enum Kind {
        VALUE,
        POINTER,
        SAMPLER,
        PIPE,
        IMAGE_1D,
        IMAGE_1D_ARRAY,
        IMAGE_1D_BUFFER,
        IMAGE_2D,
        IMAGE_2D_ARRAY,
        IMAGE_2D_DEPTH,
        IMAGE_2D_ARRAY_DEPTH,
        IMAGE_3D;

        public boolean isImage() {
            return compareTo(IMAGE_1D) >= 0;
        }
    }

    /** The access qualifier of an image or a pipe. */
    public enum AccessMode {
        NONE,
        READ_ONLY,
        WRITE_ONLY,
        READ_WRITE
    }

    /** As {@code CL_KERNEL_ARG_TYPE_QUALIFIER} gives them. */
    public enum Qualifier {
        CONST,
        RESTRICT,
        VOLATILE
    }
}
