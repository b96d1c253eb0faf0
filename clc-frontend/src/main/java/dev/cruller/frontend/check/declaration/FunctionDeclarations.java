package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Attribute;
import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.Declarator;
import dev.cruller.frontend.ast.Derivation;
import dev.cruller.frontend.ast.Modifier;
import dev.cruller.frontend.ast.Specifiers;
import dev.cruller.frontend.check.scope.NameBinding;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.types.FunctionType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Declares and defines functions. */
final class FunctionDeclarations {
    private static final Set<Modifier> MODIFIERS =
            Set.of(Modifier.STATIC, Modifier.EXTERN, Modifier.INLINE, Modifier.KERNEL, Modifier.NORETURN);

    private final UnitContext context;
    private final Map<String, List<FunctionSymbol>> byName = new HashMap<>();
    /** The kernels, with what the attributes of all their declarations say. */
    private final Map<FunctionSymbol, KernelAttributes> kernels = new HashMap<>();

    private final List<FunctionSymbol> definitions = new ArrayList<>();

    FunctionDeclarations(UnitContext context) {
        this.context = context;
    }

    List<FunctionSymbol> definitions() {
        return List.copyOf(definitions);
    }

    boolean isKernel(FunctionSymbol function) {
        return kernels.containsKey(function);
    }

    FunctionSymbol declare(String name, FunctionType type, Specifiers specifiers, Declarator declarator) {
        Location location = declarator.location();
        context.declarations().allowModifiers(specifiers, MODIFIERS, "a function");
        if (name.equals("main")) {
            context.error(location, "a function cannot be called 'main'");
        }
        List<Attribute> attributes = Attributes.of(specifiers, declarator);
        Set<Modifier> modifiers = specifiers.modifiers();
        Linkage linkage = modifiers.contains(Modifier.STATIC) ? Linkage.INTERNAL : Linkage.EXPORTED;
        FunctionSymbol symbol =
                merge(new FunctionSymbol(name, type, Attributes.has(attributes, "overloadable"), linkage, location));
        if (modifiers.contains(Modifier.KERNEL)) {
            markKernel(symbol, location);
        } else if (modifiers.contains(Modifier.INLINE) && symbol.linkage() == Linkage.EXPORTED && !isKernel(symbol)) {
            symbol.setLinkage(Linkage.INLINE);
        }
        KernelAttributes kernel = kernels.get(symbol);
        for (Attribute attribute : attributes) {
            if (kernel != null) {
                kernel.add(attribute);
            } else if (KernelAttributes.describesKernel(attribute.name())) {
                context.error(attribute.location(), "only a kernel can have the attribute '" + attribute.name() + "'");
            }
        }
        return symbol;
    }

    private void markKernel(FunctionSymbol symbol, Location location) {
        if (symbol.linkage() == Linkage.INTERNAL) {
            context.error(location, "a kernel cannot be static");
        }
        if (symbol.type().result() != VoidType.VOID) {
            context.error(location, "a kernel must return void");
        }
        for (FunctionSymbol other : byName.getOrDefault(symbol.name(), List.of())) {
            if (!other.equals(symbol) && isKernel(other)) {
                throw context.conflict(
                        location, "two kernels cannot share the name '" + symbol.name() + "'", other.location());
            }
        }
        kernels.putIfAbsent(symbol, new KernelAttributes(context));
    }

    /** The function that an earlier declaration made, or else this one. */
    private FunctionSymbol merge(FunctionSymbol fresh) {
        String name = fresh.name();
        byName.putIfAbsent(name, new ArrayList<>());
        List<FunctionSymbol> overloads = Objects.requireNonNull(byName.get(name));
        if (!(context.scopes().findHere(name) instanceof NameBinding.Functions)) {
            context.declarations().bindNew(name, new NameBinding.Functions(overloads, fresh.location()));
        }
        for (FunctionSymbol previous : overloads) {
            boolean isOverload = (fresh.isOverloadable() || previous.isOverloadable())
                    && !previous.type().parameters().equals(fresh.type().parameters());
            if (isOverload) {
                continue;
            }
            if (!previous.type().equals(fresh.type())) {
                throw context.conflict(fresh.location(), "conflicting types for '" + name + "'", previous.location());
            }
            if (fresh.linkage() == Linkage.INTERNAL && previous.linkage() != Linkage.INTERNAL) {
                throw context.conflict(
                        fresh.location(),
                        "the static declaration of '" + name + "' follows one that is not static",
                        previous.location());
            }
            return previous;
        }
        overloads.add(fresh);
        return fresh;
    }

    void define(Declaration.FunctionDefinition definition) {
        Specifiers specifiers = definition.specifiers();
        Declarator declarator = definition.declarator();
        Location location = declarator.location();
        String name = context.declarations().nameOf(declarator);
        List<Derivation> derivations = declarator.derivations();
        Derivation.Function source = (Derivation.Function) derivations.getLast();
        TypeResolver types = context.types();
        context.attributes().warnOfUnknown(declarator.attributes());
        Qualified result = types.derive(types.resolve(specifiers), derivations.subList(0, derivations.size() - 1));
        TypeResolver.Prototype prototype = types.prototype(result, source);
        if (result.type() != VoidType.VOID) {
            context.requireObjectType(result.type(), location);
        }
        for (ObjectSymbol parameter : prototype.parameters()) {
            context.requireObjectType(parameter.type().type(), parameter.location());
        }
        // The library's function is one overload of its name, so its body may call the others.
        FunctionSymbol symbol = context.isLibrary()
                ? new FunctionSymbol(name, prototype.type(), true, Linkage.BUILT_IN, location)
                : declare(name, prototype.type(), specifiers, declarator);
        FunctionSymbol.Body previous = symbol.body();
        if (previous != null) {
            throw context.conflict(location, "redefinition of '" + name + "'", previous.start());
        }
        KernelAttributes kernel = kernels.get(symbol);
        if (kernel != null) {
            symbol.setKernel(kernel.describe(
                    new KernelParameters(context).describe(prototype.parameters(), source.parameters())));
        }
        Stmt body = new StatementChecker(context, symbol, false).checkBody(prototype.parameters(), definition.body());
        symbol.setBody(new FunctionSymbol.Body(
                prototype.parameters(), body, location, definition.body().end()));
        definitions.add(symbol);
    }
}
