package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.Declarator;
import dev.cruller.frontend.ast.Derivation;
import dev.cruller.frontend.ast.Modifier;
import dev.cruller.frontend.ast.Qualifier;
import dev.cruller.frontend.ast.Specifiers;
import dev.cruller.frontend.ast.TypeSpecifier;
import dev.cruller.frontend.check.expression.CheckFailure;
import dev.cruller.frontend.check.scope.NameBinding;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.types.FunctionType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Checks declarations at any scope, and recovers from an error in each. */
final class DeclarationChecker {
    private final UnitContext context;

    DeclarationChecker(UnitContext context) {
        this.context = context;
    }

    /** Gives what must run where the declaration stands. */
    Stmt check(Declaration declaration) {
        try {
            if (declaration instanceof Declaration.Group group) {
                return group(group);
            }
            if (declaration instanceof Declaration.FunctionDefinition definition) {
                context.functions().define(definition);
            } else {
                staticAssertion((Declaration.StaticAssertion) declaration);
            }
        } catch (CheckFailure failure) {
            if (declaration instanceof Declaration.Group group) {
                for (Declaration.Item item : group.items()) {
                    markBroken(item.declarator());
                }
            } else if (declaration instanceof Declaration.FunctionDefinition definition) {
                markBroken(definition.declarator());
            }
        }
        return Stmt.EMPTY;
    }

    private void markBroken(Declarator declarator) {
        String name = declarator.name();
        if (name != null && context.scopes().findHere(name) == null) {
            context.scopes().bind(name, new NameBinding.Broken(declarator.location()));
        }
    }

    private void staticAssertion(Declaration.StaticAssertion assertion) {
        if (context.expressions()
                .integerConstant(assertion.condition(), "a static assertion's condition")
                .isZero()) {
            String message = assertion.message();
            context.error(assertion.location(), "static assertion failed" + (message.isEmpty() ? "" : ": " + message));
        }
    }

    private Stmt group(Declaration.Group group) {
        Specifiers specifiers = group.specifiers();
        if (group.items().isEmpty() && specifiers.type() instanceof TypeSpecifier.Struct struct) {
            String tag = struct.tag();
            if (tag != null && struct.members() == null) {
                context.types().tags().declare(struct, tag);
            }
        }
        Qualified base = specifiers.type() instanceof TypeSpecifier.Inferred
                ? null
                : context.types().resolve(specifiers);
        List<Stmt> effects = new ArrayList<>();
        for (Declaration.Item item : group.items()) {
            try {
                String name = nameOf(item.declarator());
                effects.add(
                        base == null
                                ? context.variables().declareInferred(name, specifiers, item)
                                : item(name, base, specifiers, item));
            } catch (CheckFailure failure) {
                markBroken(item.declarator());
            }
        }
        return new Stmt.Group(effects);
    }

    String nameOf(Declarator declarator) {
        String name = declarator.name();
        if (name == null) {
            throw context.failure(declarator.location(), "the declaration needs a name");
        }
        return name;
    }

    private Stmt item(String name, Qualified base, Specifiers specifiers, Declaration.Item item) {
        Declarator declarator = item.declarator();
        List<Derivation> derivations = declarator.derivations();
        if (name.equals("printf")
                && !derivations.isEmpty()
                && derivations.getLast() instanceof Derivation.Function function
                && function.isVariadic()) {
            return Stmt.EMPTY;
        }
        Qualified type = context.types().derive(base, specifiers, declarator);
        if (specifiers.modifiers().contains(Modifier.TYPEDEF)) {
            typedef(name, type, specifiers, declarator);
        } else if (type.type() instanceof FunctionType function) {
            context.functions().declare(name, function, specifiers, declarator);
        } else {
            return context.variables().declare(name, type, specifiers, item);
        }
        if (item.initializer() != null) {
            context.error(declarator.location(), "only a variable can have an initializer");
        }
        return Stmt.EMPTY;
    }

    private void typedef(String name, Qualified declared, Specifiers specifiers, Declarator declarator) {
        allowModifiers(specifiers, Set.of(Modifier.TYPEDEF), "a typedef");
        int alignment = context.attributes().alignment(Attributes.of(specifiers, declarator));
        Qualified type = alignment == 0 ? declared : declared.withAlignment(alignment);
        if (context.scopes().findHere(name) instanceof NameBinding.Typedef previous
                && previous.type().equals(type)) {
            return;
        }
        if (type.type() instanceof StructType struct) {
            struct.nameByTypedef(name);
        }
        bindNew(name, new NameBinding.Typedef(type, isHostSized(specifiers, declarator), declarator.location()));
    }

    /** Whether a declaration's type is {@code size_t} or one of its kin, by any typedef. */
    boolean isHostSized(Specifiers specifiers, Declarator declarator) {
        return declarator.derivations().isEmpty()
                && !specifiers.qualifiers().contains(Qualifier.PIPE)
                && specifiers.type() instanceof TypeSpecifier.Named named
                && context.scopes().find(named.name()) instanceof NameBinding.Typedef typedef
                && typedef.isHostSized();
    }

    /** Binds a name that the innermost scope must not have yet. */
    void bindNew(String name, NameBinding binding) {
        NameBinding previous = context.scopes().findHere(name);
        if (previous != null && !(previous instanceof NameBinding.Broken)) {
            throw context.conflict(binding.location(), "redefinition of '" + name + "'", previous.location());
        }
        context.scopes().bind(name, binding);
    }

    /** Reports the storage classes and function specifiers that a kind of declaration cannot have. */
    void allowModifiers(Specifiers specifiers, Set<Modifier> allowed, String subject) {
        Set<Modifier> modifiers = specifiers.modifiers();
        for (Modifier modifier : modifiers) {
            if (modifier == Modifier.AUTO || modifier == Modifier.REGISTER) {
                context.error(
                        specifiers.location(), "OpenCL C has no '" + TypeResolver.spell(modifier) + "' storage class");
            } else if (!allowed.contains(modifier)) {
                context.error(specifiers.location(), subject + " cannot be '" + TypeResolver.spell(modifier) + "'");
            }
        }
        if (modifiers.contains(Modifier.STATIC) && modifiers.contains(Modifier.EXTERN)) {
            context.error(specifiers.location(), subject + " cannot be both 'static' and 'extern'");
        }
    }
}
