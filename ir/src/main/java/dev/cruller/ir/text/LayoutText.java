package dev.cruller.ir.text;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Prints and reads one type. A pointer to a struct that has already begun in it gives that struct's number. */
final class LayoutText {
    private static final int MAX_DEPTH = 256;

    /** In the order in which they begin. While reading, one that has not ended is null. */
    private final List<@Nullable DataLayout> structs = new ArrayList<>();

    private final Map<DataLayout.Pointer, Integer> references = new HashMap<>();

    private LayoutText() {}

    static String print(DataLayout layout) {
        return new LayoutText().text(layout);
    }

    static DataLayout read(IrLine line) {
        LayoutText text = new LayoutText();
        DataLayout layout = text.layout(line, 0);
        text.references.forEach(
                (pointer, number) -> pointer.setTarget(Objects.requireNonNull(text.structs.get(number))));
        return layout;
    }

    private String text(DataLayout layout) {
        return switch (layout) {
            case DataLayout.Scalar scalar -> Spelling.of(scalar);
            case DataLayout.Pointer pointer -> "pointer " + Spelling.of(pointer.space()) + " " + target(pointer);
            case DataLayout.Vector vector -> "vector " + Spelling.of(vector.component()) + " " + vector.width();
            case DataLayout.Array array -> "array " + text(array.element()) + " " + array.length();
            case DataLayout.Struct struct -> {
                structs.add(struct);
                StringJoiner fields = new StringJoiner(", ", " (", ")");
                for (DataLayout.Field field : struct.fields()) {
                    fields.add(Spelling.quote(field.name()) + " " + field.offset() + " " + text(field.layout()));
                }
                yield "struct " + Spelling.quote(struct.name()) + fields + " " + struct.size() + " "
                        + struct.alignment();
            }
        };
    }

    private String target(DataLayout.Pointer pointer) {
        DataLayout target = pointer.target();
        if (target == null) {
            return "void";
        }
        return structs.contains(target) ? "same " + structs.indexOf(target) : text(target);
    }

    private DataLayout layout(IrLine line, int depth) {
        if (depth > MAX_DEPTH) {
            throw line.error("a layout nests deeper than " + MAX_DEPTH + " levels");
        }
        if (line.accept("pointer")) {
            return pointer(line, depth);
        }
        if (line.accept("vector")) {
            return new DataLayout.Vector(line.constant(DataLayout.Scalar.class), line.count());
        }
        if (line.accept("array")) {
            return new DataLayout.Array(layout(line, depth + 1), line.number());
        }
        if (!line.accept("struct")) {
            return line.constant(DataLayout.Scalar.class);
        }
        int number = structs.size();
        structs.add(null);
        DataLayout struct = new DataLayout.Struct(
                line.string(),
                line.list(() -> new DataLayout.Field(line.string(), line.number(), layout(line, depth + 1))),
                line.number(),
                line.count());
        structs.set(number, struct);
        return struct;
    }

    private DataLayout pointer(IrLine line, int depth) {
        DataLayout.Pointer pointer = new DataLayout.Pointer(line.constant(Space.class));
        if (line.accept("same")) {
            int number = line.count();
            if (number >= structs.size()) {
                throw line.error("struct " + number + " has not begun");
            }
            references.put(pointer, number);
        } else if (!line.accept("void")) {
            pointer.setTarget(layout(line, depth + 1));
        }
        return pointer;
    }
}
