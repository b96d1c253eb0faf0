package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.options.Flag;
import dev.cruller.frontend.options.LanguageVersion;
import org.jspecify.annotations.Nullable;

/** The macros that every OpenCL C program starts with. Switches cost nothing at start-up, as a header would. */
final class StandardMacros {
    private StandardMacros() {}

    /** What would follow {@code #define}, or null if the name is no standard macro of the dialect. */
    static @Nullable String definition(String name, Dialect dialect) {
        if (name.equals("kernel_exec") || name.equals("__kernel_exec")) {
            return name + "(X, typen) __kernel __attribute__((work_group_size_hint(X, 1, 1)))"
                    + " __attribute__((vec_type_hint(typen)))";
        }
        if (name.equals("ATOMIC_VAR_INIT") && dialect.version().isAtLeast(LanguageVersion.CL_2_0)) {
            return name + "(value) (value)";
        }
        String body = body(name, dialect);
        return body == null ? null : name + " " + body;
    }

    private static @Nullable String body(String name, Dialect dialect) {
        if (name.startsWith("cl_")) {
            return when(dialect.has(name), "1");
        }
        if (name.startsWith("__opencl_c_")) {
            boolean isNamedIn1x = name.equals("__opencl_c_int64")
                    || name.startsWith("__opencl_c_integer_dot")
                    || name.startsWith("__opencl_c_kernel_clock");
            return when(dialect.has(name) && (isNamedIn1x || dialect.version().isAtLeast(LanguageVersion.CL_2_0)), "1");
        }
        if (name.startsWith("__")) {
            return environment(name, dialect);
        }
        if (name.startsWith("CLK_")) {
            return flag(name.substring("CLK_".length()), dialect);
        }
        if (name.startsWith("M_")) {
            return mathConstant(name.substring("M_".length()), dialect);
        }
        if (name.startsWith("DBL_") || name.equals("HUGE_VAL")) {
            return when(dialect.has("cl_khr_fp64"), limit(name));
        }
        if (name.startsWith("HALF_")) {
            return when(dialect.has("cl_khr_fp16"), limit(name));
        }
        return switch (name) {
            case "NULL" -> "((void *)0)";
            case "CL_VERSION_1_0" -> "100";
            case "CL_VERSION_1_1" -> "110";
            case "CL_VERSION_1_2" -> "120";
            case "CL_VERSION_2_0" -> "200";
            case "CL_VERSION_3_0" -> "300";
            case "CL_VERSION_3_1" -> "310";
            case "CL_COMPLETE", "CL_RUNNING", "CL_SUBMITTED", "CL_QUEUED" -> enqueueConstant(name, dialect);
            case "ATOMIC_FLAG_INIT" -> when(dialect.version().isAtLeast(LanguageVersion.CL_2_0), "0");
            default -> limit(name);
        };
    }

