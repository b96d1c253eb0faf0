package dev.cruller.frontend.lower;

import dev.cruller.frontend.builtin.BuiltIn;
import dev.cruller.frontend.builtin.LibraryCompiler;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.StaticData;
import dev.cruller.frontend.typed.TypedUnit;
import dev.cruller.frontend.types.DataLayouts;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lowers a unit: all that other units can see, and whatever that refers to. */
public final class Lowering {
    private final LibraryCompiler library;
    private final boolean isBuiltIn;
    private final boolean assumesFinite;
    private final DataLayouts layouts = new DataLayouts(true);
    private final Map<FunctionSymbol, Function> functions = new LinkedHashMap<>();
    private final Map<ObjectSymbol, Variable> variables = new HashMap<>();
    private final Map<Function, KernelSignature> blocks = new LinkedHashMap<>();
    private final List<Variable> statics = new ArrayList<>();
    private final Deque<FunctionSymbol> pending = new ArrayDeque<>();

    private Lowering(LibraryCompiler library, boolean isBuiltIn, boolean assumesFinite) {
        this.library = library;
        this.isBuiltIn = isBuiltIn;
        this.assumesFinite = assumesFinite;
    }

    /** Lowers a unit that was checked without errors. */
    public static Unit lower(TypedUnit unit, boolean assumesFinite) {
        Lowering lowering = new Lowering(new BuiltInCompiler(), false, assumesFinite);
        for (ObjectSymbol variable : unit.variables()) {
            lowering.variable(variable);
        }
        List<KernelSignature> kernels = new ArrayList<>();
        for (FunctionSymbol symbol : unit.functions()) {
            if (symbol.linkage() != Linkage.INTERNAL) {
                Function function = lowering.function(symbol, symbol.location());
                FunctionSymbol.Kernel kernel = symbol.kernel();
                if (kernel != null) {
                    kernels.add(signature(symbol.name(), function, kernel));
                }
            }
        }
        lowering.lowerBodies();
        kernels.addAll(lowering.blocks.values());
        return new Unit(List.copyOf(lowering.functions.values()), List.copyOf(lowering.statics), List.copyOf(kernels));
    }

    /** Lowers a function of the built-in library. */
    static Function lowerBuiltIn(FunctionSymbol symbol, LibraryCompiler library) {
        Lowering lowering = new Lowering(library, true, false);
        Function function = lowering.function(symbol, Location.NONE);
        lowering.lowerBodies();
        return function;
    }

    private static KernelSignature signature(String name, Function function, FunctionSymbol.Kernel kernel) {
        return new KernelSignature(
                name,
                function,
                kernel.parameters(),
                kernel.attributes(),
                kernel.requiredLocalSize(),
                kernel.requiredSubGroupSize(),
                kernel.uniformGroups(),
                false);
    }

    private void lowerBodies() {
        while (!pending.isEmpty()) {
            FunctionSymbol symbol = pending.remove();
            Emitter emitter = new Emitter(this, Objects.requireNonNull(functions.get(symbol)));
            new StatementLowering(emitter).lowerFunction(symbol.type(), Objects.requireNonNull(symbol.body()));
        }
    }

    /** An imported function is placed at its first use, which is where a link error should point. */
    Function function(FunctionSymbol symbol, Location use) {
        Function function = functions.get(symbol);
        if (function == null) {
            FunctionSymbol.Body body = symbol.body();
            function = new Function(
                    symbol.linkName(),
                    Shapes.parameters(symbol.type()),
                    Shapes.results(symbol.type()),
                    linkage(body == null ? Linkage.IMPORTED : symbol.linkage()),
                    locate(body == null ? use : body.start()));
            function.setAssumesFinite(assumesFinite);
            functions.put(symbol, function);
            if (body != null) {
                pending.add(symbol);
            }
        }
        return function;
    }

    /** The function of a block, which from now on is also a kernel. */
    Function enqueued(FunctionSymbol block) {
        Function function = function(block, block.location());
        FunctionSymbol.Kernel kernel = Objects.requireNonNull(block.kernel());
        blocks.putIfAbsent(function, KernelSignature.ofBlock(function, kernel.parameters(), kernel.uniformGroups()));
        return function;
    }

    /** The first variable with a name in a chain of those that are in sight. */
    @Nullable
    Variable inSight(@Nullable ObjectSymbol last) {
        ObjectSymbol symbol = last;
        while (symbol != null && symbol.name().isEmpty()) {
            symbol = symbol.outer();
        }
        return symbol == null ? null : variable(symbol);
    }

    Function function(BuiltIn builtIn) {
        return builtIn.function(library);
    }

    Variable variable(ObjectSymbol symbol) {
        Variable variable = variables.get(symbol);
        if (variable == null) {
            variable = new Variable(
                    symbol.name(),
                    symbol.space(),
                    symbol.type().type().size(),
                    symbol.alignment(),
                    linkage(symbol.linkage()),
                    locate(symbol.location()));
            variable.setLayout(layouts.of(symbol.type().type()));
            if (!isBuiltIn) {
                variable.setOuter(inSight(symbol.outer()));
            }
            variables.put(symbol, variable);
            if (symbol.isStatic()) {
                statics.add(variable);
                initialize(variable, symbol.data());
            }
        }
        return variable;
    }

    private void initialize(Variable variable, @Nullable StaticData data) {
        if (data != null) {
            List<Variable.Relocation> relocations = new ArrayList<>();
            for (StaticData.Pointer pointer : data.pointers()) {
                relocations.add(
                        new Variable.Relocation(pointer.offset(), variable(pointer.target()), pointer.addend()));
            }
            variable.initialize(data.bytes(), relocations);
        }
    }

    /** The library knows what it does, so it says what is undefined itself, and has no statements to stop at. */
    boolean isBuiltIn() {
        return isBuiltIn;
    }

    Linkage linkage(Linkage declared) {
        return isBuiltIn ? Linkage.BUILT_IN : declared;
    }

    Location locate(Location location) {
        return isBuiltIn ? Location.NONE : location;
    }
}
