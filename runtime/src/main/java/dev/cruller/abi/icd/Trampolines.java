package dev.cruller.abi.icd;

import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_PLATFORM_NOT_FOUND_KHR;

import dev.cruller.abi.EntryPoint;
import dev.cruller.abi.Parameter;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Generates the ICD library's entry points, and the script that gives them the loader's symbol versions. */
final class Trampolines {
    private static final String HEAD = """
            /* Generated from EntryPoint.java. */
            #include "cruller.h"

            """;

    /** The calls that can stay in Java for long: they wait for commands or run the compiler. */
    private static final Set<EntryPoint> WAITING = EnumSet.of(
            EntryPoint.clFinish,
            EntryPoint.clWaitForEvents,
            EntryPoint.clCreateProgramWithBuiltInKernels,
            EntryPoint.clBuildProgram,
            EntryPoint.clCompileProgram,
            EntryPoint.clLinkProgram);

    private Trampolines() {}

    /**
     * The table refers to static functions. Through an exported name it would reach the loader's function of that name,
     * which would call the table again.
     */
    static String source() {
        StringBuilder source = new StringBuilder(HEAD);
        StringBuilder table = new StringBuilder("void (*const cruller_entry_points[])(void) = {\n");
        int index = 0;
        for (EntryPoint entry : EntryPoint.values()) {
            source.append(trampoline(entry, index++));
            if (!entry.symbolVersion().isEmpty() || entry == EntryPoint.clIcdGetPlatformIDsKHR) {
                source.append(
                        "extern __typeof__(call_%1$s) %1$s __attribute__((alias(\"call_%1$s\")));\n".formatted(entry));
            }
            source.append('\n');
            table.append("    (void (*)(void))call_").append(entry).append(",\n");
        }
        source.append("const int32_t cruller_fingerprint = ")
                .append(EntryPoint.fingerprint())
                .append(";\n\n");
        return source.append(table).append("};\n").toString();
    }

    private static String trampoline(EntryPoint entry, int index) {
        List<Parameter> parameters = entry.parameters();
        StringJoiner declarations = new StringJoiner(", ").setEmptyValue("void");
        StringJoiner words = new StringJoiner(", ").setEmptyValue("0");
        boolean mayTakeLong = WAITING.contains(entry);
        for (Parameter parameter : parameters) {
            declarations.add((parameter.isNarrow() ? "uint32_t " : "uint64_t ") + parameter.name());
            words.add(parameter.name());
            mayTakeLong |= parameter.name().startsWith("blocking_");
        }
        return String.format(
                Locale.ROOT,
                """
                static %s call_%s(%s) {
                    uint64_t words[] = {%s}, result;
                    if (cruller_call(%d, words, %d, %b, &result)) return result;
                    %s
                }
                """,
                entry.returnsStatus() ? "int32_t" : "uint64_t",
                entry,
                declarations,
                words,
                index,
                parameters.size(),
                mayTakeLong,
                withoutJvm(entry));
    }

    /** A release succeeds, because destructors in a child of fork() or after a host JVM's end can do nothing else. */
    private static String withoutJvm(EntryPoint entry) {
        if (entry == EntryPoint.clGetPlatformIDs || entry == EntryPoint.clIcdGetPlatformIDsKHR) {
            return "if (num_platforms) *(uint32_t *)num_platforms = 0;\n    return " + CL_PLATFORM_NOT_FOUND_KHR + ";";
        } else if (entry.storesStatus()) {
            return "if (errcode_ret) *(int32_t *)errcode_ret = " + CL_OUT_OF_RESOURCES + ";\n    return 0;";
        }
        return "return " + (entry.returnsStatus() && !entry.name().startsWith("clRelease") ? CL_OUT_OF_RESOURCES : 0)
                + ";";
    }

    static String versionScript() {
        Map<String, StringBuilder> versions = new TreeMap<>();
        for (EntryPoint entry : EntryPoint.values()) {
            String version = entry == EntryPoint.clIcdGetPlatformIDsKHR ? "1.0" : entry.symbolVersion();
            if (!version.isEmpty()) {
                versions.computeIfAbsent(version, _ -> new StringBuilder())
                        .append("    ")
                        .append(entry)
                        .append(";\n");
            }
        }
        StringBuilder script = new StringBuilder();
        versions.forEach((version, names) -> script.append(
                "OPENCL_%s {\n  global:\n%s%s};\n".formatted(version, names, script.isEmpty() ? "  local: *;\n" : "")));
        return script.toString();
    }
}
