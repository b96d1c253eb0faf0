package dev.cruller.ir.link;

import dev.cruller.ir.Function;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import dev.cruller.ir.build.Diagnostics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Links units. They stay as they are; the result shares their functions when no reference has to change. */
public final class Linker {
    private Linker() {}

    /** A copy of a unit whose functions all assume that no number is a NaN or infinite. */
    public static Unit assumingFinite(Unit unit) {
        Unit copy = new UnitCopier(SymbolTable.EMPTY).copy(unit);
        copy.functions().forEach(function -> function.setAssumesFinite(true));
        return copy;
    }

    /** Gives null after an error. A library may still import symbols; an executable has only what it can reach. */
    public static @Nullable Unit link(List<Unit> units, boolean asLibrary, Diagnostics diagnostics) {
        SymbolTable symbols = new SymbolTable(units, diagnostics);
        Map<String, KernelSignature> kernels = new LinkedHashMap<>();
        List<KernelSignature> blocks = new ArrayList<>();
        Set<Function> roots = new LinkedHashSet<>();
        Set<Variable> variables = new LinkedHashSet<>();
        for (Unit unit : units) {
            for (KernelSignature kernel : unit.kernels()) {
                Function function = kernel.function();
                // An inline kernel may be in several units, and gives way to an exported one.
                boolean isFirst = !kernels.containsKey(kernel.name()) && function.linkage() != Linkage.IMPORTED;
                if (kernel.isBlock()) {
                    blocks.add(kernel);
                    roots.add(function);
                } else if (isFirst || function.linkage() == Linkage.EXPORTED) {
                    kernels.put(kernel.name(), kernel);
                    roots.add(function);
                }
            }
            for (Function function : unit.functions()) {
                if (function.linkage() == Linkage.EXPORTED || (asLibrary && function.linkage() == Linkage.INLINE)) {
                    roots.add(function);
                }
            }
            for (Variable variable : unit.variables()) {
                if (variable.linkage() != Linkage.IMPORTED) {
                    variables.add(symbols.definitionOf(variable));
                }
            }
        }
        References references = new References(symbols, asLibrary, diagnostics);
        Unit linked = references.collect(
                roots,
                variables,
                Stream.concat(kernels.values().stream(), blocks.stream()).toList());
        if (diagnostics.hasErrors()) {
            return null;
        }
        Unit whole = references.isAnyRedirected() ? new UnitCopier(symbols).copy(linked) : linked;
        if (!asLibrary) {
            Footprints.check(whole, diagnostics);
        }
        return whole;
    }
}
