package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.ast.BinaryOperator;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.ir.Location;
import dev.cruller.ir.build.SourceFile;
import java.util.List;

/** Evaluates the expression of one {@code #if}, in 64 bits. */
final class Condition {
    private final Environment environment;
    private final MacroExpander tokens;
    private Token token;
    private int depth;
    private boolean failed;

    private record Value(long bits, boolean isUnsigned) {
        static Value of(boolean truth) {
            return new Value(truth ? 1 : 0, false);
        }

        boolean isTrue() {
            return bits != 0;
        }
    }

    Condition(Token directive, List<Token> line, Environment environment) {
        Location end = line.isEmpty() ? directive.location() : line.getLast().location();
        this.environment = environment;
        this.tokens = new MacroExpander(new TokenList(line, end), environment, 0);
        this.token = tokens.next();
    }

    boolean holds() {
        Value value = conditional(true);
        if (!token.isEnd()) {
            fail(token, "expected an operator before '" + SourceFile.decode(token.text()) + "' in the condition");
        }
        // Reading to the end ends every expansion, so that no macro stays hidden.
        while (!token.isEnd()) {
            advance();
        }
        return !failed && value.isTrue();
    }

    /** An operand that is not live may divide by zero. */
    private Value conditional(boolean live) {
        environment.checkDepth(token, ++depth);
        Value value = binary(1, live);
        if (token.is("?")) {
            advance();
            Value ifTrue = conditional(live && value.isTrue());
            expect(":");
            Value ifFalse = conditional(live && !value.isTrue());
            value = new Value((value.isTrue() ? ifTrue : ifFalse).bits(), ifTrue.isUnsigned() || ifFalse.isUnsigned());
        }
        depth--;
        return value;
    }

    private Value binary(int precedence, boolean live) {
        Value left = unary(live);
        while (true) {
            BinaryOperator operator = BinaryOperator.spelled(token.text());
            if (operator == null || operator.precedence() < precedence) {
                return left;
            }
            Token place = advance();
            boolean isDecided = operator == (left.isTrue() ? BinaryOperator.LOGICAL_OR : BinaryOperator.LOGICAL_AND);
            Value right = binary(operator.precedence() + 1, live && !isDecided);
            if (!right.isTrue() && (operator == BinaryOperator.DIVIDE || operator == BinaryOperator.REMAINDER)) {
                if (live) {
                    fail(place, "division by zero in the condition");
                }
                right = new Value(1, right.isUnsigned());
            }
            left = apply(operator, left, right);
        }
    }

    private static Value apply(BinaryOperator operator, Value left, Value right) {
        long a = left.bits();
        long b = right.bits();
        boolean unsigned = left.isUnsigned() || right.isUnsigned();
        int order = unsigned ? Long.compareUnsigned(a, b) : Long.compare(a, b);
        return switch (operator) {
            case MULTIPLY -> new Value(a * b, unsigned);
            case DIVIDE -> new Value(unsigned ? Long.divideUnsigned(a, b) : a / b, unsigned);
            case REMAINDER -> new Value(unsigned ? Long.remainderUnsigned(a, b) : a % b, unsigned);
            case ADD -> new Value(a + b, unsigned);
            case SUBTRACT -> new Value(a - b, unsigned);
            case SHIFT_LEFT -> new Value(b < 0 || b > 63 ? 0 : a << b, left.isUnsigned());
            case SHIFT_RIGHT -> {
                int count = b < 0 || b > 63 ? 63 : (int) b;
                yield new Value(left.isUnsigned() ? a >>> count : a >> count, left.isUnsigned());
            }
            case LESS -> Value.of(order < 0);
            case GREATER -> Value.of(order > 0);
            case LESS_EQUAL -> Value.of(order <= 0);
            case GREATER_EQUAL -> Value.of(order >= 0);
            case EQUAL -> Value.of(order == 0);
            case NOT_EQUAL -> Value.of(order != 0);
            case AND -> new Value(a & b, unsigned);
            case XOR -> new Value(a ^ b, unsigned);
            case OR -> new Value(a | b, unsigned);
            case LOGICAL_AND -> Value.of(a != 0 && b != 0);
            case LOGICAL_OR -> Value.of(a != 0 || b != 0);
        };
    }

    private Value unary(boolean live) {
        if (!token.is("+") && !token.is("-") && !token.is("~") && !token.is("!")) {
            return primary(live);
        }
        environment.checkDepth(token, ++depth);
        Token operator = advance();
        Value operand = unary(live);
        depth--;
        return switch (operator.text()) {
            case "-" -> new Value(-operand.bits(), operand.isUnsigned());
            case "~" -> new Value(~operand.bits(), operand.isUnsigned());
            case "!" -> Value.of(!operand.isTrue());
            default -> operand;
        };
    }

    private Value primary(boolean live) {
        if (token.is("defined")) {
            return defined();
        }
        Token first = advance();
        if (first.is("(")) {
            Value value = conditional(live);
            while (token.is(",")) {
                advance();
                value = conditional(live);
            }
            expect(")");
            return value;
        }
        if (first.isIdentifier()) {
            if (token.is("(")) {
                fail(first, "function-like macro '" + SourceFile.decode(first.text()) + "' is not defined");
            }
            return Value.of(first.is("true"));
        }
        if (first.kind() == Token.Kind.CHARACTER) {
            return new Value(Literals.character(first, environment.diagnostics()), false);
        }
        if (first.kind() == Token.Kind.NUMBER
                && Literals.number(first, environment.diagnostics()) instanceof Expression.IntegerLiteral literal) {
            return new Value(literal.value(), literal.isUnsigned() || literal.value() < 0);
        }
        fail(first, "expected an integer in the condition");
        return Value.of(false);
    }

    private Value defined() {
        Token name = tokens.nextUnexpanded();
        boolean isParenthesized = name.is("(");
        if (isParenthesized) {
            name = tokens.nextUnexpanded();
        }
        if (!name.isIdentifier()) {
            fail(name, "expected a macro name after 'defined'");
        }
        advance();
        if (isParenthesized) {
            expect(")");
        }
        return Value.of(environment.macros().find(name.text()) != null);
    }

    private Token advance() {
        Token passed = token;
        token = tokens.next();
        return passed;
    }

    private void expect(String punctuator) {
        if (token.is(punctuator)) {
            advance();
        } else {
            fail(token, "expected '" + punctuator + "' in the condition");
        }
    }

    private void fail(Token place, String message) {
        if (!failed) {
            environment.error(place, message);
        }
        failed = true;
    }
}
