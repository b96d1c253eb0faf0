package dev.cruller.runtime.debug.expression;

import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.Diagnostic;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.DebugException;
import dev.cruller.runtime.debug.value.MemoryView;
import dev.cruller.runtime.program.Recipe;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions in one program, and compiles each only once for a place. */
public final class ExpressionCompiler {
    private static final Pattern COMPONENT =
            Pattern.compile("(.*)\\.\\s*(?:([xyzw])|([rgba])|[sS](\\p{XDigit}))", Pattern.DOTALL);
    private static final Recipe.Source BARE =
            new Recipe.Source(SourceFile.of("<expression>", ""), "-cl-std=CL3.0", Map.of());

    private record Key(String text, Object place) {}

    /** A function that sets a result, which is the address of the expression if that has one. */
    private record Compiled(Function function, Variable result, DataLayout layout, boolean isAddress) {}

    private final Target target;
    private final List<Recipe.Source> sources = new ArrayList<>(List.of(BARE));

    /** A compiled expression, or the message that refuses it. */
    private final Map<Key, Object> known = new HashMap<>();

    public ExpressionCompiler(Recipe program, Target target) {
        this.target = target;
        collect(program);
    }

    private void collect(Recipe recipe) {
        if (recipe instanceof Recipe.Source source) {
            sources.add(source);
        } else if (recipe instanceof Recipe.Link link) {
            link.inputs().forEach(this::collect);
        }
    }

    /** Also takes gdb's {@code FIRST@COUNT}. */
    public Datum evaluate(String expression, Viewpoint from) {
        String text = expression.strip();
        int at = text.lastIndexOf('@');
        if (at >= 0) {
            Datum first = evaluate(text.substring(0, at), from);
            MemoryView.Word count =
                    evaluate("(long)(" + text.substring(at + 1) + ")", from).word();
            if (MemoryView.isTemporary(first.address())
                    || count.unset() != 0
                    || count.bits() < 1
                    || count.bits() > Integer.MAX_VALUE) {
                throw new DebugException("'@' takes an element in memory and a count, as in data[8]@4");
            }
            return new Datum(text, new DataLayout.Array(first.layout(), count.bits()), from.memory(), first.address());
        }
        Compiled compiled = compiled(text, from);
        // C gives a vector's component no address, though it lies in memory.
        Matcher component = COMPONENT.matcher(text);
        if (!compiled.isAddress()
                && component.matches()
                && lookUp(component.group(1), from) instanceof Compiled whole
                && whole.isAddress()
                && whole.layout() instanceof DataLayout.Vector) {
            int index = component.group(2) != null
                    ? "xyzw".indexOf(component.group(2))
                    : component.group(3) != null
                            ? "rgba".indexOf(component.group(3))
                            : Integer.parseInt(component.group(4), 16);
            return run(whole, component.group(1), from).part(index);
        }
        return run(compiled, text, from);
    }

    /** Whether a condition holds. One that depends on an unset value does not. */
    public boolean holds(String condition, Viewpoint from) {
        MemoryView.Word truth = evaluate(asTruth(condition), from).word();
        return truth.unset() == 0 && truth.bits() != 0;
    }

    /** Why a condition cannot be used at a place, or null if it can. Nothing is read. */
    public @Nullable String refusalOf(String condition, Viewpoint from) {
        return lookUp(asTruth(condition), from) instanceof String message ? message : null;
    }

    private static String asTruth(String condition) {
        return "(int)((" + condition + "\n) != 0)";
    }

    private static Datum run(Compiled compiled, String text, Viewpoint from) {
        IrInterpreter interpreter = new IrInterpreter(from);
        interpreter.run(compiled.function());
        long address = interpreter.addressOf(compiled.result());
        if (interpreter.dependsOnUnset()) {
            address = from.memory().allocate(compiled.layout().size());
            for (long i = 0; i < compiled.layout().size(); i++) {
                from.memory().write(address + i, 1, new MemoryView.Word(0, -1));
            }
        } else if (compiled.isAddress()) {
            MemoryView.Word pointer = from.memory().read(address, Element.POINTER);
            if (pointer.unset() != 0) {
                throw IrInterpreter.unsetAddress();
            }
            address = pointer.bits();
        }
        return new Datum(text, compiled.layout(), from.memory(), address);
    }

    private Compiled compiled(String text, Viewpoint from) {
        Object found = lookUp(text, from);
        if (found instanceof Compiled compiled) {
            return compiled;
        }
        throw new DebugException(found.toString());
    }

    private Object lookUp(String text, Viewpoint from) {
        return known.computeIfAbsent(new Key(text, from.key()), _ -> compile(text, from));
    }

    /** Only if the expression does not compile by itself is it put behind the program, for its macros, types and functions. */
    private Object compile(String text, Viewpoint from) {
        if (text.isBlank()) {
            return "an expression is missing";
        }
        String refusal = "";
        for (Recipe.Source before : sources) {
            boolean isBare = before.equals(BARE);
            Map<String, Datum> variables = new LinkedHashMap<>(from.variables());
            if (isBare) {
                variables.keySet().retainAll(ExpressionSource.namesIn(text));
            }
            ExpressionSource source = new ExpressionSource(variables.values());
            for (boolean asAddress : List.of(true, false)) {
                BuildResult built = build(
                        before, source.around((asAddress ? "&(" : "(") + text + "\n)"), isBare ? Target.FULL : target);
                if (built.unit() instanceof Unit unit) {
                    return found(unit, source, asAddress);
                }
                refusal = built.diagnostics().stream()
                        .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
                        .findFirst()
                        .map(Diagnostic::message)
                        .orElse(refusal);
            }
        }
        return refusal;
    }

    private static BuildResult build(Recipe.Source before, String kernel, Target target) {
        byte[] start = before.file().bytes();
        byte[] end = kernel.getBytes(StandardCharsets.UTF_8);
        byte[] both = Arrays.copyOf(start, start.length + end.length);
        System.arraycopy(end, 0, both, start.length, end.length);
        try {
            return Frontend.compile(
                    SourceFile.of(before.file().name(), both),
                    CompileOptions.parse(before.options() + " -w"),
                    target,
                    IncludeResolver.recorded(before.headers()));
        } catch (InvalidOptionsException e) {
            throw new IllegalStateException("the program was built with these options", e);
        }
    }

    private static Object found(Unit unit, ExpressionSource source, boolean isAddress) {
        Function function = unit.kernels().stream()
                .filter(kernel -> kernel.name().equals(ExpressionSource.KERNEL))
                .findFirst()
                .orElseThrow()
                .function();
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                for (Value operand : instruction.operands()) {
                    if (operand instanceof Address(Variable result)
                            && result.name().equals(ExpressionSource.RESULT)) {
                        DataLayout layout = isAddress && result.layout() instanceof DataLayout.Pointer pointer
                                ? pointer.target()
                                : result.layout();
                        return layout == null
                                ? "it has no type with a value"
                                : new Compiled(function, result, source.original(layout), isAddress);
                    }
                }
            }
        }
        return "it has no value";
    }
}
