package dev.cruller.conformance.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.cruller.conformance.TextFiles;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The C signature of an entry point. */
public record Signature(String name, String since, String result, List<String> parameters) {
    private static final Map<String, Signature> CORE = read("functions.txt");
    private static final Map<String, Signature> OF_EXTENSIONS = read("extension-functions.txt");

    private static Map<String, Signature> read(String resource) {
        return TextFiles.resource(Signature.class, resource)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> List.of(line.split(" ", -1)))
                .map(words -> new Signature(words.get(0), words.get(1), words.get(2), words.subList(3, words.size())))
                .collect(Collectors.toUnmodifiableMap(Signature::name, signature -> signature));
    }

    public static Signature of(String name) {
        return requireNonNull(CORE.getOrDefault(name, OF_EXTENSIONS.get(name)), name);
    }

    /** Those of the core. */
    public static Set<String> names() {
        return CORE.keySet();
    }

    /** Whether the error code comes back through a last parameter, and not as the result. */
    public boolean hasErrorParameter() {
        return parameters.contains("error");
    }

    FunctionDescriptor descriptor() {
        MemoryLayout[] layouts = parameters.stream().map(Signature::layout).toArray(MemoryLayout[]::new);
        return result.equals("void")
                ? FunctionDescriptor.ofVoid(layouts)
                : FunctionDescriptor.of(layout(result), layouts);
    }

    private static MemoryLayout layout(String type) {
        return type.equals("int") ? JAVA_INT : JAVA_LONG;
    }
}
