package dev.cruller.frontend.parse;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Statement;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds statements. */
final class StatementBuilder {
    private final TreeBuilder tree;

    StatementBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    Statement.Compound block(OpenClC.BlockContext rule) {
        List<Statement> statements = new ArrayList<>(rule.list.size());
        for (OpenClC.StatementContext statement : rule.list) {
            statements.add(statement(statement));
        }
        List<String> labels = new ArrayList<>();
        for (OpenClC.NameContext label : rule.labels) {
            labels.add(label.start.getText());
        }
        return new Statement.Compound(labels, statements, tree.locate(rule.start), tree.locate(rule.stop));
    }

    private Statement statement(OpenClC.StatementContext rule) {
        if (rule.simple != null) {
            return simple(rule.simple);
        }
        ExpressionBuilder expressions = tree.expressions();
        Location location = tree.locate(rule.start);
        return switch (rule.start.getType()) {
            case OpenClC.LBRACE -> block(rule.compound);
            case OpenClC.IF ->
                new Statement.If(
                        expressions.expression(rule.value),
                        body(rule.body),
                        rule.otherwise == null ? null : body(rule.otherwise),
                        location);
            case OpenClC.WHILE -> new Statement.While(expressions.expression(rule.value), body(rule.body), location);
            case OpenClC.DO -> new Statement.DoWhile(body(rule.body), expressions.expression(rule.value), location);
            case OpenClC.FOR -> loop(rule.loop, location);
            case OpenClC.SWITCH -> new Statement.Switch(expressions.expression(rule.value), body(rule.body), location);
            case OpenClC.CASE ->
                new Statement.Case(
                        expressions.assignment(rule.first),
                        expressions.optional(rule.last),
                        statement(rule.body),
                        location);
            case OpenClC.DEFAULT -> new Statement.Default(statement(rule.body), location);
            case OpenClC.GOTO -> new Statement.Goto(rule.label.start.getText(), location);
            case OpenClC.BREAK -> new Statement.Break(location);
            case OpenClC.CONTINUE -> new Statement.Continue(location);
            case OpenClC.RETURN -> new Statement.Return(optional(rule.value), location);
            case OpenClC.STATEMENT_ATTRIBUTE -> statement(rule.body);
            case OpenClC.ASM ->
                new Statement.Assembly(
                        !rule.code.stream().allMatch(string -> string.getText().matches("\"( |\\\\[nt])*\"")),
                        assemblyOperands(rule, 0),
                        assemblyOperands(rule, 1),
                        location);
            default -> throw new IllegalStateException("no statement starts with " + rule.start.getText());
        };
    }

    private List<Statement.Assembly.Operand> assemblyOperands(OpenClC.StatementContext rule, int section) {
        List<Statement.Assembly.Operand> operands = new ArrayList<>();
        if (section < rule.sections.size()) {
            for (OpenClC.AssemblyOperandContext operand : rule.sections.get(section).list) {
                if (operand.value == null) {
                    tree.error(operand.constraint, "expected an operand in parentheses after this constraint");
                } else {
                    String constraint = operand.constraint.getText().replace("\"", "");
                    operands.add(new Statement.Assembly.Operand(
                            constraint, tree.expressions().expression(operand.value)));
                }
            }
        }
        return operands;
    }

    private Statement body(OpenClC.StatementContext rule) {
        Statement body = statement(rule);
        if (body instanceof Statement.Declare) {
            tree.error(rule.start, "a declaration cannot stand here without braces");
        }
        return body;
    }

    private Statement loop(OpenClC.ForStatementContext rule, Location location) {
        if (rule.first.labeled != null) {
            tree.error(rule.first.start, "a label cannot stand here");
        }
        return new Statement.For(
                simple(rule.first), optional(rule.condition), optional(rule.step), body(rule.body), location);
    }

    private Statement simple(OpenClC.SimpleStatementContext rule) {
        Location location = tree.locate(rule.start);
        if (rule.declared != null) {
            return new Statement.Declare(tree.declarations().declaration(rule.declared), location);
        }
        if (rule.value == null) {
            return new Statement.Empty(location);
        }
        Expression value = tree.expressions().expression(rule.value);
        if (rule.labeled == null) {
            return new Statement.Evaluate(value, location);
        }
        if (!(value instanceof Expression.Name)) {
            tree.error(rule.colon, "expected ';' before ':'");
        }
        return new Statement.Labeled(rule.start.getText(), statement(rule.labeled), location);
    }

    private @Nullable Expression optional(OpenClC.@Nullable ExpressionContext rule) {
        return rule == null ? null : tree.expressions().expression(rule);
    }
}
