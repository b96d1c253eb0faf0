package dev.cruller.frontend.parse;

import dev.cruller.frontend.ast.BinaryOperator;
import dev.cruller.frontend.ast.Declarator;
import dev.cruller.frontend.ast.Designator;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Specifiers;
import dev.cruller.frontend.ast.TypeName;
import dev.cruller.frontend.ast.UnaryOperator;
import dev.cruller.frontend.preprocess.Literals;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds expressions. */
final class ExpressionBuilder {
    private static final int ASSIGNMENT = -1;
    private static final int CONDITIONAL = 0;

    private final TreeBuilder tree;

    ExpressionBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    Expression expression(OpenClC.ExpressionContext rule) {
        return rule.operands.size() == 1
                ? assignment(rule.operands.getFirst())
                : new Expression.Comma(assignments(rule.operands), tree.locate(rule.start));
    }

    @Nullable
    Expression optional(OpenClC.@Nullable AssignmentContext rule) {
        return rule == null ? null : assignment(rule);
    }

    Expression assignment(OpenClC.AssignmentContext rule) {
        if (rule.rest.isEmpty()) {
            return operand(rule.first);
        }
        tree.descend(rule.start, rule.rest.size());
        Expression result = new Chain(rule.rest).extend(operand(rule.first), ASSIGNMENT);
        tree.ascend(rule.rest.size());
        return result;
    }

    /** Resolves precedence in a flat list of operators, each with its right operand. */
    private final class Chain {
        private final List<OpenClC.InfixContext> links;
        private int next;

        Chain(List<OpenClC.InfixContext> links) {
            this.links = links;
        }

        /** Takes in all further operators that bind at least so tightly. */
        Expression extend(Expression first, int least) {
            Expression left = first;
            while (next < links.size()) {
                OpenClC.InfixContext link = links.get(next);
                String symbol = link.start.getText();
                BinaryOperator operator = BinaryOperator.spelled(symbol);
                int precedence =
                        operator != null ? operator.precedence() : symbol.equals("?") ? CONDITIONAL : ASSIGNMENT;
                if (precedence < least) {
                    break;
                }
                next++;
                Expression middle = link.middle == null ? null : expression(link.middle);
                Expression right = extend(operand(link.right), operator != null ? precedence + 1 : precedence);
                Location location = tree.locate(link.start);
                boolean mayContract = Lexeme.of(link.start).mayContract();
                if (operator != null) {
                    left = new Expression.Binary(operator, left, right, mayContract, location);
                } else if (precedence == CONDITIONAL) {
                    left = new Expression.Conditional(left, middle, right, location);
                } else {
                    BinaryOperator compound = BinaryOperator.spelled(symbol.substring(0, symbol.length() - 1));
                    left = new Expression.Assignment(compound, left, right, mayContract, location);
                }
            }
            return left;
        }
    }

    private List<Expression> assignments(List<OpenClC.AssignmentContext> rules) {
        List<Expression> expressions = new ArrayList<>(rules.size());
        for (OpenClC.AssignmentContext rule : rules) {
            expressions.add(assignment(rule));
        }
        return expressions;
    }

    private Expression operand(OpenClC.OperandContext rule) {
        if (rule.plain != null) {
            return unary(rule.plain);
        }
        TypeName type = tree.types().typeName(rule.type);
        Location location = tree.locate(rule.start);
        return rule.literal != null
                ? compoundLiteral(type, rule.literal, location)
                : new Expression.Cast(type, operand(rule.inner), location);
    }

    private Expression compoundLiteral(TypeName type, OpenClC.CompoundLiteralContext rule, Location location) {
        Expression literal =
                new Expression.CompoundLiteral(type, tree.declarations().braced(rule.list), location);
        return withSuffixes(literal, rule.suffixes);
    }

    private Expression unary(OpenClC.UnaryContext rule) {
        if (rule.inner != null) {
            return new Expression.Unary(prefix(rule.start), operand(rule.inner), tree.locate(rule.start));
        }
        if (rule.start.getType() == OpenClC.QUERY) {
            return query(rule);
        }
        return withSuffixes(rule.complex != null ? primary(rule.complex) : atom(rule.start), rule.suffixes);
    }

    private static UnaryOperator prefix(Token operator) {
        return switch (operator.getText()) {
            case "+" -> UnaryOperator.PLUS;
            case "-" -> UnaryOperator.NEGATE;
            case "~" -> UnaryOperator.COMPLEMENT;
            case "!" -> UnaryOperator.NOT;
            case "*" -> UnaryOperator.DEREFERENCE;
            case "&" -> UnaryOperator.ADDRESS_OF;
            case "++" -> UnaryOperator.PRE_INCREMENT;
            default -> UnaryOperator.PRE_DECREMENT;
        };
    }