    private static @Nullable String environment(String name, Dialect dialect) {
        return switch (name) {
            case "__CRULLER__", "__ENDIAN_LITTLE__", "__LITTLE_ENDIAN__", "__LP64__", "__STDC__" -> "1";
            case "__STDC_VERSION__" -> "199901L";
            case "__OPENCL_VERSION__" ->
                Integer.toString(dialect.target().newest().number());
            case "__OPENCL_C_VERSION__" -> Integer.toString(dialect.version().number());
            case "__IMAGE_SUPPORT__" -> when(dialect.has("__opencl_c_images"), "1");
            case "__FAST_RELAXED_MATH__" -> when(dialect.has(Flag.FAST_RELAXED_MATH), "1");
            case "__FINITE_MATH_ONLY__" ->
                dialect.has(Flag.FAST_RELAXED_MATH) || dialect.has(Flag.FINITE_MATH_ONLY) ? "1" : "0";
            case "__ROUNDING_MODE__" -> when(dialect.version() == LanguageVersion.CL_1_0, "rte");
            case "__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__" -> "1234";
            case "__ORDER_BIG_ENDIAN__" -> "4321";
            case "__SIZEOF_SHORT__" -> "2";
            case "__SIZEOF_INT__", "__SIZEOF_FLOAT__" -> "4";
            case "__CHAR_BIT__",
                    "__SIZEOF_LONG__",
                    "__SIZEOF_DOUBLE__",
                    "__SIZEOF_POINTER__",
                    "__SIZEOF_SIZE_T__",
                    "__SIZEOF_PTRDIFF_T__" -> "8";
            case "__INT8_TYPE__" -> "signed char";
            case "__UINT8_TYPE__" -> "unsigned char";
            case "__INT16_TYPE__" -> "short";
            case "__UINT16_TYPE__" -> "unsigned short";
            case "__INT32_TYPE__" -> "int";
            case "__UINT32_TYPE__" -> "unsigned int";
            case "__INT64_TYPE__", "__PTRDIFF_TYPE__", "__INTPTR_TYPE__" -> "long";
            case "__UINT64_TYPE__", "__SIZE_TYPE__", "__UINTPTR_TYPE__" -> "unsigned long";
            case "__SCHAR_MAX__",
                    "__SHRT_MAX__",
                    "__INT_MAX__",
                    "__LONG_MAX__",
                    "__FLT_MAX__",
                    "__FLT_MIN__",
                    "__FLT_EPSILON__",
                    "__FLT_MANT_DIG__",
                    "__DBL_MAX__",
                    "__DBL_MIN__",
                    "__DBL_EPSILON__",
                    "__DBL_MANT_DIG__" -> limit(name.substring(2, name.length() - 2));
            case "__INT8_MAX__" -> limit("SCHAR_MAX");
            case "__UINT8_MAX__" -> limit("UCHAR_MAX");
            case "__INT16_MAX__" -> limit("SHRT_MAX");
            case "__UINT16_MAX__" -> limit("USHRT_MAX");
            case "__INT32_MAX__" -> limit("INT_MAX");
            case "__UINT32_MAX__" -> limit("UINT_MAX");
            case "__INT64_MAX__", "__PTRDIFF_MAX__", "__INTPTR_MAX__" -> limit("LONG_MAX");
            case "__UINT64_MAX__", "__SIZE_MAX__", "__UINTPTR_MAX__" -> limit("ULONG_MAX");
            case "__FUNCTION__", "__PRETTY_FUNCTION__" -> "__func__";
            default -> atomics(name);
        };
    }

    private static @Nullable String atomics(String name) {
        if (name.endsWith("_LOCK_FREE")) {
            return when(name.matches("__(GCC|CLANG)_ATOMIC_(BOOL|CHAR|SHORT|INT|L?LONG|POINTER)_LOCK_FREE"), "2");
        }
        return switch (name) {
            case "__ATOMIC_RELAXED", "__OPENCL_MEMORY_SCOPE_WORK_ITEM", "__MEMORY_SCOPE_SYSTEM" -> "0";
            case "__ATOMIC_CONSUME", "__OPENCL_MEMORY_SCOPE_WORK_GROUP", "__MEMORY_SCOPE_DEVICE" -> "1";
            case "__ATOMIC_ACQUIRE", "__OPENCL_MEMORY_SCOPE_DEVICE", "__MEMORY_SCOPE_WRKGRP" -> "2";
            case "__ATOMIC_RELEASE", "__OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES", "__MEMORY_SCOPE_WVFRNT" -> "3";
            case "__ATOMIC_ACQ_REL", "__OPENCL_MEMORY_SCOPE_SUB_GROUP", "__MEMORY_SCOPE_SINGLE" -> "4";
            case "__ATOMIC_SEQ_CST" -> "5";
            case "__GCC_ATOMIC_TEST_AND_SET_TRUEVAL" -> "1";
            default -> null;
        };
    }

