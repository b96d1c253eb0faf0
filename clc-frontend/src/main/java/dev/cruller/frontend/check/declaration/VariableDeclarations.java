package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Initializer;
import dev.cruller.frontend.ast.Modifier;
import dev.cruller.frontend.ast.Specifiers;
import dev.cruller.frontend.check.expression.Conversions;
import dev.cruller.frontend.check.scope.NameBinding;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.Initialization;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.types.BlockType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.ImageType;
import dev.cruller.frontend.types.OpaqueType;
import dev.cruller.frontend.types.PipeType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declares variables, and keeps each to the address spaces that its scope allows. */
final class VariableDeclarations {
    private static final Set<Modifier> MODIFIERS = Set.of(Modifier.STATIC, Modifier.EXTERN);

    private final UnitContext context;
    /** The variables that every declaration of their name refers to. */
    private final Map<String, ObjectSymbol> linked = new HashMap<>();

    private final Set<ObjectSymbol> definitions = new LinkedHashSet<>();

    VariableDeclarations(UnitContext context) {
        this.context = context;
    }

    /** The static variables that the unit defines. */
    List<ObjectSymbol> definitions() {
        return List.copyOf(definitions);
    }

    Stmt declare(String name, Qualified type, Specifiers specifiers, Declaration.Item item) {
        if (type.type() instanceof BlockType) {
            return context.blocks().declare(name, type, specifiers, item);
        }
        ObjectSymbol symbol = introduce(name, type, specifiers, item);
        Initializer initializer = item.initializer();
        Initialization initialization =
                initializer == null ? null : new Initializers(context).initialize(symbol, initializer);
        if (symbol.linkage() != Linkage.IMPORTED) {
            context.requireObjectType(symbol.type().type(), item.declarator().location());
        }
        return start(symbol, initialization);
    }

    /** Declares a variable with {@code __auto_type}. */
    Stmt declareInferred(String name, Specifiers specifiers, Declaration.Item item) {
        Location location = item.declarator().location();
        if (!(item.initializer() instanceof Expression source)
                || !item.declarator().derivations().isEmpty()) {
            throw context.failure(location, "__auto_type needs a plain variable with an initializer");
        }
        Expr value = context.expressions().value(source);
        if (value.type() instanceof BlockType) {
            return context.blocks().declare(name, Qualified.of(value.type()), specifiers, value, location);
        }
        context.requireObjectType(value.type(), location);
        Qualified type = context.types().qualify(Qualified.of(value.type()), specifiers.qualifiers(), location);
        ObjectSymbol symbol = introduce(name, type, specifiers, item);
        return start(symbol, new Initializers(context).initialize(symbol, value, location));
    }

    private static Stmt start(ObjectSymbol symbol, @Nullable Initialization initialization) {
        return symbol.space() == Space.PRIVATE ? new Stmt.Declare(symbol, initialization) : Stmt.EMPTY;
    }

    private ObjectSymbol introduce(String name, Qualified declared, Specifiers specifiers, Declaration.Item item) {
        Location location = item.declarator().location();
        context.declarations().allowModifiers(specifiers, MODIFIERS, "a variable");
        boolean isExtern = specifiers.modifiers().contains(Modifier.EXTERN);
        boolean isStatic = specifiers.modifiers().contains(Modifier.STATIC);
        boolean isAtFileScope = context.scopes().isAtFileScope();
        boolean isInitialized = item.initializer() != null;
        if (declared.type() instanceof ImageType || declared.type() instanceof PipeType) {
            throw context.failure(location, "only a parameter can have the type '" + declared.type() + "'");
        }
        Space space = isAtFileScope || isExtern || isStatic
                ? staticSpace(declared, location)
                : automaticSpace(declared, location);
        boolean defines = isInitialized || !isExtern;
        if (space == Space.CONSTANT && defines && !isInitialized) {
            context.error(location, "a variable in the constant address space must be initialized");
        } else if (isInitialized && (space == Space.LOCAL || (isExtern && !isAtFileScope))) {
            throw context.failure(
                    location,
                    (isExtern ? "an extern variable in a function" : "a local variable")
                            + " cannot have an initializer");
        }
        Qualified type = declared.withSpace(space);
        ObjectSymbol symbol;
        if (isAtFileScope || isExtern) {
            Linkage linkage = isStatic ? Linkage.INTERNAL : defines ? Linkage.EXPORTED : Linkage.IMPORTED;
            symbol = link(new ObjectSymbol(name, type, linkage, location), isInitialized);
        } else {
            symbol = new ObjectSymbol(name, type, Linkage.INTERNAL, location);
        }
        if (!(context.scopes().findHere(name) instanceof NameBinding.Storage previous
                && previous.symbol().equals(symbol))) {
            context.declarations().bindNew(name, new NameBinding.Storage(symbol));
        }
        symbol.alignTo(context.attributes().alignment(Attributes.of(specifiers, item.declarator())));
        if (symbol.isStatic() && defines) {
            definitions.add(symbol);
        }
        return symbol;
    }

