package dev.cruller.frontend.check;

import dev.cruller.frontend.ast.BinaryOperator;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Statement;
import dev.cruller.frontend.ir.Location;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.Label;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the body of one function, and recovers from an error in each statement. */
final class StatementChecker {
    private static final Expr ALWAYS = Folding.integer(1, ScalarType.BOOL);

    private final Context context;
    private final FunctionSymbol function;
    private final Labels labels;
    private Targets targets = new Targets(null, null, null);
    /** Whether the body has a statement that may keep control from its end. */
    private boolean mayLeaveEarly;

    /** Where {@code break} and {@code continue} lead, and the switch that labels belong to. */
    private record Targets(
            @Nullable Label exit,
            @Nullable Label next,
            @Nullable SwitchCases cases) {}

    StatementChecker(Context context, FunctionSymbol function) {
        this.context = context;
        this.function = function;
        this.labels = new Labels(context);
    }

    FunctionSymbol function() {
        return function;
    }

    Stmt checkBody(List<ObjectSymbol> parameters, Statement.Compound body) {
        context.setBody(this);
        context.scopes().enter();
        for (ObjectSymbol parameter : parameters) {
            context.scopes().bind(parameter.name(), new Binding.Storage(parameter));
        }
        Stmt result = all(body.statements());
        context.scopes().leave();
        context.setBody(null);
        labels.checkJumps();
        if (!mayLeaveEarly && function.type().result() != VoidType.VOID) {
            context.warning(body.end(), "'" + function.name() + "' does not return a value");
        }
        return result;
    }

    /** A statement expression, whose value is that of its last statement. */
    Expr expression(Statement.Compound body) {
        Targets outer = targets;
        targets = new Targets(outer.exit(), outer.next(), null);
        labels.enterExpression();
        context.scopes().enter();
        try {
            List<Statement> statements = body.statements();
            if (statements.isEmpty() || !(statements.getLast() instanceof Statement.Evaluate last)) {
                return new Expr.Sequence(all(statements), Expr.Nothing.INSTANCE, VoidType.VOID);
            }
            Stmt first = all(statements.subList(0, statements.size() - 1));
            Expr result = context.expressions().value(last.expression());
            return new Expr.Sequence(first, result, result.type());
        } finally {
            context.scopes().leave();
            labels.leaveExpression();
            targets = outer;
        }
    }

    private Stmt all(List<Statement> statements) {
        List<Stmt> checked = new ArrayList<>(statements.size());
        for (Statement statement : statements) {
            checked.add(check(statement));
        }
        return new Stmt.Group(checked);
    }

    private Stmt check(Statement statement, Targets inner) {
        Targets outer = targets;
        targets = inner;
        Stmt result = check(statement);
        targets = outer;
        return result;
    }

    private Stmt check(Statement statement) {
        try {
            return translate(statement);
        } catch (CheckFailure failure) {
            return Stmt.EMPTY;
        }
    }

    private Stmt translate(Statement statement) {
        Location location = statement.location();
        return switch (statement) {
            case Statement.Evaluate evaluate -> evaluate(evaluate.expression());
            case Statement.Declare declare -> context.declarations().check(declare.declaration());
            case Statement.Compound block -> {
                context.scopes().enter();
                Stmt result = all(block.statements());
                context.scopes().leave();
                yield result;
            }
            case Statement.If choice -> {
                Expr condition = condition(choice.condition());
                Stmt then = check(choice.ifTrue());
                Statement otherwise = choice.ifFalse();
                yield new Stmt.If(condition, then, otherwise == null ? Stmt.EMPTY : check(otherwise), location);
            }
            case Statement.For loop -> forLoop(loop);
            case Statement.While loop -> loop(condition(loop.condition()), true, loop.body(), Stmt.EMPTY, location);
            case Statement.DoWhile loop -> loop(condition(loop.condition()), false, loop.body(), Stmt.EMPTY, location);
            case Statement.Return exit -> leave(exit.value(), location);
            case Statement.Switch choice -> choose(choice);
            case Statement.Case label -> labelled(cases("case", location).add(label), label.body());
            case Statement.Default label -> labelled(cases("default", location).addDefault(location), label.body());
            case Statement.Labeled label -> labelled(labels.define(label.label(), location), label.body());
            case Statement.Goto jump -> {
                mayLeaveEarly = true;
                yield labels.jump(jump.label(), location);
            }
            case Statement.Break _ -> jump(targets.exit(), "'break' is not in a loop or a switch", location);
            case Statement.Continue _ -> jump(targets.next(), "'continue' is not in a loop", location);
            case Statement.Empty _ -> Stmt.EMPTY;
        };
    }

