package dev.cruller.frontend.irtext;

import dev.cruller.frontend.ir.DataLayout;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.KernelParameter;
import dev.cruller.frontend.ir.KernelSignature;
import dev.cruller.frontend.ir.Space;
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
                + " sub_group_size " + kernel.requiredSubGroupSize() + (kernel.uniformGroups() ? " uniform\n" : "\n"));
        for (KernelParameter parameter : kernel.parameters()) {
            StringJoiner qualifiers = new StringJoiner(", ", " (", ")");
            for (KernelParameter.Qualifier qualifier : new TreeSet<>(parameter.qualifiers())) {
                qualifiers.add(Spelling.of(qualifier));
            }
            DataLayout layout = parameter.layout();
            text.append("  argument " + Spelling.quote(parameter.name()) + " " + Spelling.quote(parameter.typeName())
                    + " " + Spelling.of(parameter.kind()) + " " + Spelling.of(parameter.space()) + " "
                    + Spelling.of(parameter.access()) + qualifiers + (layout == null ? "" : " " + print(layout))
                    + "\n");
        }
        return text.toString();
    }

    private static String print(DataLayout layout) {
        return switch (layout) {
            case DataLayout.Scalar scalar -> Spelling.of(scalar);
            case DataLayout.Vector vector -> "vector " + Spelling.of(vector.component()) + " " + vector.width();
            case DataLayout.Array array -> "array " + print(array.element()) + " " + array.length();
            case DataLayout.Struct struct -> {
                StringJoiner fields = new StringJoiner(", ", " (", ")");
                for (DataLayout.Field field : struct.fields()) {
                    fields.add(Spelling.quote(field.name()) + " " + field.offset() + " " + print(field.layout()));
                }
                yield "struct " + Spelling.quote(struct.name()) + fields + " " + struct.size() + " "
                        + struct.alignment();
            }
        };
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
                line.accept("uniform"));
    }

    private static KernelParameter parameter(IrLine line) {
        return new KernelParameter(
                line.string(),
                line.string(),
                line.constant(KernelParameter.Kind.class),
                line.constant(Space.class),
                line.constant(KernelParameter.AccessMode.class),
                Set.copyOf(line.list(() -> line.constant(KernelParameter.Qualifier.class))),
                line.atEnd() ? null : layout(line, 0));
    }

    private static DataLayout layout(IrLine line, int depth) {
        if (depth > 256) {
            throw line.error("a layout nests deeper than 256 levels");
        }
        if (line.accept("vector")) {
            return new DataLayout.Vector(line.constant(DataLayout.Scalar.class), line.count());
        }
        if (line.accept("array")) {
            return new DataLayout.Array(layout(line, depth + 1), line.number());
        }
        if (line.accept("struct")) {
            return new DataLayout.Struct(
                    line.string(),
                    line.list(() -> new DataLayout.Field(line.string(), line.number(), layout(line, depth + 1))),
                    line.number(),
                    line.count());
        }
        return line.constant(DataLayout.Scalar.class);
    }
}
