package dev.cruller.ir;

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

    /** Whether the kernel may write to the global memory, image or pipe that it is given. */
    public boolean isWritable() {
        return kind == Kind.POINTER
                ? space == Space.GLOBAL && !qualifiers.contains(Qualifier.CONST)
                : (kind == Kind.PIPE || kind.isImage()) && access != AccessMode.READ_ONLY;
    }

    /** What the host must pass. */
    public enum Kind {
        VALUE,
        POINTER,
        SAMPLER,
        PIPE,
        /** A device queue, which is a {@code ulong} to the kernel. */
        QUEUE,
        IMAGE_1D,
        IMAGE_1D_ARRAY,
        IMAGE_1D_BUFFER,
        IMAGE_2D,
        IMAGE_2D_ARRAY,
        IMAGE_2D_DEPTH,
        IMAGE_2D_ARRAY_DEPTH,
        IMAGE_3D;

        public boolean isImage() {
            return this != VALUE && this != POINTER && this != SAMPLER && this != PIPE && this != QUEUE;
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
