package dev.cruller.ir.text;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Prints and reads a kernel's signature: one {@code kernel} line, then an {@code argument} line per parameter. */
final class KernelText {
    private KernelText() {}

    static String print(KernelSignature kernel, Symbols symbols) {
        StringBuilder text = new StringBuilder("kernel " + Spelling.quote(kernel.name()) + " "
                + symbols.name(kernel.function()) + " attributes " + Spelling.quote(kernel.attributes())
                + " local_size "
                + kernel.requiredLocalSize().toString().replace('[', '(').replace(']', ')')
                + " sub_group_size " + kernel.requiredSubGroupSize() + (kernel.uniformGroups() ? " uniform" : "")
                + (kernel.isBlock() ? " block\n" : "\n"));
        for (KernelParameter parameter : kernel.parameters()) {
            StringJoiner qualifiers = new StringJoiner(", ", " (", ")");
            for (KernelParameter.Qualifier qualifier : new TreeSet<>(parameter.qualifiers())) {
                qualifiers.add(Spelling.of(qualifier));
            }
            DataLayout layout = parameter.layout();
            text.append("  argument " + Spelling.quote(parameter.name()) + " " + Spelling.quote(parameter.typeName())
                    + " " + Spelling.of(parameter.kind()) + " " + Spelling.of(parameter.space()) + " "
                    + Spelling.of(parameter.access()) + qualifiers
                    + (layout == null ? "" : " " + LayoutText.print(layout))
                    + "\n");
        }
        return text.toString();
    }

    /** The first word of each line has been read. */
    static KernelSignature read(IrLine line, List<IrLine> arguments, Map<String, Function> functions) {
        List<KernelParameter> parameters = new ArrayList<>();
        for (IrLine argument : arguments) {
            parameters.add(parameter(argument));
            argument.end();
        }
        return new KernelSignature(
                line.string(),
                line.lookUp(functions),
                parameters,
                line.expect("attributes").string(),
                line.expect("local_size").list(line::number),
                line.expect("sub_group_size").count(),
                line.accept("uniform"),
                line.accept("block"));
    }

    private static KernelParameter parameter(IrLine line) {
        return new KernelParameter(
                line.string(),
                line.string(),
                line.constant(KernelParameter.Kind.class),
                line.constant(Space.class),
                line.constant(KernelParameter.AccessMode.class),
                Set.copyOf(line.list(() -> line.constant(KernelParameter.Qualifier.class))),
                line.atEnd() ? null : LayoutText.read(line));
    }
}
