package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.Derivation;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Modifier;
import dev.cruller.frontend.ast.Specifiers;
import dev.cruller.frontend.check.expression.BlockCaptures;
import dev.cruller.frontend.check.scope.NameBinding;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.Initialization;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.types.BlockType;
import dev.cruller.frontend.types.FunctionType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Checks block literals and block variables. A literal becomes a function that takes what it captures ahead of its own parameters. */
final class BlockChecker {
    private final UnitContext context;
    /** The function around all open literals, and how many it has had. */
    private String owner = "";

    private int count;
    private int nesting;

    BlockChecker(UnitContext context) {
        this.context = context;
    }

    Expr literal(Expression.BlockLiteral source) {
        Location location = source.location();
        context.requireFeature(Expr.BlockValue.FEATURE, "a block", location);
        TypeResolver.Prototype prototype = prototype(source);
        FunctionSymbol function = new FunctionSymbol(nextName(), prototype.type(), false, Linkage.INTERNAL, location);

        // The captures are known only at the end, and this stands for them among the variables in sight.
        ObjectSymbol captures = new ObjectSymbol("", Qualified.of(VoidType.VOID), Linkage.INTERNAL, location);
        context.scopes().enterFunction(captures);
        context.captures().enter(location);
        nesting++;
        Stmt body = new StatementChecker(context, function, source.result() == null)
                .checkBody(prototype.parameters(), source.body());
        nesting--;
        List<BlockCaptures.Captured> captured = context.captures().leave();
        context.scopes().leave();

        BlockType type = new BlockType(function.type());
        List<ObjectSymbol> parameters = new ArrayList<>();
        List<ObjectSymbol> kept = new ArrayList<>();
        List<Stmt> keeping = new ArrayList<>();
        for (BlockCaptures.Captured each : captured) {
            each.copy().setOuter(captures.outer());
            captures.setOuter(each.copy());
            parameters.add(each.copy());
            kept.add(new ObjectSymbol(each.copy().name(), each.copy().type(), Linkage.INTERNAL, location));
            keeping.add(new Stmt.Declare(kept.getLast(), Initialization.of(each.value())));
        }
        function.setKernel(new FunctionSymbol.Kernel(
                new KernelParameters(context).describeBlock(parameters, prototype.parameters()),
                "",
                List.of(),
                0,
                context.dialect().uniformGroups()));
        parameters.addAll(prototype.parameters());
        function.setType(new FunctionType(
                type.function().result(),
                parameters.stream().map(each -> each.type().type()).toList()));
        function.setBody(new FunctionSymbol.Body(
                parameters, body, location, source.body().end()));
        return new Expr.BlockValue(function, kept, new Stmt.Group(keeping), type);
    }

    private TypeResolver.Prototype prototype(Expression.BlockLiteral source) {
        TypeResolver types = context.types();
        List<Derivation> derivations = source.derivations();
        if (derivations.isEmpty() || !(derivations.getLast() instanceof Derivation.Function function)) {
            throw context.failure(source.location(), "a block literal needs a list of parameters here");
        }
        Qualified base =
                source.result() instanceof Specifiers given ? types.resolve(given) : Qualified.of(VoidType.VOID);
        TypeResolver.Prototype prototype =
                types.prototype(types.derive(base, derivations.subList(0, derivations.size() - 1)), function);
        if (prototype.type().result() != VoidType.VOID) {
            context.requireObjectType(prototype.type().result(), source.location());
        }
        for (ObjectSymbol parameter : prototype.parameters()) {
            context.requireObjectType(parameter.type().type(), parameter.location());
        }
        return prototype;
    }

    /** Such as {@code sort_block_2}. */
    private String nextName() {
        String prefix = context.function() instanceof FunctionSymbol around ? around.name() + "_" : "";
        if (nesting == 0 && !prefix.equals(owner)) {
            owner = prefix;
            count = 0;
        }
        return owner + "block_" + ++count;
    }

    Stmt declare(String name, Qualified type, Specifiers specifiers, Declaration.Item item) {
        Location location = item.declarator().location();
        if (!(item.initializer() instanceof Expression source)) {
            context.declarations().allowModifiers(specifiers, Set.of(Modifier.STATIC), "a block variable");
            throw context.failure(location, "a block variable must be initialized where it is declared");
        }
        return declare(name, type, specifiers, context.expressions().value(source), location);
    }

    /** A block variable is only another name for its literal. */
    Stmt declare(String name, Qualified type, Specifiers specifiers, Expr value, Location location) {
        context.declarations().allowModifiers(specifiers, Set.of(Modifier.STATIC), "a block variable");
        if (!value.type().equals(type.type())) {
            throw context.failure(
                    location, "cannot convert '" + value.type() + "' to '" + type.type() + "' in initialization");
        }
        if (type.space() == Space.LOCAL) {
            throw context.failure(location, "a block variable cannot be in the local address space");
        }
        Expr.BlockValue block = context.requireKnownBlock(value, location);
        boolean isStatic = context.scopes().isAtFileScope()
                || specifiers.modifiers().contains(Modifier.STATIC)
                || type.space() == Space.CONSTANT;
        if (isStatic && !block.kept().isEmpty()) {
            throw context.failure(
                    location,
                    "a static block cannot capture '" + block.kept().getFirst().name() + "'");
        }
        Expr.BlockValue named = new Expr.BlockValue(block.function(), block.kept(), Stmt.EMPTY, block.type());
        context.declarations().bindNew(name, new NameBinding.BlockName(named, isStatic, location));
        return block.capture();
    }
}