    private static @Nullable String limit(String name) {
        return switch (name) {
            case "CHAR_BIT" -> "8";
            case "CHAR_MAX", "SCHAR_MAX" -> "127";
            case "CHAR_MIN", "SCHAR_MIN" -> "(-127 - 1)";
            case "UCHAR_MAX" -> "255";
            case "SHRT_MAX" -> "32767";
            case "SHRT_MIN" -> "(-32767 - 1)";
            case "USHRT_MAX" -> "65535";
            case "INT_MAX", "FP_ILOGBNAN" -> "2147483647";
            case "INT_MIN", "FP_ILOGB0" -> "(-2147483647 - 1)";
            case "UINT_MAX" -> "0xffffffff";
            case "LONG_MAX" -> "0x7fffffffffffffffL";
            case "LONG_MIN" -> "(-0x7fffffffffffffffL - 1)";
            case "ULONG_MAX" -> "0xffffffffffffffffUL";
            case "INFINITY", "HUGE_VALF" -> "(__builtin_inff())";
            case "HUGE_VAL" -> "(__builtin_inf())";
            case "NAN" -> "(__builtin_nanf(\"\"))";
            case "FLT_RADIX", "DBL_RADIX", "HALF_RADIX" -> "2";
            case "FLT_DIG" -> "6";
            case "FLT_MANT_DIG" -> "24";
            case "FLT_MAX_10_EXP" -> "+38";
            case "FLT_MAX_EXP" -> "+128";
            case "FLT_MIN_10_EXP" -> "-37";
            case "FLT_MIN_EXP" -> "-125";
            case "FLT_MAX", "MAXFLOAT" -> "0x1.fffffep127f";
            case "FLT_MIN" -> "0x1.0p-126f";
            case "FLT_EPSILON" -> "0x1.0p-23f";
            case "DBL_DIG" -> "15";
            case "DBL_MANT_DIG" -> "53";
            case "DBL_MAX_10_EXP" -> "+308";
            case "DBL_MAX_EXP" -> "+1024";
            case "DBL_MIN_10_EXP" -> "-307";
            case "DBL_MIN_EXP" -> "-1021";
            case "DBL_MAX" -> "0x1.fffffffffffffp1023";
            case "DBL_MIN" -> "0x1.0p-1022";
            case "DBL_EPSILON" -> "0x1.0p-52";
            case "HALF_DIG" -> "3";
            case "HALF_MANT_DIG" -> "11";
            case "HALF_MAX_10_EXP" -> "+4";
            case "HALF_MAX_EXP" -> "+16";
            case "HALF_MIN_10_EXP" -> "-4";
            case "HALF_MIN_EXP" -> "-13";
            case "HALF_MAX" -> "0x1.ffcp15h";
            case "HALF_MIN" -> "0x1.0p-14h";
            case "HALF_EPSILON" -> "0x1.0p-10h";
            default -> null;
        };
    }

    private static @Nullable String mathConstant(String name, Dialect dialect) {
        boolean isFloat = name.endsWith("_F");
        boolean isHalf = name.endsWith("_H");
        String digits =
                switch (isFloat || isHalf ? name.substring(0, name.length() - 2) : name) {
                    case "E" -> "2.71828182845904523536";
                    case "LOG2E" -> "1.44269504088896340736";
                    case "LOG10E" -> "0.434294481903251827651";
                    case "LN2" -> "0.693147180559945309417";
                    case "LN10" -> "2.30258509299404568402";
                    case "PI" -> "3.14159265358979323846";
                    case "PI_2" -> "1.57079632679489661923";
                    case "PI_4" -> "0.785398163397448309616";
                    case "1_PI" -> "0.318309886183790671538";
                    case "2_PI" -> "0.636619772367581343076";
                    case "2_SQRTPI" -> "1.12837916709551257390";
                    case "SQRT2" -> "1.41421356237309504880";
                    case "SQRT1_2" -> "0.707106781186547524401";
                    default -> null;
                };
        if (digits == null) {
            return null;
        }
        if (isHalf) {
            return when(dialect.has("cl_khr_fp16"), digits + "h");
        }
        return isFloat ? digits + "f" : when(dialect.has("cl_khr_fp64"), digits);
    }

