package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.BinaryOperator;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Statement;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.check.expression.CheckFailure;
import dev.cruller.frontend.check.expression.Conversions;
import dev.cruller.frontend.check.scope.NameBinding;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.Label;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.types.BlockType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.FunctionType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the body of one function, and recovers from an error in each statement. */
final class StatementChecker {
    private static final Expr ALWAYS = Folding.integer(1, ScalarType.BOOL);

    private final UnitContext context;
    private final FunctionSymbol function;
    private final Labels labels;
    /** Whether the function is a block that returns the type of its first return. */
    private final boolean infersResult;

    private boolean hasReturned;
    private Targets targets = new Targets(null, null, null);
    /** Whether the body has a statement that may keep control from its end. */
    private boolean mayLeaveEarly;

    /** Where {@code break} and {@code continue} lead, and the switch that labels belong to. */
    private record Targets(
            @Nullable Label exit,
            @Nullable Label next,
            @Nullable SwitchCases cases) {}

    StatementChecker(UnitContext context, FunctionSymbol function, boolean infersResult) {
        this.infersResult = infersResult;
        this.context = context;
        this.function = function;
        this.labels = new Labels(context);
    }

    FunctionSymbol function() {
        return function;
    }

    Stmt checkBody(List<ObjectSymbol> parameters, Statement.Compound body) {
        context.setBody(this);
        labels.enterBlock(body.ownLabels());
        context.scopes().enter();
        for (ObjectSymbol parameter : parameters) {
            context.scopes().bind(parameter.name(), new NameBinding.Storage(parameter));
        }
        Stmt result = new Stmt.Group(List.of(all(body.statements()), start(body.end())));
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
        labels.enterBlock(body.ownLabels());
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
            labels.leaveBlock();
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
            return isStep(statement)
                    ? new Stmt.Group(List.of(start(statement.location()), translate(statement)))
                    : translate(statement);
        } catch (CheckFailure failure) {
            return Stmt.EMPTY;
        }
    }

    /** Whether a debugger stops ahead of a statement itself, and not only at those inside it. */
    private static boolean isStep(Statement statement) {
        return switch (statement) {
            case Statement.Compound _,
                    Statement.For _,
                    Statement.While _,
                    Statement.DoWhile _,
                    Statement.Case _,
                    Statement.Default _,
                    Statement.Labeled _,
                    Statement.Empty _ -> false;
            default -> true;
        };
    }

    private Stmt.Start start(Location location) {
        return new Stmt.Start(context.scopes().lastVariable(), location);
    }

    private Stmt translate(Statement statement) {
        Location location = statement.location();
        return switch (statement) {
            case Statement.Evaluate evaluate -> evaluate(evaluate.expression());
            case Statement.Declare declare -> context.declarations().check(declare.declaration());
            case Statement.Compound block -> {
                context.scopes().enter();
                labels.enterBlock(block.ownLabels());
                Stmt result = all(block.statements());
                labels.leaveBlock();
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
            case Statement.While loop ->
                loop(start(location), condition(loop.condition()), true, loop.body(), Stmt.EMPTY, location);
            case Statement.DoWhile loop ->
                loop(
                        start(loop.condition().location()),
                        condition(loop.condition()),
                        false,
                        loop.body(),
                        Stmt.EMPTY,
                        location);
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
            case Statement.Assembly assembly -> assembly.hasCode() ? refuse(assembly) : operandsOf(assembly);
            case Statement.Empty _ -> Stmt.EMPTY;
        };
    }

    /** Headers carry assembly for other devices. The trap is for a kernel that only a later link brings here. */
    private Stmt refuse(Statement.Assembly assembly) {
        context.callGraph().addAssembly(function, assembly.location());
        mayLeaveEarly = true;
        return new Stmt.Trap(assembly.location());
    }

    /** Assembly without code only hinders optimisers: each output keeps its value, or takes that of its input. */
    private Stmt operandsOf(Statement.Assembly assembly) {
        List<Expression> effects = new ArrayList<>();
        List<String> numbers = new ArrayList<>();
        for (Statement.Assembly.Operand output : assembly.outputs()) {
            numbers.add(String.valueOf(effects.size()));
            effects.add(output.value());
        }
        for (Statement.Assembly.Operand input : assembly.inputs()) {
            int tied = numbers.indexOf(input.constraint());
            if (tied < 0) {
                effects.add(input.value());
            } else {
                effects.set(
                        tied,
                        new Expression.Assignment(null, effects.get(tied), input.value(), false, assembly.location()));
            }
        }
        return new Stmt.Group(effects.stream()
                .<Stmt>map(effect -> new Stmt.Evaluate(context.expressions().value(effect)))
                .toList());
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
        Stmt first = check(loop.start());
        Expression test = loop.condition();
        Expr condition = test == null ? ALWAYS : condition(test);
        Expression step = loop.step();
        Stmt advance = step == null ? Stmt.EMPTY : check(new Statement.Evaluate(step, step.location()));
        Stmt result = new Stmt.Group(
                List.of(first, loop(start(loop.location()), condition, true, loop.body(), advance, loop.location())));
        context.scopes().leave();
        return result;
    }

    private Stmt loop(
            Stmt.Start test, Expr condition, boolean testsFirst, Statement body, Stmt step, Location location) {
        mayLeaveEarly |= condition instanceof Expr.Literal known && !known.isZero();
        Label exit = new Label();
        Label next = new Label();
        Stmt checked = check(body, new Targets(exit, next, targets.cases()));
        return new Stmt.Loop(test, condition, testsFirst, checked, next, step, exit, location);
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
        Expr value =
                source == null ? Expr.Nothing.INSTANCE : context.expressions().value(source);
        if (infersResult) {
            infer(value.type(), location);
        }
        CType type = function.type().result();
        if ((type == VoidType.VOID) != (value.type() == VoidType.VOID)) {
            String demand = type == VoidType.VOID ? "' cannot return a value" : "' must return a value";
            throw context.failure(location, "the function '" + function.name() + demand);
        }
        return new Stmt.Return(context.conversions().assign(value, type, "in return", location), location);
    }

    private void infer(CType type, Location location) {
        if (hasReturned && !type.equals(function.type().result())) {
            throw context.failure(
                    location,
                    "the block returns '" + type + "' here, but '"
                            + function.type().result() + "' before");
        }
        if (type instanceof BlockType || Conversions.isHandle(type)) {
            throw context.failure(location, "a block cannot return '" + type + "'");
        }
        hasReturned = true;
        function.setType(new FunctionType(type, function.type().parameters()));
    }
}
