package dev.cruller.frontend.parse;

import dev.cruller.frontend.ast.Attribute;
import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.Declarator;
import dev.cruller.frontend.ast.Derivation;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Modifier;
import dev.cruller.frontend.ast.Qualifier;
import dev.cruller.frontend.ast.Specifiers;
import dev.cruller.frontend.ast.TypeName;
import dev.cruller.frontend.ast.TypeOrExpression;
import dev.cruller.frontend.ast.TypeSpecifier;
import dev.cruller.frontend.source.Limits;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds specifiers, declarators and attributes. */
final class TypeBuilder {
    private final TreeBuilder tree;

    TypeBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    TypeName typeName(OpenClC.TypeNameContext rule) {
        Specifiers specifiers = specifiers(rule.base);
        Declarator declarator = declarator(rule.rest, List.of(), rule.start);
        if (declarator.name() != null) {
            tree.diagnostics().error(declarator.location(), "unexpected name '" + declarator.name() + "' in a type");
        } else if (!specifiers.modifiers().isEmpty()) {
            tree.error(rule.start, "a type cannot have a storage class or a function specifier here");
        }
        return new TypeName(specifiers, declarator, specifiers.location());
    }

    TypeOrExpression typeOrExpression(OpenClC.TypeOrExpressionContext rule) {
        return rule.type != null ? typeName(rule.type) : tree.expressions().assignment(rule.value);
    }

    Specifiers specifiers(OpenClC.SpecifiersContext rule) {
        Set<Modifier> modifiers = EnumSet.noneOf(Modifier.class);
        Set<Qualifier> qualifiers = EnumSet.noneOf(Qualifier.class);
        List<Attribute> attributes = new ArrayList<>();
        List<Attribute> tagAttributes = new ArrayList<>();
        // Attributes straight after the closing brace of a struct or an enum belong to that type.
        int afterBrace = rule.core != null && rule.core.stop.getType() == OpenClC.RBRACE
                ? rule.core.stop.getTokenIndex() + 1
                : -1;
        for (OpenClC.DecorationContext decoration : rule.decorations) {
            Modifier modifier = Keywords.modifier(decoration.start.getText());
            if (modifier != null) {
                modifiers.add(modifier);
            } else if (decoration.list != null && decoration.start.getTokenIndex() == afterBrace) {
                addAttributes(decoration.list, tagAttributes);
                afterBrace = decoration.stop.getTokenIndex() + 1;
            } else {
                decorate(decoration, qualifiers, attributes);
            }
        }
        TypeSpecifier type = rule.core != null ? core(rule.core, tagAttributes) : primitive(rule.words);
        return new Specifiers(modifiers, qualifiers, type, attributes, tree.locate(rule.start));
    }

    private void decorate(OpenClC.DecorationContext rule, Set<Qualifier> qualifiers, List<Attribute> attributes) {
        Qualifier qualifier = Keywords.qualifier(rule.start.getText());
        if (qualifier != null) {
            qualifiers.add(qualifier);
        } else if (rule.list != null) {
            addAttributes(rule.list, attributes);
            // An address space may be spelled as an attribute.
            attributes.removeIf(attribute -> {
                Qualifier space = attribute.name().startsWith("opencl_")
                        ? Keywords.qualifier(attribute.name().substring("opencl_".length()))
                        : null;
                if (space != null) {
                    qualifiers.add(space);
                }
                return space != null;
            });
        } else if (rule.alignment != null) {
            attributes.add(
                    new Attribute("aligned", List.of(typeOrExpression(rule.alignment)), tree.locate(rule.start)));
        } else {
            tree.error(rule.start, "'" + rule.start.getText() + "' must come before the declarator");
        }
    }

    private TypeSpecifier primitive(List<Token> tokens) {
        List<String> words = new ArrayList<>();
        for (Token token : tokens) {
            words.add(token.getText());
        }
        TypeSpecifier type = Keywords.primitive(words);
        if (type == null) {
            tree.error(tokens.getFirst(), "'" + String.join(" ", words) + "' is not a type");
        }
        return type == null ? TypeSpecifier.Primitive.INT : type;
    }

    private TypeSpecifier core(OpenClC.TypeCoreContext rule, List<Attribute> attributes) {
        Location location = tree.locate(rule.start);
        return switch (rule.start.getType()) {
            case OpenClC.STRUCT -> struct(rule.aggregate, attributes, location);
            case OpenClC.ENUM -> enumeration(rule.constants, attributes, location);
            case OpenClC.TYPEOF -> new TypeSpecifier.TypeOf(typeOrExpression(rule.subject), location);
            case OpenClC.ATOMIC -> new TypeSpecifier.Atomic(typeName(rule.type), location);
            case OpenClC.AUTO_TYPE -> new TypeSpecifier.Inferred(location);
            default -> new TypeSpecifier.Named(rule.start.getText(), location);
        };
    }

    private TypeSpecifier struct(OpenClC.StructContext rule, List<Attribute> attributes, Location location) {
        addAttributes(rule.attributes, attributes);
        List<Declaration> members = null;
        if (rule.body != null) {
            members = new ArrayList<>();
            for (OpenClC.DeclarationContext member : rule.body.list) {
                members.add(tree.declarations().declaration(member));
            }
            int packing = Lexeme.of(rule.start).packing();
            if (packing > 0) {
                Expression limit = new Expression.IntegerLiteral(packing, true, false, false, location);
                attributes.add(new Attribute(Attribute.PRAGMA_PACK, List.of(limit), location));
            }
        }
        return new TypeSpecifier.Struct(
                rule.start.getText().equals("union"), tag(rule.tag), members, attributes, location);
    }

