package dev.cruller.abi.table;

/** A parameter of a C function, with its type as the Khronos headers spell it. */
public record CParameter(String type, String name) {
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
                    "cl_mem_advice_intel",
                    "cl_GLenum",
                    "cl_GLint",
                    "cl_GLuint" -> true;
            default -> isQueryName();
        };
    }

    /** Whether it names an OpenCL object. */
    public boolean isHandle() {
        return type.matches(
                "cl_(platform_id|device_id|context|command_queue|mem|sampler|program|kernel|event|command_buffer_khr|mutable_command_khr|accelerator_intel)");
    }

    public boolean isQueryName() {
        return type.endsWith("_info") || type.endsWith("_info_khr") || type.endsWith("_info_intel");
    }
}