    private Expression query(OpenClC.UnaryContext rule) {
        Expression.TypeQuery.Kind kind =
                switch (rule.start.getText()) {
                    case "sizeof" -> Expression.TypeQuery.Kind.SIZE;
                    case "vec_step" -> Expression.TypeQuery.Kind.VECTOR_STEP;
                    default -> Expression.TypeQuery.Kind.ALIGNMENT;
                };
        Location location = tree.locate(rule.start);
        if (rule.subject != null) {
            return new Expression.TypeQuery(kind, unary(rule.subject), location);
        }
        TypeName type = tree.types().typeName(rule.type);
        return new Expression.TypeQuery(
                kind, rule.literal == null ? type : compoundLiteral(type, rule.literal, location), location);
    }

    private Expression withSuffixes(Expression base, List<OpenClC.PostfixContext> suffixes) {
        if (suffixes.isEmpty()) {
            return base;
        }
        tree.descend(suffixes.getFirst().start, suffixes.size());
        Expression result = base;
        for (OpenClC.PostfixContext suffix : suffixes) {
            result = postfix(result, suffix);
        }
        tree.ascend(suffixes.size());
        return result;
    }

    private Expression postfix(Expression base, OpenClC.PostfixContext rule) {
        Token operator = rule.start;
        return switch (operator.getType()) {
            case OpenClC.LBRACKET -> new Expression.Index(base, expression(rule.index), tree.locate(operator));
            case OpenClC.DOT, OpenClC.ARROW ->
                new Expression.Member(
                        base, rule.stop.getText(), operator.getType() == OpenClC.ARROW, tree.locate(rule.stop));
            case OpenClC.STEP ->
                new Expression.Unary(
                        operator.getText().equals("++") ? UnaryOperator.POST_INCREMENT : UnaryOperator.POST_DECREMENT,
                        base,
                        tree.locate(operator));
            default -> new Expression.Call(base, assignments(rule.arguments), base.location());
        };
    }

    private Expression atom(Token token) {
        var source = Lexeme.of(token).token();
        return switch (source.kind()) {
            case NUMBER -> Literals.number(source, tree.diagnostics());
            case CHARACTER ->
                new Expression.CharacterLiteral(Literals.character(source, tree.diagnostics()), tree.locate(token));
            default ->
                token.getType() == OpenClC.LITERAL
                        ? new Expression.BoolLiteral(source.is("true"), tree.locate(token))
                        : new Expression.Name(token.getText(), tree.locate(token));
        };
    }

    private Expression primary(OpenClC.PrimaryContext rule) {
        Location location = tree.locate(rule.start);
        TypeBuilder types = tree.types();
        return switch (rule.start.getType()) {
            case OpenClC.STRING -> new Expression.StringLiteral(tree.strings(rule.strings), location);
            case OpenClC.OFFSET_OF -> offsetOf(rule, location);
            case OpenClC.CONVERSION ->
                rule.start.getText().equals("__builtin_astype")
                        ? new Expression.AsType(assignment(rule.value), types.typeName(rule.type), location)
                        : new Expression.ConvertVector(assignment(rule.value), types.typeName(rule.type), location);
            case OpenClC.BIT_CAST ->
                new Expression.BitCast(types.typeName(rule.type), assignment(rule.value), location);
            case OpenClC.TYPES_COMPATIBLE ->
                new Expression.TypesCompatible(types.typeName(rule.type), types.typeName(rule.other), location);
            case OpenClC.GENERIC -> selection(rule, location);
            case OpenClC.CARET -> blockLiteral(rule, location);
            default ->
                rule.body != null
                        ? new Expression.StatementExpression(tree.statements().block(rule.body), location)
                        : new Expression.Parenthesized(expression(rule.inner), location);
        };
    }

    private Expression blockLiteral(OpenClC.PrimaryContext rule, Location location) {
        TypeBuilder types = tree.types();
        if (rule.result == null) {
            return new Expression.BlockLiteral(
                    null,
                    List.of(types.function(rule.function)),
                    tree.statements().block(rule.body),
                    location);
        }
        Specifiers result = types.specifiers(rule.result);
        Declarator signature = types.declarator(rule.signature, List.of(), rule.start);
        if (signature.name() != null) {
            tree.diagnostics().error(signature.location(), "a block literal cannot have a name");
        }
        return new Expression.BlockLiteral(
                result, signature.derivations(), tree.statements().block(rule.body), location);
    }

    private Expression offsetOf(OpenClC.PrimaryContext rule, Location location) {
        List<Designator> path = new ArrayList<>(tree.declarations().designators(rule.path));
        path.addFirst(new Designator.Member(rule.member.start.getText(), tree.locate(rule.member.start)));
        return new Expression.OffsetOf(tree.types().typeName(rule.type), path, location);
    }

    private Expression selection(OpenClC.PrimaryContext rule, Location location) {
        Expression control = assignment(rule.value);
        List<Expression.Association> associations = new ArrayList<>();
        for (OpenClC.AssociationContext choice : rule.choices) {
            TypeName type = choice.type == null ? null : tree.types().typeName(choice.type);
            associations.add(new Expression.Association(type, assignment(choice.value)));
        }
        return new Expression.GenericSelection(control, associations, location);
    }
}