    private TypeSpecifier enumeration(OpenClC.EnumerationContext rule, List<Attribute> attributes, Location location) {
        addAttributes(rule.attributes, attributes);
        List<TypeSpecifier.Enumerator> enumerators = null;
        if (rule.body != null) {
            enumerators = new ArrayList<>();
            for (OpenClC.EnumeratorContext constant : rule.body.list) {
                enumerators.add(new TypeSpecifier.Enumerator(
                        constant.start.getText(),
                        tree.expressions().optional(constant.value),
                        tree.locate(constant.start)));
            }
        }
        TypeSpecifier base = rule.base == null
                ? null
                : rule.base.named == null
                        ? primitive(rule.base.words)
                        : new TypeSpecifier.Named(rule.base.named.getText(), tree.locate(rule.base.named));
        return new TypeSpecifier.Enumeration(tag(rule.tag), base, enumerators, attributes, location);
    }

    private static @Nullable String tag(OpenClC.@Nullable NameContext name) {
        return name == null ? null : name.start.getText();
    }

    /** A declarator without a name is located at {@code start}. */
    Declarator declarator(
            OpenClC.@Nullable DeclaratorContext rule, List<OpenClC.AttributeContext> leading, Token start) {
        List<Derivation> derivations = new ArrayList<>();
        List<Attribute> attributes = new ArrayList<>();
        addAttributes(leading, attributes);
        Token name = null;
        for (OpenClC.DeclaratorContext part = rule; part != null; part = part.inner) {
            if (part.start.getType() == OpenClC.STAR || part.start.getType() == OpenClC.CARET) {
                Set<Qualifier> qualifiers = EnumSet.noneOf(Qualifier.class);
                for (OpenClC.DecorationContext decoration : part.decorations) {
                    decorate(decoration, qualifiers, attributes);
                }
                derivations.add(
                        part.start.getType() == OpenClC.STAR
                                ? new Derivation.Pointer(qualifiers, tree.locate(part.start))
                                : new Derivation.BlockReference(qualifiers, tree.locate(part.start)));
            }
            int first = derivations.size();
            for (OpenClC.SuffixContext suffix : part.suffixes) {
                if (suffix.list != null) {
                    addAttributes(suffix.list, attributes);
                } else {
                    derivations.add(suffix.function != null ? function(suffix.function) : array(suffix.bounds));
                }
            }
            Collections.reverse(derivations.subList(first, derivations.size()));
            if (part.bounds != null || part.function != null) {
                derivations.add(part.function != null ? function(part.function) : array(part.bounds));
            }
            name = part.id == null ? null : part.id.start;
        }
        if (derivations.size() > Limits.BRACKET_DEPTH) {
            throw tree.diagnostics()
                    .fatal(tree.locate(start), "a declarator exceeds the limit of " + Limits.BRACKET_DEPTH + " levels");
        }
        return new Declarator(
                name == null ? null : name.getText(),
                derivations,
                attributes,
                tree.locate(name == null ? start : name));
    }

    private Derivation array(OpenClC.ArrayContext rule) {
        Set<Qualifier> qualifiers = EnumSet.noneOf(Qualifier.class);
        for (Token word : rule.words) {
            Qualifier qualifier = Keywords.qualifier(word.getText());
            if (qualifier != null) {
                qualifiers.add(qualifier);
            } else if (!word.getText().equals("static")) {
                tree.error(word, "expected an expression before '" + word.getText() + "'");
            }
        }
        return new Derivation.Array(tree.expressions().optional(rule.length), qualifiers, tree.locate(rule.start));
    }

    Derivation function(OpenClC.ParametersContext rule) {
        List<Derivation.Parameter> parameters = new ArrayList<>();
        for (OpenClC.ParameterContext parameter : rule.list) {
            parameters.add(new Derivation.Parameter(
                    specifiers(parameter.base), declarator(parameter.rest, List.of(), parameter.start)));
        }
        if (!rule.ellipses.isEmpty() && rule.ellipses.getFirst().getTokenIndex() != rule.stop.getTokenIndex()) {
            tree.error(rule.ellipses.getFirst(), "'...' must be the last parameter");
        }
        boolean isVoid = parameters.size() == 1
                && rule.list.getFirst().rest == null
                && parameters.getFirst().specifiers().type() == TypeSpecifier.Primitive.VOID;
        return new Derivation.Function(
                isVoid ? List.of() : parameters, !rule.ellipses.isEmpty(), tree.locate(rule.start));
    }

    private void addAttributes(List<OpenClC.AttributeContext> rules, List<Attribute> attributes) {
        for (OpenClC.AttributeContext rule : rules) {
            addAttributes(rule, attributes);
        }
    }

    private void addAttributes(OpenClC.AttributeContext rule, List<Attribute> attributes) {
        for (OpenClC.AttributeEntryContext entry : rule.list.entries) {
            List<TypeOrExpression> arguments = new ArrayList<>();
            for (OpenClC.TypeOrExpressionContext argument : entry.arguments) {
                arguments.add(typeOrExpression(argument));
            }
            attributes.add(
                    new Attribute(Attribute.bareName(entry.start.getText()), arguments, tree.locate(entry.start)));
        }
    }
}
