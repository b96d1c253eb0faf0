package dev.cruller.abi.icd;

import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_PLATFORM_NOT_FOUND_KHR;

import dev.cruller.abi.table.CParameter;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.runtime.settings.Setting;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Generates the ICD library's entry points, and the script that gives them the loader's symbol versions. */
final class Trampolines {
    private static final String HEAD = """
            /* Generated from EntryPoint.java. */
            #include "cruller.h"

            static int32_t call_unknown(void) {
                cruller_complain("the program called a function of a later OpenCL than Cruller knows");
                return %d;
            }

            """.formatted(CL_INVALID_OPERATION);

    /** The calls that can stay in Java for long: they wait for commands or run the compiler. */
    private static final Set<EntryPoint> WAITING = EnumSet.of(
            EntryPoint.clFinish,
            EntryPoint.clWaitForEvents,
            EntryPoint.clCreateProgramWithBuiltInKernels,
            EntryPoint.clBuildProgram,
            EntryPoint.clCompileProgram,
            EntryPoint.clLinkProgram);

    /** What destructors call, besides releases. */
    private static final Pattern TIDYING = Pattern.compile(
            "cl(Finish|Flush|WaitForEvents|Retain.*|Get(?!Platform|Device).*Info|.*Unmap.*|.*SVMFree|Mem.*FreeINTEL)");

    private Trampolines() {}

    /**
     * The table refers to static functions. Through an exported name it would reach the loader's function of that name,
     * which would call the table again.
     */
    static String source() {
        StringBuilder source = new StringBuilder(HEAD);
        StringBuilder table = new StringBuilder("void (*const cruller_entry_points[])(void) = {\n");
        int slots = 0;
        for (EntryPoint entry : EntryPoint.values()) {
            source.append(trampoline(entry));
            if (!entry.symbolVersion().isEmpty() || entry == EntryPoint.clIcdGetPlatformIDsKHR) {
                source.append(
                        "extern __typeof__(call_%1$s) %1$s __attribute__((alias(\"call_%1$s\")));\n".formatted(entry));
            }
            source.append('\n');
            table.repeat("    (void (*)(void))call_unknown,\n", entry.slot() - slots);
            table.append("    (void (*)(void))call_").append(entry).append(",\n");
            slots = entry.slot() + 1;
        }
        source.append("const int32_t cruller_fingerprint = ")
                .append(EntryPoint.fingerprint())
                .append(";\n\n");
        source.append("const char *const cruller_checking_variables[] = {");
        Setting.all().stream()
                .filter(Setting::asksForChecks)
                .forEach(
                        setting -> source.append('"').append(setting.variable()).append("\", "));
        source.append("NULL};\n\n");
        return source.append(table).append("};\n").toString();
    }

    private static String trampoline(EntryPoint entry) {
        List<CParameter> parameters = entry.parameters();
        StringJoiner declarations = new StringJoiner(", ").setEmptyValue("void");
        StringJoiner words = new StringJoiner(", ").setEmptyValue("0");
        for (CParameter parameter : parameters) {
            declarations.add((parameter.isNarrow() ? "uint32_t " : "uint64_t ") + parameter.name());
            words.add(parameter.name());
        }
        return String.format(
                Locale.ROOT,
                """
                static %s call_%s(%s) {
                    uint64_t words[] = {%s}, result;
                    if (cruller_call(%d, words, %d, %s, &result)) return result;
                    %s
                }
                """,
                entry.returnsStatus() ? "int32_t" : "uint64_t",
                entry,
                declarations,
                words,
                entry.ordinal(),
                parameters.size(),
                traits(entry),
                withoutJvm(entry));
    }

    /** As {@code cruller.h} names them. */
    private static String traits(EntryPoint entry) {
        StringJoiner traits = new StringJoiner(" | ").setEmptyValue("0");
        if (WAITING.contains(entry)
                || entry.parameters().stream()
                        .anyMatch(parameter -> parameter.name().startsWith("blocking_"))) {
            traits.add("CRULLER_MAY_TAKE_LONG");
        }
        if (releases(entry)) {
            traits.add("CRULLER_TIDIES | CRULLER_RELEASES");
        } else if (TIDYING.matcher(entry.name()).matches()) {
            traits.add("CRULLER_TIDIES");
        }
        return traits.toString();
    }

    private static boolean releases(EntryPoint entry) {
        return entry.name().startsWith("clRelease");
    }

    /** A release succeeds, because destructors in a child of fork() or after a host JVM's end can do nothing else. */
    private static String withoutJvm(EntryPoint entry) {
        if (entry == EntryPoint.clGetPlatformIDs || entry == EntryPoint.clIcdGetPlatformIDsKHR) {
            return "if (num_platforms) *(uint32_t *)num_platforms = 0;\n    return " + CL_PLATFORM_NOT_FOUND_KHR + ";";
        } else if (entry.storesStatus()) {
            return "if (errcode_ret) *(int32_t *)errcode_ret = " + CL_OUT_OF_RESOURCES + ";\n    return 0;";
        }
        return "return " + (entry.returnsStatus() && !releases(entry) ? CL_OUT_OF_RESOURCES : 0) + ";";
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