    /** Merges a declaration into the earlier ones of its name. */
    private ObjectSymbol link(ObjectSymbol fresh, boolean isInitialized) {
        ObjectSymbol previous = linked.putIfAbsent(fresh.name(), fresh);
        if (previous == null) {
            return fresh;
        }
        CType known = previous.type().type();
        if (!Conversions.areCompatible(known, fresh.type().type())
                || !fresh.type().withType(known).equals(previous.type())) {
            throw context.conflict(
                    fresh.location(), "conflicting types for '" + fresh.name() + "'", previous.location());
        }
        if (isInitialized && previous.data() != null) {
            throw context.conflict(fresh.location(), "redefinition of '" + fresh.name() + "'", previous.location());
        }
        if (!known.isComplete()) {
            previous.complete(fresh.type().type());
        }
        if (previous.linkage() == Linkage.IMPORTED) {
            previous.setLinkage(fresh.linkage());
        }
        return previous;
    }

    private Space staticSpace(Qualified type, Location location) {
        if (type.type() == OpaqueType.SAMPLER) {
            if (type.spaceOr(type.isConst() ? Space.CONSTANT : Space.GLOBAL) != Space.CONSTANT) {
                throw context.failure(location, "a sampler outside a function must be const or constant");
            }
            return Space.CONSTANT;
        }
        if (type.type() instanceof OpaqueType && type.type() != OpaqueType.QUEUE) {
            throw context.failure(location, "a variable of type '" + type.type() + "' must be private");
        }
        boolean hasGlobals = context.dialect().has("__opencl_c_program_scope_global_variables");
        Space space = type.spaceOr(Space.GLOBAL);
        if (space != Space.CONSTANT && !(space == Space.GLOBAL && hasGlobals)) {
            throw context.failure(
                    location,
                    "a program-scope or static variable must be in the " + (hasGlobals ? "global or " : "")
                            + "constant address space");
        }
        return space;
    }

    private Space automaticSpace(Qualified type, Location location) {
        Space space = type.spaceOr(Space.PRIVATE);
        boolean isConstantSampler = type.type() == OpaqueType.SAMPLER && space == Space.CONSTANT;
        if (space == Space.PRIVATE || isConstantSampler || context.isLibrary()) {
            return space;
        }
        String subject = "a variable in the " + TypeResolver.spell(space) + " address space";
        if (space == Space.GLOBAL || space == Space.GENERIC) {
            throw context.failure(location, "a function cannot have " + subject);
        }
        FunctionSymbol function = context.function();
        boolean isSharedHandle =
                space == Space.LOCAL && type.type() != OpaqueType.EVENT && type.type() != OpaqueType.SAMPLER;
        if (type.type() instanceof OpaqueType && !isSharedHandle) {
            context.error(location, "a variable of type '" + type.type() + "' must be private");
        } else if (function == null || !context.functions().isKernel(function)) {
            context.error(location, "only a kernel function can declare " + subject);
        } else if (!context.scopes().isInOutermostBlock()) {
            context.error(location, subject + " must be declared in the kernel's outermost block");
        }
        return space;
    }
}
