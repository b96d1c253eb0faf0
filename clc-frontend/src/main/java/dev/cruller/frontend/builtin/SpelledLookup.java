package dev.cruller.frontend.builtin;

import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.ir.BuiltInLibrary;
import dev.cruller.ir.Function;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds overloads by the spelling of their parameters' types. */
public final class SpelledLookup implements BuiltInLibrary {
    private static final Set<String> ARITHMETIC_FILES =
            Set.of("bounds.cl", "common.cl", "convert.cl", "geometric.cl", "relational.cl");

    private final LibraryCompiler compiler;

    public SpelledLookup(LibraryCompiler compiler) {
        this.compiler = compiler;
    }

    @Override
    public @Nullable Function find(String name, List<String> parameterTypes) {
        List<CType> wanted = new ArrayList<>();
        for (String spelling : parameterTypes) {
            CType type = OverloadSignature.typeOrNull(spelling);
            if (type == null) {
                return null;
            }
            wanted.add(type);
        }
        return exactly(name, wanted);
    }

    @Override
    public String nameOf(Function function) {
        return BuiltIn.of(function) instanceof BuiltIn builtIn ? builtIn.name() : "";
    }

    @Override
    public int placeOf(Function builtIn) {
        return BuiltIn.of(builtIn) instanceof BuiltIn known
                ? overloads(known.name()).indexOf(known)
                : -1;
    }

    @Override
    public Function overload(String name, int place) {
        return overloads(name).get(place).function(compiler);
    }

    private static List<BuiltIn> overloads(String name) {
        return Index.INSTANCE.fileOf(name) instanceof LibraryFile file ? file.overloads(name) : List.of();
    }

    @Override
    public @Nullable Function companion(String prefix, Function builtIn) {
        return BuiltIn.of(builtIn) instanceof BuiltIn known ? exactly(prefix + known.name(), known.parameters()) : null;
    }

    @Override
    public boolean isArithmetic(Function function) {
        String name = nameOf(function);
        return Index.INSTANCE.fileOf(name) instanceof LibraryFile file
                && (file.name().startsWith("math/") || ARITHMETIC_FILES.contains(file.name()))
                && !name.endsWith("select");
    }

    private @Nullable Function exactly(String name, List<CType> wanted) {
        for (BuiltIn overload : overloads(name)) {
            if (unqualified(overload.parameters()).equals(unqualified(wanted))) {
                return overload.function(compiler);
            }
        }
        return null;
    }

    private static List<CType> unqualified(List<CType> types) {
        List<CType> plain = new ArrayList<>();
        for (CType type : types) {
            plain.add(type instanceof PointerType pointer ? PointerType.to(pointer.pointee(), pointer.space()) : type);
        }
        return plain;
    }
}
