package dev.cruller.frontend.parse;

import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.Declarator;
import dev.cruller.frontend.ast.Derivation;
import dev.cruller.frontend.ast.Designator;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Initializer;
import dev.cruller.frontend.ast.Specifiers;
import dev.cruller.ir.Location;
import dev.cruller.ir.build.SourceFile;
import java.util.ArrayList;
import java.util.List;

/** Builds declarations and initialisers. */
final class DeclarationBuilder {
    private final TreeBuilder tree;

    DeclarationBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    Declaration declaration(OpenClC.DeclarationContext rule) {
        Location location = tree.locate(rule.start);
        if (rule.condition != null) {
            Expression condition = tree.expressions().assignment(rule.condition);
            return new Declaration.StaticAssertion(condition, SourceFile.decode(tree.strings(rule.message)), location);
        }
        Specifiers specifiers = tree.types().specifiers(rule.base);
        if (rule.first == null) {
            return new Declaration.Group(specifiers, List.of(), location);
        }
        Declarator first = named(rule.first, List.of());
        if (rule.body != null) {
            return definition(rule, specifiers, first, location);
        }
        boolean isMember = rule.parent instanceof OpenClC.MembersContext;
        List<Declaration.Item> items = new ArrayList<>();
        items.add(item(first, rule.firstTail, isMember));
        for (OpenClC.ItemContext other : rule.others) {
            items.add(item(named(other.rest, other.attributes), other.end, isMember));
        }
        return new Declaration.Group(specifiers, items, location);
    }

    private Declaration definition(
            OpenClC.DeclarationContext rule, Specifiers specifiers, Declarator declarator, Location location) {
        List<Derivation> derivations = declarator.derivations();
        if (derivations.isEmpty() || !(derivations.getLast() instanceof Derivation.Function)) {
            tree.error(rule.body.start, "expected '=' or ';' before '{'");
        } else if (!(rule.parent instanceof OpenClC.ExternalContext)) {
            tree.error(rule.body.start, "a function cannot be defined here");
        }
        return new Declaration.FunctionDefinition(
                specifiers, declarator, tree.statements().block(rule.body), location);
    }

    private Declarator named(OpenClC.DeclaratorContext rule, List<OpenClC.AttributeContext> leading) {
        Declarator declarator = tree.types().declarator(rule, leading, rule.start);
        if (declarator.name() == null) {
            tree.error(rule.start, "expected a name in the declaration");
        }
        return declarator;
    }

    private Declaration.Item item(Declarator declarator, OpenClC.TailContext tail, boolean isMember) {
        if (isMember && tail.value != null) {
            tree.error(tail.start, "a member cannot have an initializer");
        } else if (!isMember && tail.width != null) {
            tree.error(tail.start, "expected ';' before ':'");
        }
        return new Declaration.Item(
                declarator,
                tail.value == null ? null : initializer(tail.value),
                tree.expressions().optional(tail.width));
    }

    private Initializer initializer(OpenClC.InitializerContext rule) {
        return rule.list != null ? braced(rule.list) : tree.expressions().assignment(rule.value);
    }

    Initializer.Braced braced(OpenClC.BracedContext rule) {
        List<Initializer.Entry> entries = new ArrayList<>(rule.entries.size());
        for (OpenClC.EntryContext entry : rule.entries) {
            entries.add(new Initializer.Entry(designators(entry.designators), initializer(entry.value)));
        }
        return new Initializer.Braced(entries, tree.locate(rule.start));
    }

    List<Designator> designators(List<OpenClC.DesignatorContext> rules) {
        if (rules.isEmpty()) {
            return List.of();
        }
        List<Designator> designators = new ArrayList<>();
        tree.descend(rules.getFirst().start, rules.size());
        for (OpenClC.DesignatorContext rule : rules) {
            ExpressionBuilder expressions = tree.expressions();
            designators.add(
                    rule.member != null
                            ? new Designator.Member(rule.member.start.getText(), tree.locate(rule.member.start))
                            : new Designator.Index(
                                    expressions.assignment(rule.first),
                                    expressions.optional(rule.last),
                                    tree.locate(rule.start)));
        }
        tree.ascend(rules.size());
        return designators;
    }
}