    /** Sampler bits are Clang's. Channel orders and types equal the host's codes. */
    private static @Nullable String flag(String name, Dialect dialect) {
        return switch (name) {
            case "LOCAL_MEM_FENCE" -> "1";
            case "GLOBAL_MEM_FENCE" -> "2";
            case "IMAGE_MEM_FENCE" -> "4";
            case "NORMALIZED_COORDS_FALSE", "ADDRESS_NONE" -> "0";
            case "NORMALIZED_COORDS_TRUE" -> "1";
            case "ADDRESS_CLAMP_TO_EDGE" -> "2";
            case "ADDRESS_CLAMP" -> "4";
            case "ADDRESS_REPEAT" -> "6";
            case "ADDRESS_MIRRORED_REPEAT" -> "8";
            case "FILTER_NEAREST" -> "0x10";
            case "FILTER_LINEAR" -> "0x20";
            case "NULL_RESERVE_ID" -> when(dialect.has("__opencl_c_pipes"), "(__builtin_astype(-1L, reserve_id_t))");
            case "R" -> "0x10B0";
            case "A" -> "0x10B1";
            case "RG" -> "0x10B2";
            case "RA" -> "0x10B3";
            case "RGB" -> "0x10B4";
            case "RGBA" -> "0x10B5";
            case "BGRA" -> "0x10B6";
            case "ARGB" -> "0x10B7";
            case "INTENSITY" -> "0x10B8";
            case "LUMINANCE" -> "0x10B9";
            case "Rx" -> "0x10BA";
            case "RGx" -> "0x10BB";
            case "RGBx" -> "0x10BC";
            case "DEPTH" -> "0x10BD";
            case "DEPTH_STENCIL" -> "0x10BE";
            case "sRGB" -> "0x10BF";
            case "sRGBx" -> "0x10C0";
            case "sRGBA" -> "0x10C1";
            case "sBGRA" -> "0x10C2";
            case "ABGR" -> "0x10C3";
            case "SNORM_INT8" -> "0x10D0";
            case "SNORM_INT16" -> "0x10D1";
            case "UNORM_INT8" -> "0x10D2";
            case "UNORM_INT16" -> "0x10D3";
            case "UNORM_SHORT_565" -> "0x10D4";
            case "UNORM_SHORT_555" -> "0x10D5";
            case "UNORM_INT_101010" -> "0x10D6";
            case "SIGNED_INT8" -> "0x10D7";
            case "SIGNED_INT16" -> "0x10D8";
            case "SIGNED_INT32" -> "0x10D9";
            case "UNSIGNED_INT8" -> "0x10DA";
            case "UNSIGNED_INT16" -> "0x10DB";
            case "UNSIGNED_INT32" -> "0x10DC";
            case "HALF_FLOAT" -> "0x10DD";
            case "FLOAT" -> "0x10DE";
            case "UNORM_INT24" -> "0x10DF";
            case "UNORM_INT_101010_2" -> "0x10E0";
            default -> enqueueConstant("CLK_" + name, dialect);
        };
    }

    /** The numbers are Clang's, which SPIR-V modules have built in. */
    private static @Nullable String enqueueConstant(String name, Dialect dialect) {
        String body =
                switch (name) {
                    case "CL_COMPLETE", "CLK_SUCCESS", "CLK_NULL_QUEUE", "CLK_ENQUEUE_FLAGS_NO_WAIT" -> "0";
                    case "CL_RUNNING", "CLK_ENQUEUE_FLAGS_WAIT_KERNEL", "CLK_PROFILING_COMMAND_EXEC_TIME" -> "1";
                    case "CL_SUBMITTED", "CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP" -> "2";
                    case "CL_QUEUED" -> "3";
                    case "CLK_NULL_EVENT" -> "(__builtin_astype(-1L, clk_event_t))";
                    case "CLK_OUT_OF_RESOURCES" -> "(-5)";
                    case "CLK_INVALID_ARG_SIZE" -> "(-51)";
                    case "CLK_INVALID_EVENT_WAIT_LIST" -> "(-57)";
                    case "CLK_EVENT_ALLOCATION_FAILURE" -> "(-100)";
                    case "CLK_ENQUEUE_FAILURE" -> "(-101)";
                    case "CLK_INVALID_QUEUE" -> "(-102)";
                    case "CLK_INVALID_NDRANGE" -> "(-160)";
                    case "CLK_DEVICE_QUEUE_FULL" -> "(-161)";
                    default -> null;
                };
        return when(dialect.has("__opencl_c_device_enqueue"), body);
    }

    private static @Nullable String when(boolean condition, @Nullable String body) {
        return condition ? body : null;
    }
}
