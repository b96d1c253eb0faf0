package dev.cruller.runtime.debug.expression;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Space;
import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.MemoryArea;
import dev.cruller.runtime.debug.value.TypeSpelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes a kernel around an expression. It declares the variables anew from their layouts, so any front end's will do. */
final class ExpressionSource {
    /** The file that the variables are declared in. */
    static final String FILE = "<debugger>";

    static final String KERNEL = "cruller_expression";
    static final String RESULT = "cruller_result";

    private static final String TAG = "struct cruller_struct";
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    private final List<DataLayout.Struct> structs = new ArrayList<>();
    private final IdentityHashMap<DataLayout.Struct, Integer> numbers = new IdentityHashMap<>();
    private final Set<Integer> defined = new HashSet<>();
    private final StringBuilder definitions = new StringBuilder();
    private final StringBuilder declarations = new StringBuilder();

    ExpressionSource(Collection<Datum> variables) {
        for (Datum variable : variables) {
            if (NAME.matcher(variable.name()).matches()) {
                boolean isLocal = variable.area() instanceof MemoryArea area && area.space() == Space.LOCAL;
                declarations.append(
                        (isLocal ? "local " : "") + type(variable.layout(), true) + " " + variable.name() + ";\n");
            }
        }
        for (int number = 0; number < structs.size(); number++) {
            define(number);
        }
    }

    /** The names in a text. */
    static Set<String> namesIn(String text) {
        return new HashSet<>(
                NAME.matcher(text).results().map(name -> name.group()).toList());
    }

    /** A kernel that sets {@link #RESULT} to the expression. */
    String around(String expression) {
        StringBuilder text =
                new StringBuilder("\n\n#line 1 \"" + FILE + "\"\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
        for (int number = 0; number < structs.size(); number++) {
            text.append(TAG + number + ";\n");
        }
        return text + definitions.toString() + "kernel void " + KERNEL + "(void) {\n" + declarations
                + "#line 1 \"<expression>\"\n__auto_type " + RESULT + " = " + expression + "\n;}\n";
    }

    /** The program's own type for one of this source's. */
    DataLayout original(DataLayout layout) {
        return switch (layout) {
            case DataLayout.Struct struct
            when struct.name().startsWith(TAG) ->
                structs.get(Integer.parseInt(struct.name().substring(TAG.length())));
            case DataLayout.Array array -> new DataLayout.Array(original(array.element()), array.length());
            case DataLayout.Pointer pointer
            when pointer.target() instanceof DataLayout target -> {
                DataLayout.Pointer own = new DataLayout.Pointer(pointer.space());
                own.setTarget(original(target));
                yield own;
            }
            default -> layout;
        };
    }

    /** @param isWhole whether the type's size is needed here, which a pointer's target's is not */
    private String type(DataLayout layout, boolean isWhole) {
        return switch (layout) {
            case DataLayout.Array array -> "__typeof__(" + type(array.element(), true) + "[" + array.length() + "])";
            case DataLayout.Pointer pointer ->
                "__typeof__(" + TypeSpelling.qualifier(pointer.space())
                        + (pointer.target() instanceof DataLayout target ? type(target, false) : "void") + "*)";
            case DataLayout.Struct struct -> {
                int number = numbers.computeIfAbsent(struct, _ -> {
                    structs.add(struct);
                    return structs.size() - 1;
                });
                if (isWhole) {
                    define(number);
                }
                yield TAG + number;
            }
            default -> "__typeof__(" + TypeSpelling.of(layout) + ")";
        };
    }

    /** A union of members, each behind its own padding, has the right offsets whatever the original was. */
    private void define(int number) {
        if (!defined.add(number)) {
            return;
        }
        DataLayout.Struct struct = structs.get(number);
        StringBuilder text = new StringBuilder(TAG + number + " { union { char cruller_size[" + struct.size() + "];\n");
        Set<String> names = new HashSet<>();
        for (DataLayout.Field field : struct.fields()) {
            if (NAME.matcher(field.name()).matches() && names.add(field.name())) {
                String padding =
                        field.offset() == 0 ? "" : "char cruller_before_" + field.name() + "[" + field.offset() + "]; ";
                text.append("struct __attribute__((packed)) { " + padding + type(field.layout(), true) + " "
                        + field.name() + "; };\n");
            }
        }
        definitions.append(text).append("}; };\n");
    }
}
