package dev.cruller.frontend.builtin;

import dev.cruller.frontend.types.BuiltInTypes;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.FunctionType;
import dev.cruller.frontend.types.ImageType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.OpaqueType;
import dev.cruller.frontend.types.PipeType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelParameter.AccessMode;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** The name and types of an overload. It is read without the parser, which would cost far more for each. */
record OverloadSignature(String name, CType result, List<CType> parameters) {
    /** Reads a result type, and parameters that each have a name. */
    static OverloadSignature parse(String name, String result, String parameters) {
        List<CType> types = new ArrayList<>();
        if (!parameters.equals("void")) {
            for (String parameter : parameters.split(",", -1)) {
                types.add(parseType(parameter.substring(0, nameStart(parameter))));
            }
        }
        return new OverloadSignature(name, parseType(result), List.copyOf(types));
    }

    /** Where the name at the end of a declaration starts. */
    static int nameStart(String declaration) {
        return Math.max(declaration.lastIndexOf(' '), declaration.lastIndexOf('*')) + 1;
    }

    private static CType parseType(String text) {
        return known(typeOrNull(text), text);
    }

    static @Nullable CType typeOrNull(String text) {
        Qualified type = Qualified.of(VoidType.VOID, Space.PRIVATE);
        AccessMode access = AccessMode.READ_ONLY;
        boolean isPipe = false;
        for (StringTokenizer words = new StringTokenizer(text, " *"); words.hasMoreTokens(); ) {
            String word = words.nextToken();
            switch (word) {
                case "const" -> type = type.adding(true, false, false);
                case "volatile" -> type = type.adding(false, true, false);
                case "private" -> type = type.withSpace(Space.PRIVATE);
                case "global" -> type = type.withSpace(Space.GLOBAL);
                case "constant" -> type = type.withSpace(Space.CONSTANT);
                case "local" -> type = type.withSpace(Space.LOCAL);
                case "generic" -> type = type.withSpace(Space.GENERIC);
                case "read_only" -> access = AccessMode.READ_ONLY;
                case "write_only" -> access = AccessMode.WRITE_ONLY;
                case "read_write" -> access = AccessMode.READ_WRITE;
                case "pipe" -> isPipe = true;
                default -> {
                    CType named = BuiltInTypes.named(word);
                    if (named == null) {
                        return null;
                    }
                    type = type.withType(named);
                }
            }
        }
        if (isPipe) {
            return new PipeType(VoidType.VOID, access);
        }
        if (type.type() instanceof ImageType image) {
            return image.withAccess(access);
        }
        return text.indexOf('*') >= 0 ? new PointerType(type) : type.type();
    }

    static CType named(String name) {
        return known(BuiltInTypes.named(name), name);
    }

    private static CType known(@Nullable CType type, String name) {
        if (type == null) {
            throw new IllegalStateException("the built-in library names an unknown type: " + name);
        }
        return type;
    }

    /** An identifier that differs between overloads. */
    String symbol() {
        StringBuilder symbol = new StringBuilder("__").append(name);
        for (CType parameter : parameters) {
            symbol.append('_').append(parameter.toString().replace("*", "p").replace(' ', '_'));
        }
        return symbol.toString();
    }

    /** A function of this signature with no blocks yet. */
    Function declare() {
        List<Type> flat = new ArrayList<>();
        for (CType parameter : parameters) {
            flatten(parameter, flat);
        }
        List<Type> results = new ArrayList<>();
        if (result.isAggregate()) {
            flat.addFirst(Type.POINTER);
        } else {
            flatten(result, results);
        }
        return new Function(symbol(), flat, results, Linkage.BUILT_IN, Location.NONE);
    }

    private static void flatten(CType type, List<Type> into) {
        if (type instanceof NumericType number) {
            for (int i = 0; i < number.width(); i++) {
                into.add(number.component().element().type());
            }
        } else if (type instanceof OpaqueType opaque) {
            flatten(opaque.representation(), into);
        } else if (type != VoidType.VOID) {
            into.add(Type.POINTER);
        }
    }

    @Override
    public String toString() {
        return result + " " + name + new FunctionType(result, parameters).parameterList();
    }
}
