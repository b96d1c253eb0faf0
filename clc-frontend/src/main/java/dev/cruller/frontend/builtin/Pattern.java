package dev.cruller.frontend.builtin;

import dev.cruller.frontend.types.VectorType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One definition in a library file, which stands for many overloads. Its file's lock guards their expansion. */
final class Pattern {
    private static final ForAnnotation ELEMENTWISE_WIDTHS =
            ForAnnotation.parse(List.of(Bindings.WIDTH, "in", "_", "widths"), Map.of());

    private final LibraryFile file;
    private final int line;
    private final List<String> annotationLines;
    private final String result;
    private final String name;
    private final String parameters;
    private final String body;

    /** By signature. Where the width is part of the name, several names share one scalar form. */
    private final Map<String, BuiltIn> instances = new HashMap<>();

    /** Takes the text from the signature, which is at {@code line}, to the end of the body. */
    Pattern(LibraryFile file, int line, List<String> annotationLines, String text) {
        this.file = file;
        this.line = line;
        this.annotationLines = annotationLines;
        int open = text.indexOf('(');
        int close = text.indexOf(')');
        int nameStart = OverloadSignature.nameStart(text.substring(0, open));
        result = text.substring(0, nameStart);
        name = text.substring(nameStart, open);
        parameters = text.substring(open + 1, close);
        body = text.substring(close + 1).strip();
    }

    LibraryFile file() {
        return file;
    }

    /** The source of one overload, with the prelude, and with its lines numbered as in the file. */
    String source(String symbol, Bindings bindings) {
        return file.preludeUpTo(line) + bindings.substitute(result + symbol + "(" + parameters + ") " + body) + "\n";
    }

    /** Adds the overloads that have a name. */
    void addOverloads(String wanted, List<BuiltIn> into) {
        int variable = name.indexOf('$');
        if (variable < 0 ? !name.equals(wanted) : !name.regionMatches(0, wanted, 0, variable)) {
            return;
        }
        Annotations annotations = new Annotations(annotationLines, file.lists());
        List<Bindings> matches = new ArrayList<>();
        match(wanted, 0, 0, Bindings.NONE, nameLoops(annotations), matches);
        for (Bindings bindings : multiply(matches, annotations.loops())) {
            if (annotations.isElementwise()) {
                addWidths(wanted, annotations, bindings, into);
            } else {
                into.add(instance(annotations, bindings));
            }
        }
    }

    /** Every name that the pattern defines. */
    List<String> names() {
        List<ForAnnotation> loops = new ArrayList<>();
        for (ForAnnotation loop : nameLoops(new Annotations(annotationLines, file.lists()))) {
            if (loop.variables().stream().anyMatch(v -> name.contains("$" + v) || name.contains("${" + v))) {
                loops.add(loop);
            }
        }
        return multiply(List.of(Bindings.NONE), loops).stream()
                .map(bindings -> bindings.substitute(name))
                .toList();
    }

    private static List<ForAnnotation> nameLoops(Annotations annotations) {
        List<ForAnnotation> loops = new ArrayList<>(annotations.loops());
        if (annotations.isElementwise()) {
            loops.add(ELEMENTWISE_WIDTHS);
        }
        return loops;
    }

    /** Finds each way to bind the variables in the rest of the name so that it reads as the rest of the wanted one. */
    private void match(
            String wanted, int at, int wantedAt, Bindings bindings, List<ForAnnotation> loops, List<Bindings> into) {
        int start = name.indexOf('$', at);
        int literal = (start < 0 ? name.length() : start) - at;
        if (!name.regionMatches(at, wanted, wantedAt, literal)) {
            return;
        }
        int next = wantedAt + literal;
        if (start < 0) {
            if (next == wanted.length()) {
                into.add(bindings);
            }
            return;
        }
        int end = Bindings.variableEnd(name, start);
        String variable = Bindings.variableName(name, start, end);
        for (Bindings candidate : choices(variable, bindings, loops)) {
            String value = candidate.valueOf(variable);
            if (wanted.startsWith(value, next)) {
                match(wanted, end, next + value.length(), candidate, loops, into);
            }
        }
    }

    private static List<Bindings> choices(String variable, Bindings bindings, List<ForAnnotation> loops) {
        for (ForAnnotation loop : loops) {
            if (loop.variables().contains(variable)) {
                return multiply(List.of(bindings), List.of(loop));
            }
        }
        return List.of(bindings);
    }

    /** Extends bindings in every way by those of the loops that they leave open. */
    private static List<Bindings> multiply(List<Bindings> start, List<ForAnnotation> loops) {
        List<Bindings> all = start;
        for (ForAnnotation loop : loops) {
            List<Bindings> extended = new ArrayList<>();
            for (Bindings bindings : all) {
                if (bindings.binds(loop.variables().getFirst())) {
                    extended.add(bindings);
                    continue;
                }
                for (List<String> row : loop.rows()) {
                    extended.add(loop.bind(bindings, row));
                }
            }
            all = extended;
        }
        return all;
    }

    private void addWidths(String wanted, Annotations annotations, Bindings bindings, List<BuiltIn> into) {
        BuiltIn scalar = instance(annotations, bindings.with(Bindings.WIDTH, ""));
        String namedWidth = bindings.binds(Bindings.WIDTH) ? bindings.valueOf(Bindings.WIDTH) : null;
        if (annotations.hasScalarForm() && (namedWidth == null || namedWidth.isEmpty())) {
            into.add(scalar);
        }
        int scalarBits = annotations.scalarBits(parameters);
        int fixedBits = annotations.fixedBits(parameters);
        for (int width : VectorType.WIDTHS) {
            if (namedWidth == null || namedWidth.equals(Integer.toString(width))) {
                into.add(new ElementwiseFunction(wanted, scalar, width, fixedBits, annotations.isMask()));
                if (scalarBits != 0) {
                    into.add(new ElementwiseFunction(
                            wanted, scalar, width, fixedBits | scalarBits, annotations.isMask()));
                }
            }
        }
    }

    private BuiltIn instance(Annotations annotations, Bindings bindings) {
        String boundName = bindings.substitute(name);
        String boundParameters = bindings.substitute(parameters);
        String key = boundName + boundParameters;
        BuiltIn instance = instances.get(key);
        if (instance == null) {
            OverloadSignature signature =
                    OverloadSignature.parse(boundName, bindings.substitute(result), boundParameters);
            Gate gate = annotations.gate(bindings);
            instance = body.startsWith("=")
                    ? new OperationFunction(signature, gate, operation(bindings))
                    : new CompiledFunction(signature, gate, this, bindings);
            instances.put(key, instance);
        }
        return instance;
    }

    private String operation(Bindings bindings) {
        return bindings.substitute(body.substring(1, body.indexOf(';'))).strip();
    }
}
