package dev.cruller.ir.text;

import dev.cruller.ir.Function;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads what {@link IrPrinter} prints. The result has not been verified. */
public final class IrParser {
    private final ArrayDeque<IrLine> lines = new ArrayDeque<>();
    private final Map<String, Function> functions = new LinkedHashMap<>();
    private final Map<String, Variable> variables = new LinkedHashMap<>();
    private final List<KernelSignature> kernels = new ArrayList<>();

    /** What refers to symbols waits until all are declared. */
    private final List<Runnable> deferred = new ArrayList<>();

    private IrParser(String text) {
        int number = 0;
        for (String content : text.replace("\ufeff", "").lines().toList()) {
            IrLine line = new IrLine(++number, content);
            if (!line.atEnd()) {
                lines.add(line);
            }
        }
    }

    /**
     * Parses a unit. The version line may be left out.
     *
     * @throws InvalidIrException with the line of the first error
     */
    public static Unit parse(String text) {
        return new IrParser(text).unit();
    }

    private Unit unit() {
        while (!lines.isEmpty()) {
            IrLine line = lines.remove();
            String keyword = line.word();
            switch (keyword) {
                case "ir" -> version(line);
                case "variable" -> variable(line);
                case "data" -> deferred.add(() -> data(line));
                case "function" -> function(line);
                case "kernel" -> kernel(line);
                default -> throw line.error("unexpected '" + keyword + "'");
            }
        }
        deferred.forEach(Runnable::run);
        return new Unit(
                functions.values().stream()
                        .filter(function -> function.linkage() != Linkage.BUILT_IN)
                        .toList(),
                variables.values().stream().filter(IrParser::isListed).toList(),
                List.copyOf(kernels));
    }

    private static boolean isListed(Variable variable) {
        return variable.linkage() != Linkage.BUILT_IN
                && (variable.space() == Space.GLOBAL || variable.space() == Space.CONSTANT);
    }

    private static void version(IrLine line) {
        long version = line.number();
        if (version != Spelling.VERSION) {
            throw line.error("IR version " + version + " is unknown; this release reads " + Spelling.VERSION);
        }
        line.end();
    }

    private void variable(IrLine line) {
        String word = line.word();
        Space space = line.constant(Space.class);
        Linkage linkage = line.constant(Linkage.class);
        long size = line.expect("size").number();
        int alignment = line.expect("align").count();
        Variable variable =
                new Variable(line.symbolName(word, "$"), space, size, alignment, linkage, line.location(""));
        line.define(word, variable, variables);
        variable.setLayout(line.accept("type") ? LayoutText.read(line) : null);
        deferred.add(() -> {
            variable.setOuter(line.accept("after") ? line.lookUp(variables) : null);
            line.end();
        });
    }

    private void data(IrLine line) {
        Variable variable = line.lookUp(variables);
        String digits = line.string();
        if (digits.length() % 2 != 0 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw line.error("expected pairs of hexadecimal digits");
        }
        List<Variable.Relocation> relocations = new ArrayList<>();
        while (line.accept(",")) {
            relocations.add(
                    new Variable.Relocation(line.number(), line.expect("=").lookUp(variables), line.number()));
        }
        line.end();
        variable.initialize(HexFormat.of().parseHex(digits), relocations);
    }

    private void function(IrLine line) {
        String word = line.word();
        Function function = new Function(
                line.symbolName(word, "@"),
                line.list(() -> line.constant(Type.class)),
                line.expect("->").list(() -> line.constant(Type.class)),
                line.constant(Linkage.class),
                line.location(""));
        function.setAssumesFinite(line.accept("finite"));
        line.define(word, function, functions);
        if (line.accept("{")) {
            List<IrLine> body = new ArrayList<>();
            while (!lines.isEmpty() && !lines.element().peek().equals("}")) {
                body.add(lines.remove());
            }
            if (lines.isEmpty()) {
                throw line.error("missing '}'");
            }
            lines.remove().expect("}").end();
            deferred.add(() -> new BodyParser(function, functions, variables).read(body));
        }
        line.end();
    }

    private void kernel(IrLine line) {
        List<IrLine> arguments = new ArrayList<>();
        while (!lines.isEmpty() && lines.element().accept("argument")) {
            arguments.add(lines.remove());
        }
        deferred.add(() -> {
            kernels.add(KernelText.read(line, arguments, functions));
            line.end();
        });
    }
}
