package dev.cruller.abi;

/** A parameter of a C function, with its type as the Khronos headers spell it. */
public record Parameter(String type, String name) {
    /** Whether it has 32 bits. Every other parameter has 64. */
    public boolean isNarrow() {
        return switch (type) {
            case "cl_int",
                    "cl_uint",
                    "cl_bool",
                    "cl_addressing_mode",
                    "cl_filter_mode",
                    "cl_buffer_create_type",
                    "cl_mem_object_type",
                    "cl_accelerator_type_intel",
                    "cl_GLenum",
                    "cl_GLint",
                    "cl_GLuint" -> true;
            default -> isQueryName();
        };
    }

    boolean isQueryName() {
        return type.endsWith("_info") || type.endsWith("_info_intel");
    }
}
