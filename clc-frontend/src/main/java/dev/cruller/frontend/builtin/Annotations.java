package dev.cruller.frontend.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The {@code @} lines before a definition. */
final class Annotations {
    private final List<ForAnnotation> loops = new ArrayList<>();
    private final List<String> features = new ArrayList<>();
    private List<String> scalarParameters = List.of();
    private List<String> fixedParameters = List.of();
    private String since = "100";
    private boolean isElementwise;
    private boolean isMask;
    private boolean hasScalarForm = true;

    Annotations(List<String> lines, Map<String, List<String>> lists) {
        for (String line : lines) {
            List<String> words = ForAnnotation.split(line, ' ');
            List<String> rest = words.subList(1, words.size());
            switch (words.getFirst()) {
                case "@for" -> loops.add(ForAnnotation.parse(rest, lists));
                case "@requires" -> features.addAll(rest);
                case "@since" -> since = rest.getFirst();
                case "@scalar" -> scalarParameters = rest;
                case "@fixed" -> fixedParameters = rest;
                case "@elementwise" -> {
                    isElementwise = true;
                    isMask = rest.contains("mask");
                    hasScalarForm = !rest.contains("vectors");
                }
                default -> throw new IllegalStateException("the built-in library has an unknown annotation: " + line);
            }
        }
    }

    List<ForAnnotation> loops() {
        return loops;
    }

    boolean isElementwise() {
        return isElementwise;
    }

    boolean isMask() {
        return isMask;
    }

    boolean hasScalarForm() {
        return hasScalarForm;
    }

    /** A bit for each of the declared parameters that {@code @scalar} names. */
    int scalarBits(String parameters) {
        return bitsOf(scalarParameters, parameters);
    }

    /** A bit for each of the declared parameters that {@code @fixed} names. */
    int fixedBits(String parameters) {
        return bitsOf(fixedParameters, parameters);
    }

    private static int bitsOf(List<String> names, String parameters) {
        int bits = 0;
        String[] declarations = parameters.split(",", -1);
        for (int i = 0; i < declarations.length; i++) {
            if (names.contains(declarations[i].substring(OverloadSignature.nameStart(declarations[i])))) {
                bits |= 1 << i;
            }
        }
        return bits;
    }

    Gate gate(Bindings bindings) {
        List<String> needed = new ArrayList<>();
        for (String feature : features) {
            String name = bindings.substitute(feature);
            if (!name.isEmpty()) {
                needed.add(name);
            }
        }
        return new Gate(Integer.parseInt(bindings.substitute(since)), needed);
    }
}