    private Stmt evaluate(Expression source) {
        Expr value = context.expressions().value(source);
        if (source instanceof Expression.Binary binary && binary.operator() == BinaryOperator.EQUAL) {
            context.warning(source.location(), "the result of the comparison is unused; did you mean '='?");
        }
        mayLeaveEarly |= value instanceof Expr.Sequence sequence && sequence.first() instanceof Stmt.Trap;
        return new Stmt.Evaluate(value);
    }

    /** After an error, the statements that the condition guards are still checked. */
    private Expr condition(Expression source) {
        try {
            Expr value = context.expressions().value(source);
            if (source instanceof Expression.Assignment assignment && assignment.operator() == null) {
                context.warning(
                        source.location(), "an assignment is used as a condition; put it in parentheses, or use '=='");
            }
            return context.conversions().condition(value, source.location());
        } catch (CheckFailure failure) {
            return ALWAYS;
        }
    }

    private Stmt forLoop(Statement.For loop) {
        context.scopes().enter();
        Stmt start = check(loop.start());
        Expression test = loop.condition();
        Expr condition = test == null ? ALWAYS : condition(test);
        Expression step = loop.step();
        Stmt advance = step == null ? Stmt.EMPTY : check(new Statement.Evaluate(step, step.location()));
        Stmt result = new Stmt.Group(List.of(start, loop(condition, true, loop.body(), advance, loop.location())));
        context.scopes().leave();
        return result;
    }

    private Stmt loop(Expr condition, boolean testsFirst, Statement body, Stmt step, Location location) {
        mayLeaveEarly |= condition instanceof Expr.Literal known && !known.isZero();
        Label exit = new Label();
        Label next = new Label();
        Stmt checked = check(body, new Targets(exit, next, targets.cases()));
        return new Stmt.Loop(condition, testsFirst, checked, next, step, exit, location);
    }

    private Stmt choose(Statement.Switch source) {
        Expr selector = Conversions.promote(context.expressions().value(source.selector()));
        if (!(selector.type() instanceof ScalarType type) || !type.isInteger()) {
            throw context.failure(
                    source.selector().location(), "a switch needs an integer, not '" + selector.type() + "'");
        }
        Label exit = new Label();
        SwitchCases cases = new SwitchCases(context, type);
        Stmt body = check(source.body(), new Targets(exit, targets.next(), cases));
        return new Stmt.Group(List.of(
                cases.dispatch(selector, exit, source.location()), body, new Stmt.Mark(exit, source.location())));
    }

    private SwitchCases cases(String keyword, Location location) {
        SwitchCases cases = targets.cases();
        if (cases == null) {
            throw context.failure(location, "'" + keyword + "' is not in a switch");
        }
        return cases;
    }

    private Stmt labelled(Stmt mark, Statement body) {
        return new Stmt.Group(List.of(mark, check(body)));
    }

    private Stmt jump(@Nullable Label target, String complaint, Location location) {
        if (target == null) {
            throw context.failure(location, complaint);
        }
        return new Stmt.Goto(target, location);
    }

    private Stmt leave(@Nullable Expression source, Location location) {
        mayLeaveEarly = true;
        CType type = function.type().result();
        Expr value =
                source == null ? Expr.Nothing.INSTANCE : context.expressions().value(source);
        if ((type == VoidType.VOID) != (value.type() == VoidType.VOID)) {
            String demand = type == VoidType.VOID ? "' cannot return a value" : "' must return a value";
            throw context.failure(location, "the function '" + function.name() + demand);
        }
        return new Stmt.Return(context.conversions().assign(value, type, "in return", location), location);
    }
}
